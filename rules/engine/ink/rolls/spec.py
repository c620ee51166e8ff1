"""RollSpec, which is every input to a test except the dice, and the types that it holds."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Literal

from rules.engine.ink.character.status_effects import Condition
from rules.engine.ink.combat.strikes import Reaction, Strike
from rules.engine.ink.magic.spells import Casting
from rules.engine.labelled_keys import LabelledKey
from rules.engine.named import Named


class Tag(StrEnum):
    SOCIAL = "Social"
    COMBAT = "Combat"
    ATTACK = "Attack"
    DEFENSE = "Defense"
    SPELLCASTING = "Spellcasting"
    SEARCH = "Search"
    MOBILITY = "Mobility"
    STEALTH = "Stealth"
    RECOVERY = "Recovery"
    RESIST = "Resist"
    MULE = "Mule"


class AdditionalEffect(StrEnum):
    """What a Triumph also gives (T4)."""

    SYCOPHANT = "Sycophant"
    MOMENTUM = "Momentum"
    AEGIS = "Aegis"
    STORY_TELL = "Story-Tell"


class BonusKind(StrEnum):
    BONUS = "bonus"
    HELP = "help"
    ADVANTAGE = "advantage"
    AEGIS = "aegis"


class SpecialRoll(LabelledKey):
    """A test with rules of its own."""

    RECOVERY = "Recovery"
    REVEL = "Blood History"
    RESIST_FLAW = "Resist (Flaw)"
    RESIST_DEBT = "Resist (Debt)"
    MULE = "Mule"
    DEFENSE = "Defense"


class RollAnswer(StrEnum):
    """A player's reply to the Stain, Flaw or item that a SpecialRoll offers."""

    TAKE = "take"
    MAKESHIFT = "makeshift"
    LEAVE = "leave"


class Load(LabelledKey):
    LIGHT = "Light"
    MEDIUM = "Medium"
    HEAVY = "Heavy"

    @property
    def is_light(self) -> bool:
        return self is Load.LIGHT

    @property
    def is_heavy(self) -> bool:
        return self is Load.HEAVY


class Bracket(IntEnum):
    """Price brackets (E4). Each value is the bracket's top price."""

    Cheap = 5
    Standard = 20
    Specialty = 100
    Legendary = 1000


class PowerKind(StrEnum):
    BONUS = "bonus"
    EXTRA_D10 = "extra_d10"
    LESS_STRESS = "less_stress"
    NOTE = "note"


class UseLimit(StrEnum):
    SESSION = "session"
    DAY = "day"
    SCENE = "scene"


@dataclass(frozen=True)
class RolledSkill(Named):
    die: int


@dataclass(frozen=True)
class Cost:
    stress: int = 0
    rest: int = 0
    serendipity: int = 0

    def __bool__(self) -> bool:
        return self != Cost()

    def __str__(self) -> str:
        parts = {"Stress": self.stress, "Rest": self.rest, "Serendipity": self.serendipity}
        words = " and ".join(f"{amount} {what}" for what, amount in parts.items() if amount)
        return f"for {words}" if words else ""


FREE = Cost()


@dataclass(frozen=True)
class Power(Named):
    """What an ability, a Pigmentation or an item does to a test. With no tags, it can fit any."""

    kind: PowerKind = field(metadata={"alias": "gift"})
    amount: int = 1
    tags: tuple[Tag, ...] = ()
    cost: Cost = FREE
    limit: UseLimit | None = None
    # Whether it starts ticked in the tray.
    automatic: bool = False
    # Words for whatever else it does.
    also: str = ""

    def fits(self, tags: tuple[Tag, ...]) -> bool:
        return not self.tags or bool(set(self.tags) & set(tags))


@dataclass(frozen=True)
class MuleItem:
    name: str
    bracket: Bracket
    price: int


