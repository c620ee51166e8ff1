import pytest

from campaigns.sessions import actions as sessions
from rules.engine.dice import ScriptedDice, TypedDice
from rules.engine.ink.rolls.spec import SpecialRoll
from rules.engine.refusal import Refusal
from sheets.ink.amending import actions as amending
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.timekeeping import actions as timekeeping
from tests.support.cast import character_state, client_for


def recover(cast, *faces, **choices):
    card = cast.roll(*faces, special_roll=SpecialRoll.RECOVERY, **choices)
    now = character_state(cast.margot)
    return card, (now.stress, now.rest, now.ink_stain)


def test_s4_each_hour_regains_one_rest_for_those_who_rest(cast):
    for uid in (cast.margot, cast.corvin):
        cast.set(uid, rest=4)
    timekeeping.pass_hours(cast.dean, 2, [cast.margot])
    assert (character_state(cast.margot).rest, character_state(cast.corvin).rest) == (6, 4)
    timekeeping.pass_hours(cast.dean, 8, [cast.margot])
    assert character_state(cast.margot).rest == 10


@pytest.mark.parametrize(
    ("stress", "rest", "face", "after"),
    [(3, 2, 9, (1, 0, 1)), (3, 8, 3, (0, 5, 0)), (8, 10, 5, (3, 5, 0)), (2, 10, 6, (0, 8, 1))],
)
def test_s5_clears_the_least_of_total_rest_and_stress_and_stains_above_it(
    cast, stress, rest, face, after
):
    cast.set(cast.margot, stress=stress, rest=rest)
    assert recover(cast, face)[1] == after


def test_s5_a_negative_total_clears_nothing(cast):
    cast.set(cast.margot, stress=3)
    assert recover(cast, 1, 4, penalties=(4,))[1] == (3, 10, 0)


def test_s5_the_curse_is_not_clearable(cast):
    cast.set(cast.margot, stress=7, serendipity=0)
    assert recover(cast, 6)[1] == (5, 8, 0)


def test_s5_switch_spends_the_whole_total(cast):
    set_switch(cast.dean, "recovery_spends", "total")
    cast.set(cast.margot, stress=2)
    assert recover(cast, 6)[1] == (0, 4, 1)


def test_s5_an_amendment_applies_it_afresh(cast):
    cast.set(cast.margot, stress=6)
    card, _ = recover(cast, 2)
    amending.spend_serendipity(cast.player, card.uid)
    now = character_state(cast.margot)
    assert (now.stress, now.rest, now.ink_stain) == (0, 4, 1)


def test_s5_the_tray_shows_the_ink_risk_first(cast):
    cast.set(cast.margot, stress=3)
    tray = client_for(cast.player).get(cast.url("roll", cast.margot), {"trial": "Recovery"})
    assert "Ink risk 70%" in tray.text


def test_s6_adds_two_slots_once_until_the_session_ends(cast):
    sessions.start_session(cast.dean)
    recover(cast, 6)
    assert character_state(cast.margot).max_stress == 10
    recover(cast, 8)
    assert recover(cast, 8)[1] == (0, 10, 3)
    cast.set(cast.margot, stress=12)
    timekeeping.new_day(cast.dean)
    assert character_state(cast.margot).max_stress == 12
    sessions.end_session(cast.dean, 1)
    now = character_state(cast.margot)
    assert (now.max_stress, now.stress, now.xp) == (10, 10, 4)


def test_s6_sparing_the_ink_spares_nobody_who_has_stress(cast):
    set_switch(cast.dean, "hormetic_ink", "none")
    cast.set(cast.margot, stress=1)
    assert recover(cast, 8)[1] == (0, 9, 1)


def test_s6_switches_make_it_last_the_day_and_spare_the_ink(cast):
    set_switch(cast.dean, "hormetic_lasts", "day")
    set_switch(cast.dean, "hormetic_ink", "none")
    sessions.start_session(cast.dean)
    assert recover(cast, 8)[1] == (0, 10, 0)
    sessions.end_session(cast.dean)
    assert character_state(cast.margot).max_stress == 12
    timekeeping.new_day(cast.dean)
    assert character_state(cast.margot).max_stress == 10


def test_t7_the_sessions_end_closes_a_players_amendments(cast):
    sessions.start_session(cast.dean)
    card = cast.roll(3)
    sessions.end_session(cast.dean)
    with pytest.raises(Refusal, match="Only the Dean"):
        amending.spend_serendipity(cast.player, card.uid)


def test_s5_an_amendment_judges_by_the_stress_at_the_time(cast):
    cast.set(cast.margot, stress=2)
    card, _ = recover(cast, 6)
    cast.set(cast.margot, stress=8)
    cast.corvin_rolls(7, helps=card.uid)
    now = character_state(cast.margot)
    assert (now.stress, now.rest, now.ink_stain) == (8, 8, 1)


@pytest.mark.parametrize("ruling", [1, -3])
def test_s6_amending_it_after_it_has_lapsed_leaves_ten_slots(cast, ruling):
    sessions.start_session(cast.dean)
    card, _ = recover(cast, 7)
    sessions.end_session(cast.dean)
    amending.amend_test(cast.dean, card.uid, RollChoices(ruling=ruling), ScriptedDice())
    assert character_state(cast.margot).max_stress == 10


def test_s5_an_upgrade_that_is_spent_cannot_be_taken_back_and_won_again(cast):
    cast.choose("class", "occultist")
    cast.set(cast.margot, stress=3, ink_stain=4)
    card = cast.roll(dice=TypedDice(6), special_roll=SpecialRoll.RECOVERY)
    pigmentations.take_pigmentation(cast.player, cast.margot, "marginalia")
    with pytest.raises(Refusal, match="no longer there to take back"):
        amending.correct_face(cast.player, card.uid, "d10-d10-1", [2])
    amending.correct_face(cast.player, card.uid, "d10-d10-1", [5])
    assert character_state(cast.margot).upgrades == 0
