import pytest

from campaigns.story.scenes.cutting import begin_scene
from rules.engine.refusal import Refusal
from sheets.ink.abilities import actions as abilities
from sheets.ink.fights import turns
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.roster import actions as roster
from sheets.ink.timekeeping import actions as timekeeping
from sheets.models import Scholar
from tests.support.cast import character_state, client_for, harm_terms, state_of, states


def test_invested_strike_takes_2_off_the_attack_and_adds_2_after_armor(cast):
    cast.learn(cast.corvin, "Sunder", "Invested Strike")
    set_switch(cast.dean, "damage_floor", "none")
    card = cast.attack(cast.foe(armor=9), 9, powers=("Invested Strike",))
    assert state_of(card).roll.breakdown.total == 7
    assert harm_terms(card) == [
        ("Competence", 2),
        ("Armor", -2),
        ("Invested Strike", 2),
        ("Sunder", 1),
    ]


def test_invested_strike_waits_to_be_asked_and_is_only_for_an_attack(cast):
    cast.learn(cast.corvin, "Invested Strike")
    assert state_of(cast.attack(cast.foe(), 9)).spec.powers == ()
    assert state_of(cast.corvin_rolls(9, powers=("Invested Strike",))).spec.powers == ()


def test_vigilance_reminds_the_dean_who_may_still_declare_surprise(cast):
    cast.foe()
    dean, reminder = client_for(cast.dean), "Margot cannot be Surprised"
    assert reminder not in dean.get(cast.url("ambush")).text
    cast.learn(cast.margot, "Vigilance")
    assert reminder in dean.get(cast.url("ambush")).text
    turns.set_surprise(cast.dean, surprised=True)
    assert reminder in dean.get(cast.url("table")).text


def test_medic_trades_1_rest_for_1_of_an_allys_stress_again_and_again(cast):
    uid = cast.learn(cast.margot, "Medic")
    cast.set(cast.corvin, stress=2)
    for _ in range(2):
        abilities.use_ability(cast.player, uid, allies=[cast.corvin])
    assert (character_state(cast.margot).rest, character_state(cast.corvin).stress) == (8, 0)


def test_medic_is_never_for_oneself_or_for_nothing(cast):
    uid = cast.learn(cast.margot, "Medic")
    cast.set(cast.margot, stress=2)
    for allies, why in (
        ([cast.margot], "not for oneself"),
        ([cast.corvin], "no Stress"),
        ([], "Pick"),
    ):
        with pytest.raises(Refusal, match=why):
            abilities.use_ability(cast.player, uid, allies=allies)
    assert character_state(cast.margot).rest == 10


def test_good_intentioned_banks_1_for_whoever_acts_on_it_and_nobody_else(cast):
    uid = cast.learn(cast.margot, "Good Intentioned")
    abilities.use_ability(cast.player, uid, "believed", [cast.corvin])
    assert character_state(cast.corvin).bank == ()
    abilities.use_ability(cast.player, uid, allies=[cast.corvin], words="The side door")
    assert [(each.amount, each.condition) for each in character_state(cast.corvin).bank] == [
        (1, "The side door")
    ]
    assert character_state(cast.margot).bank == ()


def test_altruist_gives_1_on_tests_and_1_armor_to_the_others(cast):
    hound = cast.foe()
    abilities.use_ability(
        cast.other_player, cast.learn(cast.corvin, "Altruist"), allies=[cast.margot]
    )
    assert state_of(cast.corvin_rolls(3)).roll.breakdown.total == 4
    assert harm_terms(cast.hit(hound, cast.margot, 3))[-1] == ("Shielded by Corvin", -1)
    assert (character_state(cast.corvin).armor, state_of(cast.roll(3)).roll.breakdown.total) == (
        2,
        3,
    )


@pytest.mark.parametrize("ending", ["at will", "the scene", "death"])
def test_altruist_ends_for_everyone_at_once(cast, ending):
    uid = cast.learn(cast.corvin, "Altruist")
    assert state_of(cast.corvin_rolls(3)).roll.breakdown.total == 3
    abilities.use_ability(cast.other_player, uid, allies=[cast.margot])
    key = character_state(cast.margot).statuses[0].key
    with pytest.raises(Refusal, match="Only the Dean"):
        abilities.end_status(cast.player, cast.margot, key)
    {
        "at will": lambda: abilities.end_status(cast.other_player, cast.corvin, key),
        "the scene": lambda: begin_scene(cast.dean),
        "death": lambda: roster.set_scholar_fate(cast.dean, cast.corvin, Scholar.Fate.DEAD),
    }[ending]()
    assert (states(cast.margot), character_state(cast.margot).armor) == ([], 2)


def test_philanthropist_clears_1_stress_if_there_is_any(cast):
    uid = cast.learn(cast.margot, "Philanthropist")
    cast.set(cast.margot, stress=1)
    abilities.use_ability(cast.player, uid, words="Her mother’s ring")
    assert character_state(cast.margot).stress == 0
    with pytest.raises(Refusal, match="no Stress"):
        abilities.use_ability(cast.player, uid)


def test_holy_wings_last_an_hour_and_show_on_the_sheet_and_the_dashboard(cast):
    abilities.use_ability(cast.player, cast.learn(cast.margot, "Holy Wings"))
    begin_scene(cast.dean)
    assert character_state(cast.margot).stress == 1
    assert "<b>Flying</b>" in client_for(cast.player).get(cast.url("play", cast.margot)).text
    assert "<b>Flying</b>" in client_for(cast.dean).get(cast.url("table")).text
    timekeeping.pass_hours(cast.dean, 1, [])
    assert states(cast.margot) == []


def test_comforting_meal_clears_2_and_banks_1_for_the_first_test_next_day(cast):
    cast.set(cast.margot, stress=3)
    cast.set(cast.corvin, stress=1)
    abilities.use_ability(
        cast.player, cast.learn(cast.margot, "Comforting Meal"), allies=[cast.corvin]
    )
    assert (character_state(cast.margot).stress, character_state(cast.corvin).stress) == (1, 0)
    totals = [state_of(cast.roll(3)).roll.breakdown.total]
    timekeeping.new_day(cast.dean)
    totals += [state_of(cast.roll(3)).roll.breakdown.total for _ in range(2)]
    timekeeping.new_day(cast.dean)
    assert (totals, character_state(cast.corvin).bank) == ([3, 4, 3], ())


def test_comforting_meal_needs_an_ally_and_is_once_a_night(cast):
    uid = cast.learn(cast.margot, "Comforting Meal")
    with pytest.raises(Refusal, match="Pick who"):
        abilities.use_ability(cast.player, uid)
    abilities.use_ability(cast.player, uid, allies=[cast.corvin])
    with pytest.raises(Refusal, match="just now"):
        abilities.use_ability(cast.player, uid, allies=[cast.corvin])
    timekeeping.new_day(cast.dean)
    abilities.use_ability(cast.player, uid, allies=[cast.corvin])
    assert states(cast.corvin) == ["Well fed"]
