"""Everything that is said about a test, apart from what the dice show."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Literal

from rules.engine.named import Named
from rules.engine.spells import Casting
from rules.engine.strikes import Reaction, Strike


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


class Effect(StrEnum):
    """T4: the Additional Effects."""

    SYCOPHANT = "Sycophant"
    MOMENTUM = "Momentum"
    AEGIS = "Aegis"
    STORY_TELL = "Story-Tell"


class Boon(StrEnum):
    BONUS = "bonus"
    HELP = "help"
    ADVANTAGE = "advantage"
    AEGIS = "aegis"


class Trial(StrEnum):
    """A test that the rules call for by name."""

    RECOVERY = "Recovery"
    REVEL = "Blood History"
    RESIST_FLAW = "Resist (Flaw)"
    RESIST_DEBT = "Resist (Debt)"
    MULE = "Mule"
    DEFENSE = "Defense"


class Answer(StrEnum):
    """What a player says to the Stain, Flaw or item that a Trial offers."""

    TAKE = "take"
    MAKESHIFT = "makeshift"
    LEAVE = "leave"


class Load(StrEnum):
    LIGHT = "Light"
    MEDIUM = "Medium"
    HEAVY = "Heavy"


class Bracket(IntEnum):
    """E4. Each is worth its top price."""

    Cheap = 5
    Standard = 20
    Specialty = 100
    Legendary = 1000


class Gift(StrEnum):
    """What a Power does to a test."""

    BONUS = "bonus"
    EXTRA_D10 = "extra_d10"
    LESS_STRESS = "less_stress"
    NOTE = "note"


class Limit(StrEnum):
    SESSION = "session"
    DAY = "day"
    SCENE = "scene"


@dataclass(frozen=True)
class ClaimedSkill(Named):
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
        return words and f"for {words}"


FREE = Cost()


@dataclass(frozen=True)
class Power(Named):
    """What an ability, a Pigmentation or an item does to a test. With no tags, it can fit any."""

    gift: Gift
    amount: int = 1
    tags: tuple[Tag, ...] = ()
    cost: Cost = FREE
    limit: Limit | None = None
    # Whether it is on until it is switched off.
    automatic: bool = False
    # What it does besides its gift.
    also: str = ""

    def fits(self, tags: tuple[Tag, ...]) -> bool:
        return not self.tags or bool(set(self.tags) & set(tags))


@dataclass(frozen=True)
class Wanted:
    name: str
    bracket: Bracket
    price: int


@dataclass(frozen=True)
class Banked:
    """T5: something that waits for a Scholar's next test or, if it is Aegis, next Stress."""

    key: str
    source: str
    amount: int = 0
    boon: Boon = Boon.BONUS
    condition: str = ""
    giver: str = ""
    # One that is for a certain day waits for it, and lapses after it.
    day: Literal["", "tomorrow", "today"] = ""
    # The rule id or ability that its line on a card links to.
    rule: str = "T5"


@dataclass(frozen=True)
class Claim:
    skill: ClaimedSkill | None = None
    push: bool = False
    background: str = ""
    blood_marks: int = 0
    flaws: tuple[Named, ...] = ()
    penalties: tuple[int, ...] = ()
    tags: tuple[Tag, ...] = ()
    banked: tuple[Banked, ...] = ()
    # An ally whose Rest is spent by this test. Advantage given ahead is among the banked.
    ally: Named | None = None
    helps: Named | None = None
    late_help: tuple[Banked, ...] = ()
    ruling: int = 0
    serendipity: bool = False
    effect: Effect | None = None
    powers: tuple[Power, ...] = ()
    trial: Trial | None = None
    answer: Answer | None = None
    # These three belong to a Mule test.
    wanted: Wanted | None = None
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
    # Whether that Foe's figures are kept from the players.
    veiled: bool = False
    # Whether an amendment has done away with what called for it, as with a Defense against an
    # Attack that now misses. It then costs and gives nothing.
    void: bool = False

    @property
    def is_defense(self) -> bool:
        return self.trial is Trial.DEFENSE

    @property
    def is_revel(self) -> bool:
        return self.trial is Trial.REVEL

    @property
    def others(self) -> tuple[str, ...]:
        """The keys of everyone else whose sheet the roll itself can change."""
        targets = self.strike.targets if self.strike else ()
        subjects = self.casting.subjects if self.casting else ()
        return tuple(each.key for each in (*targets, *subjects, self.ally) if each)

    def boons(self, kind: Boon) -> tuple[Banked, ...]:
        return tuple(item for item in self.banked + self.late_help if item.boon is kind)

    @property
    def advantages(self) -> tuple[str, ...]:
        ahead = tuple(item.source for item in self.boons(Boon.ADVANTAGE))
        return (*ahead, f"Advantage from {self.ally.name}") if self.ally else ahead


def tagged(chosen: set[Tag]) -> tuple[Tag, ...]:
    """T6: every Attack and Defense is also Combat."""
    if chosen & {Tag.ATTACK, Tag.DEFENSE}:
        chosen = chosen | {Tag.COMBAT}
    return tuple(tag for tag in Tag if tag in chosen)


def tagged_for(purpose: set[Tag], skill: tuple[Tag, ...]) -> tuple[Tag, ...]:
    """A Skill that serves several purposes lends a test only its manner, once the test has one."""
    manners = {Tag.SOCIAL, Tag.MOBILITY, Tag.STEALTH}
    return tagged(purpose | (manners & set(skill)) if purpose else set(skill))
