import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.free_dice.parsing import parse_rolls
from rules.engine.free_dice.rolling import could_be_rolled, roll_free
from rules.engine.refusal import Refusal


def one_roll(typed, *faces):
    dice = ScriptedDice(*faces)
    (roll,) = roll_free(typed, dice)
    assert not dice.unused
    return roll


def dice_of(roll):
    """Each die's faces, and whether it was dropped."""
    return [(die.faces, dropped) for term in roll.dice_terms for die, dropped in term.throws]


@pytest.mark.parametrize(
    "typed", ["2d6-1", " 2D6 - 1 ", "2d6−1", "2d6 – 1", "2 d 6-1", "\uff12d\uff16-1", "2d6\xa0-1\n"]
)
def test_dice_as_people_type_them(typed):
    roll = one_roll(typed, 3, 4)
    assert (str(roll), roll.total) == ("2d6 − 1", 6)


def test_t2_free_dice_do_not_explode_unasked():
    assert one_roll("d100 + d6 - d4", 100, 6, 1).total == 105


@pytest.mark.parametrize(
    ("typed", "faces", "written", "total"),
    [
        ("d%", [100], "d100", 100),
        ("d6 -1", [3], "d6 − 1", 2),
        ("-d6", [3], "− d6", -3),
        ("d20 + 2 d6", [9, 1, 2], "d20 + 2d6", 12),
        ("4d6kh3", [2, 6, 1, 4], "4d6kh3", 12),
        ("4D6K3", [2, 6, 1, 4], "4d6kh3", 12),
        ("4d6 kh3", [2, 6, 1, 4], "4d6kh3", 12),
        ("4d6 kh 3", [2, 6, 1, 4], "4d6kh3", 12),
        ("4d6dl", [2, 6, 1, 4], "4d6dl1", 12),
        ("4d6dh2", [2, 6, 1, 4], "4d6dh2", 3),
        ("2d20k+1", [7, 15], "2d20kh1 + 1", 16),
        ("2d20kl-d4", [7, 15, 2], "2d20kl1 − d4", 5),
        ("2d20khx2", [7, 15], "2d20kh1 × 2", 30),
        ("d10!", [10, 10, 3], "d10!", 23),
        ("d10 ! + 1", [9], "d10! + 1", 10),
        ("2d6kh!", [6, 1, 5], "2d6!kh1", 7),
        ("3d6*10", [1, 2, 3], "3d6 × 10", 60),
        ("3d6 × 10", [1, 2, 3], "3d6 × 10", 60),
        ("3d6X10", [1, 2, 3], "3d6 × 10", 60),
        ("10 x 3d6", [1, 2, 3], "3d6 × 10", 60),
        ("d6+2*3", [1], "d6 + 2 × 3", 7),
        ("d6/2*3", [5], "d6 / 2 × 3", 6),
        ("d6-7÷2", [5], "d6 − 7 / 2", 2),
        ("(d6-4)/2", [1], "(d6 − 4) / 2", -2),
        ("2*(1+(d6 + d4)/2)", [4, 3], "(1 + (d6 + d4) / 2) × 2", 8),
        ("d100*10000", [100], "d100 × 10000", 1_000_000),
    ],
)
def test_notation(typed, faces, written, total):
    roll = one_roll(typed, *faces)
    assert (str(roll), roll.total, roll.words) == (written, total, "")


def test_of_equal_dice_only_as_many_are_dropped_as_asked():
    assert dice_of(one_roll("3d6kh2", 4, 4, 4)) == [((4,), False), ((4,), False), ((4,), True)]


def test_a_die_is_kept_or_dropped_with_its_explosions():
    roll = one_roll("3d6!dh", 5, 6, 6, 1, 6, 2)
    assert dice_of(roll) == [((5,), False), ((6, 6, 1), True), ((6, 2), False)]
    assert roll.total == 13


@pytest.mark.parametrize(
    "words",
    [
        *("Perception", "damage", "dodge", "kick", "x-ray", "k-pop", "khan", "DHL", "xp", "forage"),
        *("2nd attack", "vs DC 15", "(Stealth)", "look, then listen", "B-52", "Écoute — vite"),
    ],
)
@pytest.mark.parametrize("dice", ["2d20", "2d20 + 4", "2d20kh1"])
def test_words_after_the_dice_stay_as_typed(dice, words):
    roll = one_roll(f"{dice} {words}", 1, 2)
    assert (str(roll), roll.words) == (dice, words)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1D20+4 perception", [("d20 + 4", "perception")]),
        ("d20 FOR luck", [("d20", "luck")]),
        ("d20 for 3 rounds", [("d20", "3 rounds")]),
        ("d20: luck", [("d20", "luck")]),
        ("d20.", [("d20", "")]),
        ("d20#luck", [("d20", "luck")]),
        ("d20 # +1 sword, at the 2d6 trap", [("d20", "+1 sword, at the 2d6 trap")]),
        ("d20 d6 2d8", [("d20", ""), ("d6", ""), ("2d8", "")]),
        ("d20+4 1d6", [("d20 + 4", ""), ("d6", "")]),
        ("d20+4 d6", [("d20 + 4", ""), ("d6", "")]),
        ("1d20+4 2d6+1 d8 fire", [("d20 + 4", ""), ("2d6 + 1", ""), ("d8", "fire")]),
        ("d20+4,d6, -d4", [("d20 + 4", ""), ("d6", ""), ("− d4", "")]),
        ("d20+4 to hit 2d6 damage", [("d20 + 4", "to hit"), ("2d6", "damage")]),
        ("d20 to hit and 2 d 6 damage", [("d20", "to hit"), ("2d6", "damage")]),
        ("d20 # hit 2d6 # harm", [("d20", "hit"), ("2d6", "harm")]),
        ("d20 # hit, 2d6 harm", [("d20", "hit"), ("2d6", "harm")]),
        ("d20 goblin 2, d20 goblin 3", [("d20", "goblin 2"), ("d20", "goblin 3")]),
        ("4d6kh3 d10! 3d6*10 d4", [("4d6kh3", ""), ("d10!", ""), ("3d6 × 10", ""), ("d4", "")]),
        ("2d20kh 3d6", [("2d20kh1", ""), ("3d6", "")]),
        ("d6 (d4+1)*2 10*d8", [("d6", ""), ("(d4 + 1) × 2", ""), ("d8 × 10", "")]),
    ],
)
def test_each_roll_has_its_own_words(typed, expected):
    assert [(str(roll), roll.words) for roll in parse_rolls(typed)] == expected


