"""Rolls a dice pool, and keeps each die and modifier that went into the total."""

from dataclasses import dataclass
from enum import StrEnum

from rules.engine.dice import ThrownDice, ThrownDie
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.rolls.dice_pool import PartRole, PoolPart, build_pool
from rules.engine.ink.rolls.spec import RollSpec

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
class BreakdownLine:
    part: PoolPart
    value: int
    kept: ThrownDie | None = None
    dropped: tuple[ThrownDie, ...] = ()


@dataclass(frozen=True)
class RollBreakdown:
    lines: tuple[BreakdownLine, ...]
    rolled: int
    total: int
    band: Band
    # F4: whether the first face of the kept d10 is a 10.
    critical: bool = False
    # The label and rule of whatever set a minimum total, such as Serendipity.
    lifted_by: str = ""
    lifted_by_rule: str = ""

    @property
    def throws(self) -> tuple[ThrownDie, ...]:
        return tuple(die for line in self.lines if line.kept for die in (*line.dropped, line.kept))

    @property
    def typed(self) -> bool:
        return any(die.typed for die in self.throws)


def roll_pool(spec: RollSpec, thrown_dice: ThrownDice) -> RollBreakdown:
    lines = tuple(_line(part, thrown_dice) for part in build_pool(spec))
    rolled = sum(line.value for line in lines)
    minimum, cause, rule = _minimum(spec) or (rolled, "", "")
    total, d10 = max(rolled, minimum), lines[0].kept
    critical = bool(d10 and d10.faces[0] == 10)
    return RollBreakdown(lines, rolled, total, band_of(total), critical, cause, rule)


def _minimum(spec: RollSpec) -> tuple[int, str, str] | None:
    """The highest minimum on the total (T7), with its label and its rule."""
    minimums = []
    if spec.serendipity:
        minimums.append((TRIUMPH_FROM, "Serendipity", "H3"))
    if spec.token:
        minimums.append((TRIUMPH_FROM, "A Token", "K6"))
    for each in spec.reactions:
        if least := ABILITIES[each.ability].least_total:
            minimums.append((least, each.ability, each.ability))
    return max(minimums, key=lambda each: each[0], default=None)


def _line(part: PoolPart, thrown_dice: ThrownDice) -> BreakdownLine:
    if not part.count:
        return BreakdownLine(part, part.amount)
    is_penalty = part.role is PartRole.PENALTY
    explodes_on = 1 if is_penalty else part.sides  # P2 and T2
    throws = []
    for index in range(part.count):
        purpose, label = f"{part.role}-d{part.sides}-{index + 1}", _label(part, index)
        throws.append(thrown_dice.throw(purpose, label, part.sides, explodes_on=explodes_on))
    kept = max(throws, key=lambda die: die.total)
    dropped = tuple(die for die in throws if die is not kept)
    return BreakdownLine(part, -kept.total if is_penalty else kept.total, kept, dropped)


def _label(part: PoolPart, index: int) -> str:
    if part.role is PartRole.D10:
        return "Another d10" if index else "The d10"
    return f"{part.source} d{part.sides}"
