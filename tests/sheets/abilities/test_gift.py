import pytest

from rules.actions.table import set_switch
from rules.engine.refusal import Refusal
from sheets.actions import abilities, clocks, scholars, turns
from sheets.models import Scholar
from tests.cast import browser_of, standing, state_of, states, terms


def test_invested_strike_takes_2_off_the_attack_and_adds_2_after_armor(cast):
    cast.learn(cast.corvin, "Sunder", "Invested Strike")
    set_switch(cast.dean, "damage_floor", "none")
    card = cast.attack(cast.foe(armor=9), 9, powers=("Invested Strike",))
    assert state_of(card).roll.working.total == 7
    assert terms(card) == [("Competence", 2), ("Armor", -2), ("Invested Strike", 2), ("Sunder", 1)]


def test_invested_strike_waits_to_be_asked_and_is_only_for_an_attack(cast):
    cast.learn(cast.corvin, "Invested Strike")
    assert state_of(cast.attack(cast.foe(), 9)).claim.powers == ()
    assert state_of(cast.corvin_rolls(9, powers=("Invested Strike",))).claim.powers == ()


def test_vigilance_reminds_the_dean_who_may_still_declare_surprise(cast):
    cast.foe()
    dean, reminder = browser_of(cast.dean), "Margot cannot be Surprised"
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
    assert (standing(cast.margot).rest, standing(cast.corvin).stress) == (8, 0)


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
    assert standing(cast.margot).rest == 10


def test_good_intentioned_banks_1_for_whoever_acts_on_it_and_nobody_else(cast):
    uid = cast.learn(cast.margot, "Good Intentioned")
    abilities.use_ability(cast.player, uid, "believed", [cast.corvin])
    assert standing(cast.corvin).bank == ()
    abilities.use_ability(cast.player, uid, allies=[cast.corvin], words="The side door")
    assert [(each.amount, each.condition) for each in standing(cast.corvin).bank] == [
        (1, "The side door")
    ]
    assert standing(cast.margot).bank == ()


def test_altruist_gives_1_on_tests_and_1_armor_to_the_others(cast):
    hound = cast.foe()
    abilities.use_ability(
        cast.other_player, cast.learn(cast.corvin, "Altruist"), allies=[cast.margot]
    )
    assert state_of(cast.corvin_rolls(3)).roll.working.total == 4
    assert terms(cast.hit(hound, cast.margot, 3))[-1] == ("Shielded by Corvin", -1)
    assert (standing(cast.corvin).armor, state_of(cast.roll(3)).roll.working.total) == (2, 3)


@pytest.mark.parametrize("ending", ["at will", "the scene", "death"])
def test_altruist_ends_for_everyone_at_once(cast, ending):
    uid = cast.learn(cast.corvin, "Altruist")
    assert state_of(cast.corvin_rolls(3)).roll.working.total == 3
    abilities.use_ability(cast.other_player, uid, allies=[cast.margot])
    key = standing(cast.margot).states[0].key
    with pytest.raises(Refusal, match="Only the Dean"):
        abilities.end_state(cast.player, cast.margot, key)
    {
        "at will": lambda: abilities.end_state(cast.other_player, cast.corvin, key),
        "the scene": lambda: clocks.new_scene(cast.dean),
        "death": lambda: scholars.seal_fate(cast.dean, cast.corvin, Scholar.Fate.DEAD),
    }[ending]()
    assert (states(cast.margot), standing(cast.margot).armor) == ([], 2)


def test_philanthropist_clears_1_stress_if_there_is_any(cast):
    uid = cast.learn(cast.margot, "Philanthropist")
    cast.set(cast.margot, stress=1)
    abilities.use_ability(cast.player, uid, words="Her mother’s ring")
    assert standing(cast.margot).stress == 0
    with pytest.raises(Refusal, match="no Stress"):
        abilities.use_ability(cast.player, uid)


def test_holy_wings_last_an_hour_and_show_on_the_sheet_and_the_dashboard(cast):
    abilities.use_ability(cast.player, cast.learn(cast.margot, "Holy Wings"))
    clocks.new_scene(cast.dean)
    assert standing(cast.margot).stress == 1
    assert "<b>Flying</b>" in browser_of(cast.player).get(cast.url("play", cast.margot)).text
    assert "<b>Flying</b>" in browser_of(cast.dean).get(cast.url("table")).text
    clocks.pass_hours(cast.dean, 1, [])
    assert states(cast.margot) == []


def test_comforting_meal_clears_2_and_banks_1_for_the_first_test_next_day(cast):
    cast.set(cast.margot, stress=3)
    cast.set(cast.corvin, stress=1)
    abilities.use_ability(
        cast.player, cast.learn(cast.margot, "Comforting Meal"), allies=[cast.corvin]
    )
    assert (standing(cast.margot).stress, standing(cast.corvin).stress) == (1, 0)
    totals = [state_of(cast.roll(3)).roll.working.total]
    clocks.new_day(cast.dean)
    totals += [state_of(cast.roll(3)).roll.working.total for _ in range(2)]
    clocks.new_day(cast.dean)
    assert (totals, standing(cast.corvin).bank) == ([3, 4, 3], ())


def test_comforting_meal_needs_an_ally_and_is_once_a_night(cast):
    uid = cast.learn(cast.margot, "Comforting Meal")
    with pytest.raises(Refusal, match="Pick who"):
        abilities.use_ability(cast.player, uid)
    abilities.use_ability(cast.player, uid, allies=[cast.corvin])
    with pytest.raises(Refusal, match="just now"):
        abilities.use_ability(cast.player, uid, allies=[cast.corvin])
    clocks.new_day(cast.dean)
    abilities.use_ability(cast.player, uid, allies=[cast.corvin])
    assert states(cast.corvin) == ["Well fed"]
