"""The Ability base class, whose hooks the engine calls. An ability overrides those it needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, ClassVar

from rules.engine.dice import ThrownDie
from rules.engine.ink.character.status_effects import StatusEffect
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.strikes import (
    Harm,
    HarmTerm,
    Reaction,
    Strike,
    Target,
    TargetResult,
    TermKind,
)
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.magic.spells import Elements, Family
from rules.engine.ink.rolls.spec import FREE, BankedBonus, Cost, Power, PowerKind, RollSpec

ABILITIES: dict[str, "Ability"] = {}


class ReactionWindow(Enum):
    """How long a player is offered a reaction. The Dean can always use it."""

    WHILE_AMENDABLE = auto()
    UNTIL_NEXT_TEST = auto()
    UNTIL_TARGET_MOVES_ON = auto()


@dataclass(frozen=True)
class ReactionContext:
    """What a reaction is offered on: a whole test or, with a `result`, one of its targets."""

    # The key of whoever rolled, if anyone did.
    actor: str
    spec: RollSpec
    total: int
    switches: Switches
    result: TargetResult | None = None


class UseTargets(StrEnum):
    NOBODY = ""
    ONE_ALLY = "one"
    ALLIES = "some"


@dataclass(frozen=True)
class AbilityUse:
    """A button on the sheet."""

    key: str = "use"
    label: str = "Use it"
    cost: Cost = FREE
    targets: UseTargets = UseTargets.NOBODY
    # The prompt for the player's own description.
    asks: str = "How, if you like"


@dataclass(frozen=True)
class UseContext:
    """One use of an ability, with its cost already paid. `key` is new each time."""

    key: str
    holder: CharacterStats
    allies: tuple[CharacterStats, ...]
    words: str
    switches: Switches


class Ability:
    """Subclassing with a `family` adds an ability to the game."""

    # Also its key in sheets, packs and cards, so it cannot change without a migration.
    name: ClassVar[str]
    family: ClassVar[Family]
    does: ClassVar[str]
    # Applied unasked, until its holder switches it off.
    automatic: ClassVar[bool] = False
    # What the sheet asks its holder to write down.
    records: ClassVar[str] = ""
    # What the Dean is told on declaring Surprise.
    on_surprise: ClassVar[str] = ""
    # Whether it fills one element of each of its holder's Spell inquiries.
    fills_element: ClassVar[bool] = False

    def __init_subclass__(cls, family: Family) -> None:
        cls.family = family
        ABILITIES[cls.name] = cls()

    # Before the dice (T7): a chip in the tray.

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power | None:
        return None

    def make_power(self, kind: PowerKind, **terms: Any) -> Power:
        return Power(self.name, self.name, kind, automatic=self.automatic, **terms)

    def change_elements(self, elements: Elements) -> Elements:
        """The elements that the Spell is cast with, if this ability was ticked in the tray."""
        return elements

    # Harm, in F7's order.

    def term(self, amount: int, note: str = "", thrown: ThrownDie | None = None) -> HarmTerm:
        return HarmTerm(self.name, amount, note, thrown, TermKind.ABILITY, self.name)

    def extra_damage(self, target: Target) -> int:
        """Harm added after Armor, if this ability was ticked in the tray."""
        return 0

    def extra_damage_past_armor(self, target: Target) -> int:
        """Like `extra_damage`, but added only if the target would take some harm anyway."""
        return 0

    def passive_reduction(self, strike: Strike) -> int:
        """How much less harm its holder takes. It applies before Aegis."""
        return 0

    def reaction_reduction(self, reaction: Reaction) -> int:
        """How much harm its reaction takes off. It applies after Aegis."""
        return 0

    def at_last_slot(
        self, holder: CharacterStats, throw: Callable[[int], ThrownDie], *, reacted: bool
    ) -> HarmTerm | None:
        """Called when harm or a cost would fill the last Stress slot. −1 leaves it empty."""
        return None

    def after_cost(self, holder: CharacterStats, last_slot: HarmTerm) -> CharacterStats:
        return holder

    # After the dice: a button on the card.

    cost: ClassVar[Cost] = FREE
    window: ClassVar[ReactionWindow] = ReactionWindow.UNTIL_NEXT_TEST
    # Whether using it works the harm out again.
    reduces_harm: ClassVar[bool] = False
    # Whether it overrides `apply_to_target`.
    affects_target: ClassVar[bool] = False
    least_total: ClassVar[int | None] = None

    @property
    def has_reaction(self) -> bool:
        return type(self).reaction is not Ability.reaction

    def reaction(self, holder: CharacterStats, context: ReactionContext) -> str:
        """The words for its button, or "" if it is not on offer."""
        return ""

    def apply_to_holder(
        self, holder: CharacterStats, harm: Harm, switches: Switches
    ) -> CharacterStats:
        """The holder's stats after the reaction, given the harm that its target finally took."""
        return holder

    def apply_to_target(
        self, target: CharacterStats, harm: Harm, holder: str, key: str
    ) -> CharacterStats:
        return target

    # At any time: buttons on the sheet.

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        return ()

    def use(self, context: UseContext) -> Iterable[CharacterStats]:
        """The new stats of each character it changes. With none, the use is only logged."""
        return ()

    def make_bonus(self, context: UseContext, **terms: Any) -> BankedBonus:
        return BankedBonus(context.key, self.name, 1, rule=self.name, **terms)

    def make_status(self, context: UseContext, name: str, **terms: Any) -> StatusEffect:
        return StatusEffect(context.key, name, cause=context.holder.key, ability=self.name, **terms)

    def reminder(self, before: CharacterStats, after: CharacterStats) -> str:
        return ""


class NarrativeOnly:
    """A mixin for an ability with no mechanics: its one button logs its use."""

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        return (AbilityUse(),)
