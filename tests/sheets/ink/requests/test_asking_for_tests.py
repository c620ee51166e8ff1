import pytest

from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Offer
from sheets.ink.requests import actions as requests
from tests.support.cast import client_for, state_of


def owing():
    return set(Offer.objects.filter(removed=False).values_list("subject", flat=True))


def test_p1_the_deans_penalty_comes_with_a_prepared_test(cast):
    asked = requests.ask_for_test(cast.dean, purpose="Hold the door", penalty=6)
    assert owing() == {cast.margot, cast.corvin}
    test = state_of(cast.roll(9, 3, ask=asked.uid))
    assert (test.verdict, test.purpose, owing()) == ("6, Failure", "Hold the door", {cast.corvin})


def test_a_prepared_test_is_answered_once(cast):
    asked = requests.ask_for_test(cast.dean, [cast.margot])
    first = cast.roll(4, seat=cast.dean, ask=asked.uid)
    with pytest.raises(AlreadyDone) as late:
        cast.roll(9, ask=asked.uid)
    assert late.value.card == first


def test_a_passed_test_is_no_longer_owed(cast):
    asked = requests.ask_for_test(cast.dean, [cast.margot])
    requests.decline(cast.player, asked.uid, cast.margot)
    with pytest.raises(Refusal, match="no longer owes"):
        cast.roll(9, ask=asked.uid)


def test_the_tray_opens_with_the_skill_that_was_asked_for(cast):
    asked = requests.ask_for_test(cast.dean, skill="rhetoric", penalty=4)
    tray = client_for(cast.player).get(cast.url("roll", cast.margot), {"ask": asked.uid}).text
    assert f'value="{cast.rhetoric}" checked' in tray
    assert "<b>61%</b> Failure" in tray


def test_the_asks_card_gathers_the_results_and_the_dean_can_close_it(cast):
    asked = requests.ask_for_test(cast.dean)
    cast.roll(8, ask=asked.uid)
    card = client_for(cast.dean).get(cast.url("card", asked.uid)).text
    assert ("8, Success" in card, "still to roll" in card) == (True, True)
    requests.close_ask(cast.dean, asked.uid)
    assert owing() == set()
