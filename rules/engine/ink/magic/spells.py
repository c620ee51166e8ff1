"""A Spell's elements, one casting of it, and the families' passives (rules G1 to G5)."""

import re
from dataclasses import astuple, dataclass

from rules.engine.ink.house_rules import Switches
from rules.engine.ink.magic.misspells import MisspellHarm
from rules.engine.labelled_keys import LabelledKey
from rules.engine.named import Named


class Family(LabelledKey):
    AFFINITY = "Affinity"
    GLAM = "Glam"
    GORE = "Gore"
    GIFT = "Gift"


SYNTHESIS_FAMILIES = (Family.GLAM, Family.GORE, Family.GIFT)
GLAMOURS = ("Concealing", "Influencing")
GLAM_FROM = 8
MISSPELL, MISSPELL_HARM = "misspell", "toll"


@dataclass(frozen=True)
class Elements:
    preparation: str = ""
    target: str = ""
    component: str = ""
    effect: str = ""

    def has(self, element: str, *names: str) -> bool:
        """Elements can be written freely, so "a slow ritual" is a Ritual."""
        words = getattr(self, element).casefold()
        return any(re.search(rf"\b{name.casefold()}\b", words) for name in names)

    def __str__(self) -> str:
        return " · ".join(filter(None, astuple(self)))


@dataclass(frozen=True)
class Casting(Named):
    elements: Elements
    # The Penalty of a potent Spell.
    penalty: int = 0
    heals: int = 0
    passives: tuple[str, ...] = ()
    # Those it is cast on, if it inflicts no Stress. Otherwise they are the Strike's targets.
    subjects: tuple[Named, ...] = ()
    # G5, Gore: who marks how much.
    victim: Named | None = None
    sacrifice: int = 0
    # The rest are chosen after the roll, and ignored if an amended total no longer allows them.
    misspell: str = ""
    # What the Misspell says is dealt, until the Dean deals or dismisses it.
    misspell_harm: MisspellHarm | None = None
    glamour: str = ""
    gift_to: Named | None = None

    def gains_glamour(self, total: int) -> bool:
        return Family.GLAM in self.passives and total >= GLAM_FROM

    def gift(self, total: int) -> int:
        if Family.GIFT not in self.passives or total < 7:
            return 0
        return 2 if total >= 9 else 1


def passives(families: tuple[Family, ...], picked: str, switches: Switches) -> tuple[Family, ...]:
    """The families whose passive applies (G5). With none picked, the first that they had."""
    if switches.passives == "every":
        return families
    return (Family(picked),) if picked in families else families[:1]
