"""What each Seat is told under Waiting, and when it goes."""

import re

import pytest

from campaigns.models import Scene
from campaigns.story.scenes.cutting import begin_scene, end_scene
from rules.log.history import history_of
from sheets.ink.deal import actions as deal
from sheets.ink.debts import actions as debts
from sheets.ink.requests import actions as requests
from sheets.ink.roster import actions as roster
from sheets.ink.tokens import actions as tokens
from sheets.models import Debt, Scholar
from tests.support.cast import client_for, owed, state_of


def waiting(cast, seat, scholar=None):
    page = client_for(seat).get(cast.url("play", scholar) if scholar else cast.url("table")).text
    return re.search(r'<section id="waiting".*?</section>', page, re.DOTALL)[0]


@pytest.mark.parametrize("who_moves_on", ["roll", "corvin_rolls"])
def test_blood_clots_holder_is_told_of_harm_until_either_makes_a_test(cast, who_moves_on):
    cast.learn(cast.corvin, "Blood Clot")
    deal.deal_stress(cast.dean, cast.margot, 3)
    cast.foe_attacks(cast.foe(), cast.corvin, 3)
    assert "Up to 2 less for Margot" in waiting(cast, cast.other_player, cast.corvin)
    assert "Blood Clot" not in waiting(cast, cast.player, cast.margot) + waiting(cast, cast.dean)
    getattr(cast, who_moves_on)(3)
    assert "Blood Clot" not in waiting(cast, cast.other_player, cast.corvin)


def test_an_attacker_is_told_what_their_hit_offers(cast):
    cast.learn(cast.corvin, "Crippling Blow", "Cursed Strike")
    cast.attack(cast.foe(), 8)
    assert "Crippling Blow, Cursed Strike?" in waiting(cast, cast.other_player, cast.corvin)


def test_k2_a_token_spent_on_a_clue_waits_for_the_dean(cast):
    card = tokens.pay_dean(cast.player, cast.margot, "a clue", "Who rang the bell?")
    assert "Who rang the bell?" in waiting(cast, cast.dean)
    assert "bell" not in waiting(cast, cast.player, cast.margot)
    requests.answer_as_dean(cast.dean, card.uid)
    assert "bell" not in waiting(cast, cast.dean)


@pytest.mark.parametrize(("put_off", "call"), [(False, "due"), (True, "")])
def test_d2_the_dean_answers_for_a_debtor_who_is_not_a_scholar(cast, put_off, call):
    debt = debts.record_debt(cast.player, cast.margot, "The Bursar", "", owes=False)
    card = debts.call_in_debt(cast.player, debt.uid, "The ledgers")
    assert "Margot calls in The Bursar’s Debt" in waiting(cast, cast.dean)
    requests.answer_as_dean(cast.dean, card.uid, put_off=put_off)
    assert (owed(card), Debt.objects.get().call) == ([], call)


@pytest.mark.parametrize("debtor", ["Corvin", "The Bursar"])
@pytest.mark.parametrize("dies", [True, False])
def test_d1_a_call_ends_with_its_creditor_or_its_debt(cast, debtor, dies):
    debt = debts.record_debt(cast.player, cast.margot, debtor, "", owes=False)
    card = debts.call_in_debt(cast.player, debt.uid)
    if dies:
        roster.set_scholar_fate(cast.dean, cast.margot, Scholar.Fate.DEAD)
    else:
        debts.clear_debt(cast.player, debt.uid)
    assert owed(card) == []
    assert not Debt.objects.filter(removed=False).exclude(call="")


@pytest.mark.parametrize(
    ("fate", "said"), [(Scholar.Fate.DEAD, "Dead"), (Scholar.Fate.RETIRED, "Left undecided")]
)
def test_s2_a_strike_that_lands_records_what_became_of_the_scholar(cast, fate, said):
    cast.set(cast.margot, stress=10)
    card = cast.hit(cast.foe(), cast.margot, 3)
    roster.set_scholar_fate(cast.dean, cast.margot, fate)
    assert f"The strike lands on Margot, {said}" in state_of(card).headline
    assert state_of(card).owed_offers == ()


def test_s2_a_strike_on_a_foe_stops_waiting_when_the_fight_ends(cast):
    foe = cast.foe(max_stress=1)
    cast.attack(foe, 8)
    card = cast.attack(foe, 8)
    begin_scene(cast.dean)
    assert "Left undecided" not in state_of(card).headline
    end_scene(cast.dean, Scene.objects.get(stage=Scene.Stage.PAUSED).uid, with_fight=True)
    assert "Left undecided" in state_of(card).headline


def test_a_numbers_history_names_where_the_harm_came_from(cast):
    deal.deal_stress(cast.dean, cast.margot, 2, "A ward")
    cast.hit(cast.foe(), cast.margot, 3)
    changes = history_of(Scholar.objects.get(uid=cast.margot), "stress")
    assert [each.entry.summary for each in changes] == [
        "Margot takes the hit from Ink Hound",
        "The Dean deals Margot 2 Stress (A ward)",
    ]
