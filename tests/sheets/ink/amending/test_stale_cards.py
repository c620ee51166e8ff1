"""A tap on a card, or in its Amend tray, acts on what its person saw."""

from dataclasses import replace

import pytest

from rules.engine.dice import ScriptedDice, TypedDice
from rules.engine.ink.rolls.spec import SpecialRoll
from sheets.ink.amending import actions as amending
from sheets.ink.fights import attacks
from sheets.ink.magic import actions as magic
from sheets.ink.party import Party
from sheets.ink.rolling.planning import choices_of
from tests.support.cast import character_state, client_for, owed, state_of


def amend(cast, card, *faces, **changes):
    choices = replace(choices_of(Party(cast.table), state_of(card)), **changes)
    amending.amend_test(cast.dean, card.uid, choices, ScriptedDice(*faces))


def tap(seat, seen, url, **data):
    return client_for(seat).post(url, data, headers={"Seen-Revision": str(seen)})


def test_amend_keeps_the_serendipity_that_was_spent_while_it_lay_open(cast):
    card, seen = cast.roll(3), cast.revision
    amending.spend_serendipity(cast.player, card.uid)
    assert tap(cast.dean, seen, cast.url("amend", card.uid), background="on").status_code == 200
    spec = state_of(card).spec
    assert (spec.serendipity, spec.background) == (True, "Old Money")
    assert character_state(cast.margot).serendipity == 3


def test_an_open_amend_tray_refreshes_with_both_peoples_ticks(cast):
    card, seen = cast.roll(3), cast.revision
    amending.spend_serendipity(cast.player, card.uid)
    tray = client_for(cast.dean).get(
        cast.url("amend", card.uid), {"background": "on"}, headers={"Seen-Revision": str(seen)}
    )
    assert 'name="serendipity" checked' in tray.text
    assert 'name="background" checked' in tray.text


def test_a_dean_who_saw_the_serendipity_can_give_it_back(cast):
    card = amending.spend_serendipity(cast.player, cast.roll(3).uid)
    tap(cast.dean, cast.revision, cast.url("amend", card.uid), background="on")
    assert character_state(cast.margot).serendipity == 4


def test_amend_keeps_a_token_spent_while_it_lay_open(cast):
    card, seen = cast.roll(3, special_roll=SpecialRoll.MULE, item="Rope"), cast.revision
    amending.spend_token(cast.player, card.uid)
    tap(cast.dean, seen, cast.url("amend", card.uid), item="Rope", price=20, ruling=1)
    assert (state_of(card).spec.ruling, character_state(cast.margot).token) == (1, 0)


@pytest.mark.parametrize("by_foe", [False, True])
def test_two_amendments_both_stand_unless_they_change_the_same_thing(cast, by_foe):
    card = cast.foe_attacks(cast.foe(), cast.margot, 9) if by_foe else cast.roll(9)
    seen, url = cast.revision, cast.url("amend", card.uid)
    amend(cast, card, ruling=2)
    assert tap(cast.dean, seen, url, ruling=-1).status_code == 422
    assert tap(cast.dean, seen, url, penalty=4).status_code == 200
    assert state_of(card).roll.breakdown.total == 9


def test_a_die_that_was_corrected_meanwhile_is_not_corrected_unseen(cast):
    card, seen = cast.roll(dice=TypedDice(3)), cast.revision
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [5])
    reply = tap(cast.player, seen, cast.url("correct", card.uid), die="d10-d10-1", faces=8)
    assert "had just been changed to 5" in reply.text
    assert state_of(card).verdict == "5, Failure"


@pytest.mark.parametrize("defends", [False, True])
def test_an_answer_to_an_attack_that_was_since_amended_is_refused(cast, defends):
    card, seen = cast.foe_attacks(cast.foe(), cast.margot, 9), cast.revision
    amend(cast, card, ruling=-2)
    url = cast.url("roll", cast.margot) if defends else cast.url("take_hit", card.uid, cast.margot)
    reply = tap(cast.player, seen, url, defends=card.uid)
    assert (reply.status_code, owed(card)) == (422, ["defense"])
    assert "Ink Hound attacks Margot: 7, Hit" in reply.text
    tap(cast.player, cast.revision, url, defends=card.uid)
    assert owed(card) == []


def test_another_targets_answer_does_not_make_a_tap_stale(cast):
    foe = cast.foe(defends=True)
    spell = magic.grant_spell(cast.dean, cast.corvin, "Inkfall", harms=True).uid
    card, seen = cast.corvin_rolls(8, spell=spell, targets=(foe, cast.margot)), cast.revision
    attacks.take_hit(cast.dean, card.uid, foe, ScriptedDice())
    assert tap(cast.player, seen, cast.url("take_hit", card.uid, cast.margot)).status_code == 200


def test_serendipity_is_not_spent_on_a_failure_that_help_has_since_saved(cast):
    card, seen = cast.roll(6), cast.revision
    cast.corvin_rolls(8, helps=card.uid)
    assert tap(cast.player, seen, cast.url("serendipity", card.uid)).status_code == 422
    assert character_state(cast.margot).serendipity == 4


def test_the_last_serendipity_is_not_spent_by_one_who_saw_more(cast):
    card, seen = cast.roll(6), cast.revision
    cast.set(cast.margot, serendipity=1)
    assert tap(cast.player, seen, cast.url("serendipity", card.uid)).status_code == 422


def test_a_price_that_was_since_amended_is_not_paid(cast):
    card, seen = cast.roll(8, special_roll=SpecialRoll.MULE, item="Rope", price=3), cast.revision
    amend(cast, card, price=90)
    assert tap(cast.player, seen, cast.url("answer", card.uid), answer="take").status_code == 422
    assert character_state(cast.margot).roaches == 100


def test_blood_clot_is_not_paid_for_harm_that_has_since_changed(cast):
    cast.learn(cast.corvin, "Blood Clot")
    card, seen = cast.hit(cast.foe(competence=4), cast.margot, 3), cast.revision
    key = cast.reactions(card)["Blood Clot"]
    amending.correct_face(cast.dean, card.uid, "damage-d4-1", [1])
    assert tap(cast.other_player, seen, cast.url("react", card.uid), key=key).status_code == 422
    assert character_state(cast.corvin).stress == 0
