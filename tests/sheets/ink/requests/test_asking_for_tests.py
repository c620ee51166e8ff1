import pytest

from rules.engine.dice import TypedDice
from rules.engine.ink.rolls.spec import Tag
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Offer
from sheets.ink.requests import actions as requests
from sheets.ink.sheet import actions as sheet
from tests.support import dice
from tests.support.cast import client_for, state_of
from tests.support.forms import Form
from tests.support.setups.campaign_files import assert_survives_export
from tests.support.setups.story import newest_card, page, tap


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


def roll_as_asked(cast, asked, *faces, **fields):
    dice.load(*faces)
    return tap(cast, cast.player, "roll", cast.margot, ask=asked.uid, as_asked="on", **fields)


def test_an_ask_by_kind_suggests_each_scholars_best_skill_of_that_kind(cast):
    charm = sheet.add_skill(cast.dean, cast.margot, "Charm", 8, (Tag.SOCIAL,)).uid
    sheet.add_skill(cast.dean, cast.margot, "Creeping", 12, (Tag.STEALTH,))
    asked = requests.ask_for_test(cast.dean, tags=(Tag.SOCIAL,))
    for uid, best in ((cast.margot, charm), (cast.corvin, "")):
        tray = client_for(cast.dean).get(cast.url("roll", uid), {"ask": asked.uid}).text
        assert f'name="skill" value="{best}" checked' in tray


def test_one_tap_rolls_the_skill_the_flaw_and_the_penalty_that_were_asked_for(cast):
    tap(cast, cast.dean, "ask", tags="Social", penalty=6, flaws=cast.pride, purpose="Beg")
    asked = newest_card(cast)
    assert "as_asked" in page(cast, cast.player)
    assert "Rhetoric d4 · a d6 Penalty" in page(cast, cast.player)
    assert "as_asked" not in page(cast, cast.other_player)
    roll_as_asked(cast, asked, 9)
    rolled = newest_card(cast)
    spec = state_of(rolled).spec
    assert (spec.skill.key, spec.penalties) == (cast.rhetoric, (6,))
    assert ([each.key for each in spec.flaws], owing()) == ([cast.pride], {cast.corvin})
    roll_as_asked(cast, asked, 9)
    assert newest_card(cast) == rolled
    tap(cast, cast.other_player, "roll", cast.corvin, ask=asked.uid, as_asked="on")
    assert (state_of(newest_card(cast)).spec.flaws, owing()) == ((), set())
    assert_survives_export(cast.dean)


def test_an_ask_that_names_no_kind_or_skill_opens_the_tray(cast):
    requests.ask_for_test(cast.dean, purpose="Hold the door")
    shown = page(cast, cast.player)
    assert ("Roll it" in shown, "as_asked" in shown) == (True, False)


def test_one_tap_gives_the_keypad_to_whoever_last_typed_their_dice(cast):
    cast.roll(dice=TypedDice(5))
    asked = requests.ask_for_test(cast.dean, [cast.margot], tags=(Tag.STEALTH,))
    keypad = Form(roll_as_asked(cast, asked)).fields
    assert owing() == {cast.margot}
    tap(cast, cast.player, "roll", cast.margot, **keypad | {"faces": 8})
    assert (state_of(newest_card(cast)).verdict, owing()) == ("8, Success", set())


def test_a_flaw_of_someone_who_is_not_asked_is_refused(cast):
    with pytest.raises(Refusal, match="nobody who is asked"):
        requests.ask_for_test(cast.dean, [cast.corvin], flaw_uids=[cast.pride])
