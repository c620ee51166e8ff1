"""The probabilities of Failure, Success and Triumph for a dice pool."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import icepool

from rules.engine.ink.rolls.breakdown import SUCCESS_FROM, TRIUMPH_FROM
from rules.engine.ink.rolls.dice_pool import FLAT, PartRole, PoolPart

# Explosions are followed until what is left out of each die is this unlikely.
NEGLIGIBLE = 1e-10


class Chances(NamedTuple):
    failure: float
    success: float
    triumph: float


def chances(
    d10s: int = 1, bonus_dice: Iterable[int] = (), flat: int = 0, penalty: int | None = None
) -> Chances:
    """The probabilities of Failure, Success and Triumph, each within 1e-6.

    Dice are given by their number of sides. A `penalty` of 1 is P4's flat Penalty.
    """
    bonus = tuple(sorted(bonus_dice))
    if d10s < 1:
        raise ValueError("A test rolls at least one d10.")
    if any(sides < 2 for sides in bonus) or (penalty is not None and penalty < FLAT):
        raise ValueError("A die has at least two sides.")
    total = _total(d10s, bonus, penalty)
    failure = total.probability("<", SUCCESS_FROM - flat)
    triumph = total.probability(">=", TRIUMPH_FROM - flat)
    return Chances(float(failure), float(1 - failure - triumph), float(triumph))


def chances_with(d10s: int, skill: int, background: int, flat: int, penalty: int) -> Chances:
    """A die of 0 is left out. B1: with no Blood Marks, the Background is a flat 1."""
    if background == FLAT:
        background, flat = 0, flat + FLAT
    return chances(d10s, filter(None, (skill, background)), flat, penalty or None)


def chance_above(parts: tuple[PoolPart, ...], number: int) -> float:
    """The chance of a total above `number`, found by shifting the pool so that is a Triumph."""
    shift = PoolPart(PartRole.FLAT, "", amount=TRIUMPH_FROM - number - 1)
    return chances_of((*parts, shift)).triumph


def chances_of(parts: tuple[PoolPart, ...]) -> Chances:
    dice = [part for part in parts if part.count]
    d10s = sum(part.count for part in dice if part.role is PartRole.D10)
    bonus = [part.sides for part in dice if part.role not in (PartRole.D10, PartRole.PENALTY)]
    penalty = next((part.sides for part in dice if part.role is PartRole.PENALTY), None)
    return chances(d10s, bonus, sum(part.amount for part in parts), penalty)


@lru_cache(maxsize=256)
def _total(d10s: int, bonus_dice: tuple[int, ...], penalty: int | None) -> icepool.Die[int]:
    total = icepool.highest([_exploding(10, on=10)] * d10s)
    for sides in bonus_dice:
        total += _exploding(sides, on=sides)
    if penalty:
        total -= FLAT if penalty == FLAT else _exploding(penalty, on=1)
    return total


@lru_cache(maxsize=32)
def _exploding(sides: int, on: int) -> icepool.Die[int]:
    depth = math.ceil(math.log(1 / NEGLIGIBLE, sides))
    return icepool.d(sides).explode([on], depth=depth)
