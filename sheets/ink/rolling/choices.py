"""What a player has ticked in the roll tray."""

from dataclasses import dataclass
from typing import TypeVar

from rules.engine.ink.rolls.spec import Bracket, SpecialRoll, Tag
from rules.engine.named import Named
from rules.engine.refusal import first_or_refuse

N = TypeVar("N", bound=Named)

# A value of `skill` that means the Scholar's best Skill for this kind of test.
USUAL = "usual"
# A value in `targets` for something with no sheet. Its damage is shown, and marked on nobody.
NOBODY = "nobody"


@dataclass(frozen=True)
class RollChoices:
    """Skills, Flaws, characters and cards are given by uid."""

    skill: str = ""
    push: bool = False
    background: bool = False
    flaws: tuple[str, ...] = ()
    penalties: tuple[int, ...] = ()
    # None leaves the tags to the Skill.
    tags: tuple[Tag, ...] | None = None
    claimed: tuple[str, ...] = ()
    ally: str = ""
    # A Scholar's uid, to help their next test, or a card's, to help a test already rolled.
    helps: str = ""
    ask: str = ""
    secret: bool = False
    serendipity: bool = False
    ruling: int = 0
    reason: str = ""
    powers: tuple[str, ...] = ()
    # Automatic powers that are switched off for this test.
    off: tuple[str, ...] = ()
    attack: bool = False
    targets: tuple[str, ...] = ()
    weapon: str = ""
    spell: str = ""
    # Who marks the Stress of a Gore sacrifice (G5), and how much. A blank `victim` is the caster.
    victim: str = ""
    sacrifice: int = 1
    # Whether it searches a slot of an inquiry.
    search: bool = False
    # The card of the Attack that this Defends against.
    defends: str = ""
    # Recovery or a Mule test. Other special rolls come from `ask`, `revels` or `defends`.
    special_roll: SpecialRoll | None = None
    revels: str = ""
    item: str = ""
    bracket: Bracket = Bracket.Standard
    price: int | None = None
    token: bool = False

    @property
    def has_own_purpose(self) -> bool:
        """Such a test cannot also be one that the Dean asked for."""
        return bool(self.helps or self.special_roll or self.revels or self.tagged_by_purpose)

    @property
    def tagged_by_purpose(self) -> Tag | None:
        purposes = {
            Tag.SPELLCASTING: self.spell,
            Tag.ATTACK: self.attack,
            Tag.DEFENSE: self.defends,
            Tag.SEARCH: self.search,
        }
        return next((tag for tag, chosen in purposes.items() if chosen), None)


def find_chosen(on_offer: list[N], uid: str, what: str) -> N:
    matches = (each for each in on_offer if each.key == uid)
    return first_or_refuse(matches, f"That {what} is no longer on the sheet.")
