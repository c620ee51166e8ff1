"""The Ability base class, whose hooks the engine calls. An ability overrides those it needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, ClassVar

from rules.engine.claims import FREE, Claim, Cost, Gift, Power
from rules.engine.dice import Throw
from rules.engine.spells import Elements
from rules.engine.strikes import Blow, Harm, Reaction, Strike, Target, Term, TermKind
from rules.engine.switches import Switches
from rules.engine.tracks import Standing

AFFINITY = "Affinity"

ABILITIES: dict[str, "Ability"] = {}


class Window(Enum):
    """How long a player is offered a reaction. The Dean can always use it."""

    WHILE_AMENDABLE = auto()
    UNTIL_NEXT_TEST = auto()
    UNTIL_TARGET_MOVES_ON = auto()


@dataclass(frozen=True)
class Moment:
    """What a reaction is offered on: a whole test or, with a `result`, one of its targets."""

    # The key of whoever rolled, if anyone did.
    actor: str
    claim: Claim
    total: int
    switches: Switches
    result: Blow | None = None


class Company(StrEnum):
    NOBODY = ""
    ONE_ALLY = "one"
    ALLIES = "some"


@dataclass(frozen=True)
class Use:
    """A button on the sheet."""

    key: str = "use"
    label: str = "Use it"
    cost: Cost = FREE
    company: Company = Company.NOBODY
    # The prompt for the player's own description.
    asks: str = "How, if you like"


@dataclass(frozen=True)
class Occasion:
    """One use of an ability, with its cost already paid. `key` is new each time."""

    key: str
    use: Use
    user: Standing
    allies: tuple[Standing, ...]
    words: str
    switches: Switches


class Ability:
    """Subclassing with a `family` adds an ability to the game."""

    # Also its key in sheets, packs and cards, so it cannot change without a migration.
    name: ClassVar[str]
    family: ClassVar[str]
    does: ClassVar[str]
    # Applied unasked, until its holder switches it off.
    automatic: ClassVar[bool] = False
    # What the sheet asks its holder to write down.
    records: ClassVar[str] = ""
    # What the Dean is told on declaring Surprise.
    on_surprise: ClassVar[str] = ""
    # Whether it fills one element of each of its holder's Spell inquiries.
    fills_element: ClassVar[bool] = False

    def __init_subclass__(cls, family: str) -> None:
        cls.family = family
        ABILITIES[cls.name] = cls()

    # Before the dice (T7): a chip in the tray.

    def power(self, holder: Standing, claim: Claim) -> Power | None:
        return None

    def make_power(self, gift: Gift, **terms: Any) -> Power:
        return Power(self.name, self.name, gift, automatic=self.automatic, **terms)

    def change_elements(self, elements: Elements) -> Elements:
        """How the Spell is cast, if its chip was on."""
        return elements

    # Harm, in F7's order.

    def term(self, amount: int, note: str = "", thrown: Throw | None = None) -> Term:
        return Term(self.name, amount, note, thrown, TermKind.ABILITY, self.name)

    def extra_damage(self, target: Target) -> int:
        """Step 3, if its chip was on."""
        return 0

    def extra_damage_past_armor(self, target: Target) -> int:
        """Step 3, if its chip was on and anything is left."""
        return 0

    def passive_reduction(self, strike: Strike) -> int:
        """Step 4, for its holder, before Aegis."""
        return 0

    def reaction_reduction(self, reaction: Reaction) -> int:
        """Step 4, after Aegis, once the reaction is used."""
        return 0

    def at_last_slot(
        self, holder: Standing, throw: Callable[[int], Throw], *, reacted: bool
    ) -> Term | None:
        """Step 5, and costs. An amount of −1 leaves the slot empty."""
        return None

    def after_cost(self, holder: Standing, last_slot: Term) -> Standing:
        return holder

    # After the dice: a button on the card.

    cost: ClassVar[Cost] = FREE
    window: ClassVar[Window] = Window.UNTIL_NEXT_TEST
    # Whether using it works the harm out again.
    reduces_harm: ClassVar[bool] = False
    # Whether it overrides `apply_to_target`.
    affects_target: ClassVar[bool] = False
    least_total: ClassVar[int | None] = None

    @property
    def has_reaction(self) -> bool:
        return type(self).reaction is not Ability.reaction

    def reaction(self, holder: Standing, context: Moment) -> str:
        """The words for its button, or "" if it is not on offer."""
        return ""

    def apply_to_user(self, user: Standing, harm: Harm, switches: Switches) -> Standing:
        """Step 6, from what the target really marked."""
        return user

    def apply_to_target(self, target: Standing, harm: Harm, user: str, key: str) -> Standing:
        return target

    # At any time: buttons on the sheet.

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        return ()

    def use(self, context: Occasion) -> Iterable[Standing]:
        """The new state of each character it changes. With none, the use is only logged."""
        return ()

    def reminder(self, before: Standing, after: Standing) -> str:
        return ""


class Noted:
    """A mixin for an ability with no mechanics: its one button logs its use."""

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        return (Use(),)
