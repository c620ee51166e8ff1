"""The values in an Attack or a Deal: the Strike, its targets, and the harm to each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rules.engine.dice import ThrownDie
from rules.engine.labelled_keys import LabelledKey
from rules.engine.named import Named


class TargetFate(LabelledKey):
    """S2: the values of `Target.fate` that have rules. Any other takes them out of the fight."""

    DEAD = "Dead"
    SPARED = "Spared"
    UNDECIDED = "Left undecided"


def fate_label(fate: str) -> str:
    return next((each.label for each in TargetFate if each == fate), fate)


class OwedAnswer(StrEnum):
    DEFENSE = "defense"
    RESIST = "resist"
    # S2: the Dean says what a strike that lands means.
    FATE = "fate"


class TermKind(StrEnum):
    """Players see a kind on a hidden Foe's card only if `hidden_foe_figures` lists it."""

    OTHER = "other"
    COMPETENCE = "competence"
    DAMAGE_DIE = "damage_die"
    DEALT = "dealt"
    ARMOR = "armor"
    FLOOR = "floor"
    CRITICAL_HIT = "critical_hit"
    ABILITY = "ability"
    AEGIS = "aegis"
    OVERFLOW = "overflow"


_TERM_RULES = {
    TermKind.COMPETENCE: "M3",
    TermKind.DAMAGE_DIE: "F3",
    TermKind.ARMOR: "M3",
    TermKind.FLOOR: "F8",
    TermKind.CRITICAL_HIT: "F4",
    TermKind.AEGIS: "T4",
    TermKind.OVERFLOW: "S2",
}


@dataclass(frozen=True)
class HarmTerm:
    """One line in the sum of the harm (F7)."""

    # Only for display, and perhaps typed by a user. Logic reads `kind` and `ability`.
    source: str
    amount: int
    note: str = ""
    thrown: ThrownDie | None = None
    kind: TermKind = TermKind.OTHER
    ability: str = ""

    @property
    def rule(self) -> str:
        """The rule id or ability that its line on a card links to."""
        return self.ability or _TERM_RULES.get(self.kind, "F7")

    @property
    def last_slot_text(self) -> str:
        shows = f" shows {self.thrown.total}" if self.thrown else ""
        return f"{self.source}{shows}, and {'spares the last slot' if self.amount else 'fails'}"


@dataclass(frozen=True)
class Defense:
    # The key of the Defense test.
    key: str
    total: int
    outright: bool = False

    def beats(self, attack: int) -> bool:
        return self.outright or self.total > attack


@dataclass(frozen=True)
class Target(Named):
    """A target's figures at the time of the strike, and their answers since."""

    armor: tuple[HarmTerm, ...] = ()
    penalty: int = 0
    is_foe: bool = False
    redacted: bool = False
    # Whether they have yet to say if they Defend.
    asked: bool = False
    defense: Defense | None = None
    resisted: bool = False
    fate: str = ""


@dataclass(frozen=True)
class DamageDie:
    source: str
    sides: int


@dataclass(frozen=True)
class Weapon(Named):
    """Whatever an Attack is made with, and the dice that it adds to Competence."""

    dice: tuple[DamageDie, ...] = ()


@dataclass(frozen=True)
class Strike:
    # B7 tallies Stress by source. A source with no key is not tallied.
    source: Named
    amount: int
    targets: tuple[Target, ...]
    # An Attack has one. A trap or an effect has none.
    weapon: Weapon | None = None
    eldritch: bool = False
    blood_stain: int = 0
    ink_stain: int = 0
    # F8: whether Armor leaves it at least its `amount`.
    floored: bool = False

    def target(self, key: str) -> Target | None:
        return next((each for each in self.targets if each.key == key), None)

    def with_answers(self, key: str, **answers: Any) -> "Strike":
        targets = (replace(each, **answers) if each.key == key else each for each in self.targets)
        return replace(self, targets=tuple(targets))


@dataclass(frozen=True)
class Reaction:
    """An ability that was used on a card after its roll."""

    ability: str
    holder: Named
    # The key of the target whose harm it concerns, if any.
    target: str = ""
    competence: int = 0

    @property
    def key(self) -> str:
        return f"{self.ability}-{self.holder.key}-{self.target}"


@dataclass(frozen=True)
class Harm:
    """The Stress that one target marked, and how it was worked out (F7)."""

    terms: tuple[HarmTerm, ...]
    marked: int
    dropped: int = 0
    lands: bool = False
    # B7: the source that it is tallied under, and whether it calls for a Resist (Flaw).
    source: Named | None = None
    shakes: bool = False
    # How the target looked afterwards.
    condition: str = ""
    # True in the players' copy for a hidden Foe, where `marked` is only 0 or 1.
    withheld: bool = False


class HitStatus(StrEnum):
    MISSED = "missed"
    WAITING = "waiting"
    NEGATED = "negated"
    HIT = "hit"


@dataclass(frozen=True)
class TargetResult:
    target: Target
    hit_status: HitStatus
    harm: Harm | None = None

    @property
    def marked(self) -> int:
        return self.harm.marked if self.harm else 0

    def owed(self) -> Iterator[OwedAnswer]:
        if self.hit_status is HitStatus.WAITING:
            yield OwedAnswer.DEFENSE
        if self.harm and self.harm.shakes and not self.target.resisted:
            yield OwedAnswer.RESIST
        if self.harm and self.harm.lands and not self.target.fate:
            yield OwedAnswer.FATE