def test_several_rolls_take_their_faces_from_left_to_right():
    rolls = roll_free("d20+4 to hit 2d6 damage", ScriptedDice(11, 3, 4))
    assert [roll.total for roll in rolls] == [15, 7]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "at least one die"),
        ("7", "at least one die"),
        ("d0", "from 2 to 1,000 sides"),
        ("d1001", "from 2 to 1,000 sides"),
        ("d1!", "never stop exploding"),
        ("0d6", "at least one of each"),
        ("999999999999d6", "at most 100 dice"),
        ("999d6!", "at most 100 dice"),
        ("60d6+60d6", "at most 100 dice"),
        ("60d6 60d6", "at most 100 dice"),
        ("d6 " * 9, "at most 8 rolls"),
        ("d6+" * 70, "200 characters"),
        ("d6+99999", "at most 10,000"),
        ("d6*99999", "at most 10,000"),
        ("d1000*1001", "more than 1,000,000"),
        ("(d2-3)/9999*9999*9999", "more than 1,000,000"),
        ("d6/0", "divided by zero"),
        ("d6*d6", "by a whole number"),
        ("d6 x 2d6", "by a whole number"),
        ("d6*1.5", "by a whole number"),
        ("4d6kh5", "keeps more dice than it rolls"),
        ("4d6kh0", "no dice to count"),
        ("4d6dl4", "no dice to count"),
        ("((((d6))))", "at most 3 deep"),
        ("(d6+1", "Close each"),
        ("d6)", "“)” is not dice"),
        ("banana", "“banana” is not dice"),
        ("2d6 3", "“3” is not dice"),
        ("2d6+", "“+” is not dice"),
        ("d6+1,000", "“000” is not dice"),
        ("d6+1.5", "“.5” is not dice"),
        ("d20 + Str", "“+ Str” is not dice"),
        ("d6!!", "“!” is not dice"),
        ("4d6r1", "“r1” is not dice"),
        ("d20 4dF", "“4dF” is not dice"),
        ("2d20+4 kh", "“kh” is not dice"),
        ("d20 perception +4", "“+4” comes after words"),
        ("d8 blade + 2d6 fire", "“+ 2d6” comes after words"),
        ("2d6 damage x2", "“x2” comes after words"),
        ("d20 + 4 d6 damage", "“4 d6” could be 4d6, or a new roll of d6"),
        ("d20 + 4 d6 d8", "“4 d6” could be"),
        ("d20 goblin 2 d20", "“2 d20” could be"),
    ],
)
def test_nonsense_and_huge_dice_are_refused_before_any_is_thrown(typed, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        roll_free(typed, ScriptedDice())


def test_explosions_are_counted_across_all_the_rolls():
    chain = [*[6] * 149, 1]
    assert len(roll_free("d6! d6!", ScriptedDice(*chain, *chain))) == 2
    with pytest.raises(Refusal, match="past 300 throws"):
        roll_free("d6! d6!", ScriptedDice(*chain, 6, *chain))


def test_the_longest_roll_to_write_out_could_be_rolled():
    assert could_be_rolled([one_roll("d%" + "+d%" * 66, *[1] * 67)])


@pytest.mark.parametrize("faces", [(), (7,), (6,), (1, 1)])
def test_a_roll_with_the_wrong_faces_could_not_be_rolled(faces):
    roll = one_roll("d6!", 1)
    assert not could_be_rolled([replace(roll, terms=(replace(roll.terms[0], faces=faces),))])


PIECES = [*"d%+-*/x!(),#  120", "d6", "4d6", " 2d20", "kh", "dl", "k2", " for", " hit", "*2", "+1"]


@given(
    st.lists(st.sampled_from(PIECES), max_size=6).map(lambda rest: "".join(["3d6", *rest]))
    | st.text("0123456789dD%+-*/!khl() ", max_size=12)
    | st.text(max_size=20)
)
def test_any_text_is_refused_or_reads_back_as_the_same_rolls(typed):
    try:
        rolls = roll_free(typed, RandomDice(random.Random(1)))
    except Refusal:
        return
    again = roll_free(", ".join(map(str, rolls)), RandomDice(random.Random(1)))
    assert [roll.terms for roll in again] == [roll.terms for roll in rolls]
    assert could_be_rolled(rolls)
