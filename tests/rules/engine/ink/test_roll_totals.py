"""The total of a test's dice and modifiers (rules T1 to T8, P1 to P4, B1 and H2)."""

import pytest

from rules.engine.dice import FaceNeeded, ScriptedDice, ThrownDice, TypedDice
from rules.engine.ink.rolls.breakdown import Band, roll_pool
from rules.engine.ink.rolls.dice_pool import stack_penalties
from rules.engine.ink.rolls.spec import (
    BankedBonus,
    BonusKind,
    RolledSkill,
    RollSpec,
    Tag,
    with_implied_tags,
)
from rules.engine.named import Named
from rules.engine.refusal import Refusal

RHETORIC = RolledSkill("rhetoric", "Rhetoric", 4)
PRIDE, WOUND = Named("pride", "Pride"), Named("wound", "An Old Wound")
ALLY = Named("tobias", "Tobias")


def worked(*faces, **spec):
    dice = ScriptedDice(*faces)
    breakdown = roll_pool(RollSpec(**spec), ThrownDice(dice))
    assert not dice.unused
    return breakdown


@pytest.mark.parametrize(
    ("face", "skill", "band"),
    [(4, 2, Band.FAILURE), (4, 3, Band.SUCCESS), (6, 3, Band.SUCCESS), (7, 3, Band.TRIUMPH)],
)
def test_t1_bands_change_at_seven_and_ten(face, skill, band):
    breakdown = worked(face, skill, skill=RHETORIC)
    assert (breakdown.total, breakdown.band) == (face + skill, band)


def test_t1_total_below_zero_is_shown_as_it_is():
    assert worked(1, 8, penalties=(8,)).total == -7


def test_t1_a_ten_on_the_die_is_no_automatic_triumph():
    assert worked(10, 1, 8, penalties=(8,)).band is Band.FAILURE


def test_t2_every_added_die_explodes_again_and_again():
    breakdown = worked(10, 10, 3, 4, 4, 1, 6, 2, skill=RHETORIC, background="Rich", blood_marks=2)
    assert [die.faces for die in breakdown.throws] == [(10, 10, 3), (4, 4, 1), (6, 2)]
    assert breakdown.total == 40


def test_t3_push_adds_a_d4_that_explodes():
    assert worked(2, 4, 1, push=True).total == 7


def test_t6_attack_and_defense_are_also_combat():
    assert with_implied_tags({Tag.ATTACK}) == (Tag.COMBAT, Tag.ATTACK)
    assert with_implied_tags({Tag.DEFENSE, Tag.SOCIAL}) == (Tag.SOCIAL, Tag.COMBAT, Tag.DEFENSE)
    assert with_implied_tags({Tag.SEARCH}) == (Tag.SEARCH,)


def test_t7_order_is_d10s_then_dice_then_flats_then_the_penalty():
    breakdown = worked(
        *(4, 9, 4, 2, 1, 5),
        skill=RHETORIC,
        background="Old Money",
        ally=ALLY,
        penalties=(6,),
        flaws=(PRIDE,),
    )
    assert [line.value for line in breakdown.lines] == [9, 6, 1, -6]
    assert (breakdown.total, breakdown.band) == (10, Band.TRIUMPH)


def test_t8_typed_faces_resolve_the_same_and_are_labelled():
    typed = roll_pool(RollSpec(skill=RHETORIC), ThrownDice(TypedDice(6, 2)))
    assert (typed.total, typed.typed, worked(6, 2, skill=RHETORIC).typed) == (8, True, False)


def test_t8_asks_for_the_next_face_after_an_explosion():
    with pytest.raises(FaceNeeded) as needed:
        roll_pool(RollSpec(skill=RHETORIC), ThrownDice(TypedDice(6, 4)))
    assert (needed.value.sides, needed.value.label) == (4, "Rhetoric d4 explodes")


@pytest.mark.parametrize("face", [0, 5, -1])
def test_t8_a_face_that_the_die_lacks_is_refused(face):
    with pytest.raises(Refusal, match=f"A d4 cannot show {face}"):
        roll_pool(RollSpec(skill=RHETORIC), ThrownDice(TypedDice(6, face)))


def test_p1_penalty_is_subtracted():
    assert worked(9, 3, penalties=(6,)).total == 6


def test_p2_penalty_die_explodes_on_a_one():
    breakdown = worked(9, 1, 1, 4, penalties=(6,))
    assert (breakdown.throws[-1].faces, breakdown.total) == ((1, 1, 4), 3)


def test_p2_penalty_die_does_not_explode_on_its_highest_face():
    assert worked(9, 6, penalties=(6,)).total == 3


@pytest.mark.parametrize(
    ("penalties", "size"),
    [
        ((), None),
        ((6,), 6),
        ((4, 4), 6),
        ((4, 6), 8),
        ((4, 4, 4, 4), 6),
        ((8, 4), 10),
        ((10, 10), 10),
    ],
)
def test_p3_highest_is_raised_one_tier_in_all_to_a_d10(penalties, size):
    assert stack_penalties(penalties) == size


def test_p4_flaw_with_no_blood_marks_is_a_flat_one():
    assert worked(7, flaws=(PRIDE,)).total == 6


@pytest.mark.parametrize(
    ("spec", "sides"),
    [
        ({"flaws": (PRIDE,), "penalties": (6,)}, 8),
        ({"flaws": (PRIDE, WOUND)}, 4),
        ({"flaws": (PRIDE,), "blood_marks": 2}, 6),
        ({"flaws": (PRIDE,), "blood_marks": 3, "penalties": (4,)}, 10),
        ({"flaws": (PRIDE, WOUND), "blood_marks": 4}, 10),
    ],
)
def test_p4_flaws_stack_as_penalties(spec, sides):
    assert worked(7, 3, **spec).throws[-1].sides == sides


def test_p4_background_and_flaw_are_each_rolled_by_themselves():
    breakdown = worked(7, 3, 2, background="Rich", flaws=(PRIDE,), blood_marks=1)
    assert [line.value for line in breakdown.lines] == [7, 3, -2]


def test_b1_background_is_plus_one_with_no_blood_marks():
    assert worked(6, background="Rich").total == 7


@pytest.mark.parametrize(("marks", "sides"), [(1, 4), (2, 6), (3, 8), (4, 10)])
def test_b1_background_die_grows_with_blood_marks(marks, sides):
    breakdown = worked(5, 3, background="Rich", blood_marks=marks)
    assert (breakdown.throws[-1].sides, breakdown.total) == (sides, 8)


def test_h2_each_d10_explodes_before_they_are_compared():
    breakdown = worked(
        10, 1, 10, 4, banked=(BankedBonus("a", "Advantage", kind=BonusKind.ADVANTAGE),)
    )
    assert (breakdown.total, breakdown.lines[0].dropped[0].faces) == (14, (10, 1))