@dataclass(frozen=True)
class BankedBonus:
    """A bonus to a Scholar's next test or, if it is Aegis, against their next Stress (T5)."""

    key: str
    source: str
    amount: int = 0
    kind: BonusKind = field(default=BonusKind.BONUS, metadata={"alias": "boon"})
    condition: str = ""
    giver: str = ""
    # At each new day, "tomorrow" becomes "today" and "today" expires.
    day: Literal["", "tomorrow", "today"] = ""
    # The rule id or ability that its line on a card links to.
    rule: str = "T5"


@dataclass(frozen=True)
class RollSpec:
    skill: RolledSkill | None = None
    push: bool = False
    background: str = ""
    blood_marks: int = 0
    flaws: tuple[Named, ...] = ()
    penalties: tuple[int, ...] = ()
    tags: tuple[Tag, ...] = ()
    banked: tuple[BankedBonus, ...] = ()
    # An ally who pays for Advantage with this roll. Advantage given earlier is in `banked`.
    ally: Named | None = None
    helps: Named | None = None
    late_help: tuple[BankedBonus, ...] = ()
    # A flat modifier from the Dean.
    ruling: int = 0
    serendipity: bool = False
    effect: AdditionalEffect | None = None
    powers: tuple[Power, ...] = ()
    conditions: tuple[Condition, ...] = ()
    special_roll: SpecialRoll | None = None
    answer: RollAnswer | None = None
    # These three belong to a Mule test.
    wanted: MuleItem | None = None
    load: Load = Load.MEDIUM
    token: bool = False
    # The Stress marked once the costs are paid, which F5 reads.
    stress: int = 0
    strike: Strike | None = None
    casting: Casting | None = None
    # Whether it searches a slot of an inquiry.
    search: bool = False
    reactions: tuple[Reaction, ...] = ()
    # F6: the total that a Defense must beat.
    against: int = 0
    by_foe: bool = False
    # Whether that Foe's figures are hidden from the players.
    redacted: bool = False
    # Cancelled by an amendment to another card, as a Defense is if its Attack now misses.
    void: bool = False

    @property
    def is_defense(self) -> bool:
        return self.special_roll is SpecialRoll.DEFENSE

    @property
    def is_revel(self) -> bool:
        return self.special_roll is SpecialRoll.REVEL

    @property
    def is_recovery(self) -> bool:
        return self.special_roll is SpecialRoll.RECOVERY

    @property
    def is_mule(self) -> bool:
        return self.special_roll is SpecialRoll.MULE

    @property
    def others_affected(self) -> tuple[str, ...]:
        """The keys of everyone else whose sheet the roll itself can change."""
        targets = self.strike.targets if self.strike else ()
        subjects = self.casting.subjects if self.casting else ()
        return tuple(each.key for each in (*targets, *subjects, self.ally) if each)

    def powers_of_kind(self, kind: PowerKind) -> tuple[Power, ...]:
        return tuple(power for power in self.powers if power.kind is kind)

    def bonuses_of_kind(self, kind: BonusKind) -> tuple[BankedBonus, ...]:
        return tuple(item for item in self.banked + self.late_help if item.kind is kind)

    @property
    def advantages(self) -> tuple[str, ...]:
        ahead = tuple(item.source for item in self.bonuses_of_kind(BonusKind.ADVANTAGE))
        return (*ahead, f"Advantage from {self.ally.name}") if self.ally else ahead


def with_implied_tags(chosen: set[Tag]) -> tuple[Tag, ...]:
    """T6: every Attack and Defense is also Combat."""
    if chosen & {Tag.ATTACK, Tag.DEFENSE}:
        chosen = chosen | {Tag.COMBAT}
    return tuple(tag for tag in Tag if tag in chosen)


def tags_for_purpose(purpose: set[Tag], skill: tuple[Tag, ...]) -> tuple[Tag, ...]:
    """A test with a purpose, such as an Attack, takes only these few tags from its Skill."""
    if not purpose:
        return with_implied_tags(set(skill))
    return with_implied_tags(purpose | ({Tag.SOCIAL, Tag.MOBILITY, Tag.STEALTH} & set(skill)))
