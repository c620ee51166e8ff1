"""Rolls a dice pool, and keeps each die and modifier that went into the total."""

from dataclasses import dataclass
from enum import StrEnum

from rules.engine.abilities import ABILITIES
from rules.engine.claims import Claim
from rules.engine.dice import Cup, Throw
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
    # F4: whether the first face of the kept d10 is a 10.
    critical: bool = False
    # The label and rule of whatever set a minimum total, such as Serendipity.
    lifted_by: str = ""
    lifted_by_rule: str = ""

    @property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(die for line in self.lines if line.kept for die in (*line.dropped, line.kept))

    @property
    def typed(self) -> bool:
        return any(die.typed for die in self.throws)


def work_out(claim: Claim, thrown_dice: Cup) -> Working:
    lines = tuple(_line(part, thrown_dice) for part in pool(claim))
    rolled = sum(line.value for line in lines)
    minimum, cause, rule = _minimum(claim) or (rolled, "", "")
    total, d10 = max(rolled, minimum), lines[0].kept
    critical = bool(d10 and d10.faces[0] == 10)
    return Working(lines, rolled, total, band_of(total), critical, cause, rule)


def _minimum(claim: Claim) -> tuple[int, str, str] | None:
    """The highest minimum on the total (T7), with its label and its rule."""
    minimums = []
    if claim.serendipity:
        minimums.append((TRIUMPH_FROM, "Serendipity", "H3"))
    if claim.token:
        minimums.append((TRIUMPH_FROM, "A Token", "K6"))
    for each in claim.reactions:
        if least := ABILITIES[each.ability].least_total:
            minimums.append((least, each.ability, each.ability))
    return max(minimums, key=lambda each: each[0], default=None)


def _line(part: Part, thrown_dice: Cup) -> Line:
    if not part.count:
        return Line(part, part.amount)
    is_penalty = part.role is Role.PENALTY
    throws = []
    for index in range(part.count):
        purpose = f"{part.role}-d{part.sides}-{index + 1}"
        # T2 and P2
        explodes_on = 1 if is_penalty else part.sides
        throws.append(
            thrown_dice.throw(purpose, _label(part, index), part.sides, explodes_on=explodes_on)
        )
    kept = max(throws, key=lambda die: die.total)
    dropped = tuple(die for die in throws if die is not kept)
    return Line(part, -kept.total if is_penalty else kept.total, kept, dropped)


def _label(part: Part, index: int) -> str:
    if part.role is Role.D10:
        return "Another d10" if index else "The d10"
    return f"{part.source} d{part.sides}"
