"""Rolls a pool, and remembers how the total came about."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.engine.claims import Claim
from rules.engine.dice import Dice, Throw, throw
from rules.engine.pool import Part, Role, pool

SUCCESS_FROM = 7
TRIUMPH_FROM = 10


class Band(StrEnum):
    FAILURE = "Failure"
    SUCCESS = "Success"
    TRIUMPH = "Triumph"


def band_of(total: int) -> Band:
    if total >= TRIUMPH_FROM:
        return Band.TRIUMPH
    return Band.SUCCESS if total >= SUCCESS_FROM else Band.FAILURE


@dataclass(frozen=True)
class Line:
    part: Part
    value: int
    kept: Throw | None = None
    dropped: tuple[Throw, ...] = ()


@dataclass(frozen=True)
class Working:
    lines: tuple[Line, ...]
    rolled: int
    total: int
    band: Band

    @property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(die for line in self.lines if line.kept for die in (*line.dropped, line.kept))

    @property
    def typed(self) -> bool:
        return any(die.typed for die in self.throws)


def work_out(claim: Claim, dice: Dice, earlier: tuple[Throw, ...] = ()) -> Working:
    """T7: faces already rolled are used again, and only the missing dice are rolled."""
    known = {die.purpose: die for die in earlier}
    lines = tuple(_line(part, dice, known) for part in pool(claim))
    rolled = sum(line.value for line in lines)
    total = max(rolled, TRIUMPH_FROM) if claim.serendipity or claim.token else rolled
    return Working(lines, rolled, total, band_of(total))


def _line(part: Part, dice: Dice, known: dict[str, Throw]) -> Line:
    if not part.count:
        return Line(part, part.amount)
    is_penalty = part.role is Role.PENALTY
    throws = []
    for index in range(part.count):
        purpose = f"{part.role}-d{part.sides}-{index + 1}"
        # T2 and P2
        explodes_on = 1 if is_penalty else part.sides
        label = _label(part, index)
        die = known.get(purpose) or throw(dice, purpose, label, part.sides, explodes_on=explodes_on)
        throws.append(replace(die, label=label))
    kept = max(throws, key=lambda die: die.total)
    dropped = tuple(die for die in throws if die is not kept)
    return Line(part, -kept.total if is_penalty else kept.total, kept, dropped)


def _label(part: Part, index: int) -> str:
    if part.role is Role.D10:
        return "Another d10" if index else "The d10"
    return f"{part.source} d{part.sides}"
