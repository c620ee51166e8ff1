"""Everything that is said about a test, apart from what the dice show."""

from dataclasses import dataclass
from enum import StrEnum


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


@dataclass(frozen=True)
class Named:
    """Something on a sheet, by its lasting key and its name at the time."""

    key: str
    name: str


@dataclass(frozen=True)
class ClaimedSkill(Named):
    die: int


@dataclass(frozen=True)
class Banked:
    """T5: something that waits for a Scholar's next test or, if it is Aegis, next Stress."""

    key: str
    source: str
    amount: int = 0
    boon: Boon = Boon.BONUS
    condition: str = ""
    giver: str = ""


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
