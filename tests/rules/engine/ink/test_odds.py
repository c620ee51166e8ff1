import math
import random
from collections import Counter, defaultdict

import pytest

from rules.engine.dice import RandomDice, ThrownDice
from rules.engine.ink.rolls.breakdown import Band, roll_pool
from rules.engine.ink.rolls.dice_pool import build_pool
from rules.engine.ink.rolls.spec import RolledSkill, RollSpec
from rules.engine.named import Named
from rules.engine.odds import chances, chances_of


@pytest.mark.parametrize(
    ("arguments", "per_cent"),
    [
        ({}, (60, 30, 10)),
        ({"bonus_dice": [4]}, (31, 28, 42)),
        ({"d10s": 2}, (36, 45, 19)),
        ({"penalty": 4}, (88, 5, 8)),
        ({"bonus_dice": (4,), "penalty": 4}, (61, 19, 20)),
        ({"bonus_dice": (4,), "penalty": 8}, (72, 13, 15)),
        ({"penalty": 1}, (70, 20, 10)),
    ],
)
def test_known_odds(arguments, per_cent):
    assert [100 * chance for chance in chances(**arguments)] == pytest.approx(per_cent, abs=0.5001)


def exploding(sides, on):
    """Worked out apart from the product's own library, to check it."""
    totals = defaultdict(float)
    for depth in range(40):
        for face in set(range(1, sides + 1)) - {on}:
            totals[depth * on + face] += sides ** -(depth + 1)
    return totals


def combined(first, second, how):
    totals = defaultdict(float)
    for one, p in first.items():
        for other, q in second.items():
            totals[how(one, other)] += p * q
    return totals


@pytest.mark.parametrize(
    ("d10s", "bonus_dice", "flat", "penalty"),
    [(1, (), 0, 4), (2, (4,), 1, 8), (3, (8, 10), -2, 10), (1, (4, 4), -25, None), (1, (), 14, 4)],
)
def test_chances_are_within_a_millionth(d10s, bonus_dice, flat, penalty):
    totals = {0: 1}
    for _ in range(d10s):
        totals = combined(totals, exploding(10, 10), max)
    for sides in bonus_dice:
        totals = combined(totals, exploding(sides, sides), int.__add__)
    if penalty:
        totals = combined(totals, exploding(penalty, 1), int.__sub__)
    bands = [(-math.inf, 6), (7, 9), (10, math.inf)]
    exact = [sum(p for t, p in totals.items() if low <= t + flat <= high) for low, high in bands]
    assert list(chances(d10s, bonus_dice, flat, penalty)) == pytest.approx(exact, abs=1e-6)


@pytest.mark.parametrize("arguments", [{"d10s": 0}, {"bonus_dice": [1]}, {"penalty": 0}])
def test_impossible_pools_are_refused(arguments):
    with pytest.raises(ValueError, match="at least"):
        chances(**arguments)


SKILL, FLAW = RolledSkill("s", "Skill", 6), Named("f", "Flaw")


@pytest.mark.parametrize(
    "spec",
    [
        RollSpec(),
        RollSpec(push=True, penalties=(4,)),
        RollSpec(skill=SKILL, background="B", flaws=(FLAW,), ruling=-2),
        RollSpec(
            skill=SKILL, ally=Named("a", "Ally"), background="B", blood_marks=4, flaws=(FLAW,)
        ),
    ],
)
def test_the_roller_agrees_with_the_odds(spec):
    dice, rolls = RandomDice(random.Random(1)), 10_000
    seen = Counter(roll_pool(spec, ThrownDice(dice)).band for _ in range(rolls))
    for band, chance in zip(Band, chances_of(build_pool(spec)), strict=True):
        four_sigma = 4 * math.sqrt(chance * (1 - chance) / rolls)
        assert seen[band] / rolls == pytest.approx(chance, abs=four_sigma)
