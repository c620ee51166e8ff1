from collections import Counter
from itertools import product

import pytest

from rules.engine import salt
from rules.engine.dice import ScriptedDice
from rules.engine.salt import Approach, SaltOutcome, SaltPool

BLOOD, SALT = Approach.BLOOD, Approach.SALT


def rolled(approach, number, *faces):
    return salt.roll(SaltPool(approach, extra=len(faces) - 1), number, ScriptedDice(*faces))


@pytest.mark.parametrize(("approach", "good"), [(BLOOD, [1, 2, 3, 4]), (SALT, [4, 5, 6])])
def test_z2_blood_is_under_and_salt_is_over(approach, good):
    assert [face for face in range(1, 7) if rolled(approach, 4, face).successes] == good


def test_z2_preparation_and_an_edge_add_a_die_each_and_nothing_explodes():
    dice = ScriptedDice(6, 6, 6, 6)
    roll = salt.roll(SaltPool(SALT, prepared=True, edge=True), 3, dice)
    assert ([face.shows for face in roll.faces], len(dice.unused)) == ([6, 6, 6], 1)


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ((1, 2), SaltOutcome.FAILURE),
        ((1, 5), SaltOutcome.AT_A_COST),
        ((4, 5, 1), SaltOutcome.SUCCESS),
        ((4, 5, 6), SaltOutcome.WITH_STYLE),
        ((4, 5, 6, 6), SaltOutcome.WITH_STYLE),
    ],
)
def test_z3_successes_decide_the_outcome(faces, outcome):
    assert rolled(SALT, 3, *faces).outcome == outcome


@pytest.mark.parametrize("approach", Approach)
def test_z4_an_equal_die_succeeds_and_is_bloodsalt(approach):
    roll = rolled(approach, 3, 3)
    assert (roll.successes, roll.bloodsalt, rolled(approach, 3, 2, 4).bloodsalt) == (1, True, False)


@pytest.mark.parametrize("dice", [1, 2, 3, 4])
def test_the_odds_are_those_of_every_possible_roll(dice):
    for approach, number in product(Approach, salt.NUMBERS):
        rolls = [rolled(approach, number, *faces) for faces in product(range(1, 7), repeat=dice)]
        counts = Counter(roll.outcome for roll in rolls)
        expected = [counts[each] / len(rolls) for each in SaltOutcome]
        assert salt.chances(approach, number, dice) == pytest.approx(expected)
    lucky = sum(roll.bloodsalt for roll in rolls)
    assert salt.chance_of_bloodsalt(dice) == pytest.approx(lucky / len(rolls))
