import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.free_dice import roll_free
from rules.engine.refusal import Refusal


@pytest.mark.parametrize(
    "typed", ["2d6-1", " 2D6 - 1 ", "2d6−1", "2d6 – 1", "2 d 6-1", "\uff12d\uff16-1", "2d6\xa0-1\n"]
)
def test_dice_as_people_type_them(typed):
    roll = roll_free(typed, ScriptedDice(3, 4))
    assert (str(roll), roll.total) == ("2d6 − 1", 6)


def test_t2_free_dice_never_explode():
    assert roll_free("d100 + d6 - d4", ScriptedDice(100, 6, 1)).total == 105


def test_percentile_die():
    assert str(roll_free("d%", ScriptedDice(100))) == "d100"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "at least one die"),
        ("7", "at least one die"),
        ("d0", "from 2 to 1,000 sides"),
        ("d1001", "from 2 to 1,000 sides"),
        ("0d6", "at least one of each"),
        ("999999999999d6", "at most 100 dice"),
        ("60d6+60d6", "at most 100 dice"),
        ("d6+99999", "at most 10,000"),
        ("2d6 3", "“3” is not dice"),
        ("2d6*2", "“\\*2” is not dice"),
        ("2d6+", "“\\+” is not dice"),
        ("d6+" * 30, "60 characters"),
    ],
)
def test_impossible_or_huge_dice_are_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        roll_free(typed, ScriptedDice())


@given(st.text("0123456789dD%+- ", max_size=12) | st.text(max_size=20))
def test_any_text_is_refused_or_reads_back_as_the_same_roll(typed):
    try:
        roll = roll_free(typed, RandomDice(random.Random(1)))
    except Refusal:
        return
    assert roll_free(str(roll), RandomDice(random.Random(1))) == roll
