"""G5, Gore: who can bear a sacrifice, and how they are asked."""

import pytest

from rules.engine.refusal import Refusal
from sheets.ink.magic import actions as magic
from sheets.ink.requests import actions as requests
from tests.support.cast import character_state, client_for, owed


@pytest.fixture
def healing(cast):
    cast.learn(cast.margot, "Sunder")
    return {
        "spell": magic.grant_spell(cast.dean, cast.margot, key="stet").uid,
        "targets": (cast.corvin,),
    }


def agree(cast, stress):
    card = requests.ask_for_sacrifice(cast.player, cast.margot, cast.corvin, stress)
    requests.grant_request(cast.other_player, card.uid, cast.corvin)
    return card


def test_g5_a_sacrifice_is_marked_before_the_healing_that_would_make_room(cast, healing):
    cast.set(cast.corvin, stress=10)
    card = cast.roll(8, **healing, sacrifice=3)
    assert "bears the" not in client_for(cast.other_player).get(cast.url("card", card.uid)).text
    with pytest.raises(Refusal, match="Corvin is Maxed"):
        magic.bear_sacrifice(cast.other_player, card.uid, cast.corvin)
    assert (character_state(cast.margot).stress, character_state(cast.corvin).stress) == (3, 5)


def test_g5_a_maxed_caster_can_ask_a_willing_target(cast, healing):
    cast.set(cast.margot, stress=10)
    cast.set(cast.corvin, stress=6)
    tray = client_for(cast.player).get(cast.url("roll", cast.margot), healing)
    assert "Ask Corvin to bear it" in tray.text
    with pytest.raises(Refusal, match="Margot is Maxed"):
        cast.roll(2, **healing, victim=cast.corvin, sacrifice=2)
    agree(cast, 2)
    assert character_state(cast.corvin).stress == 6
    cast.roll(2, **healing, victim=cast.corvin, sacrifice=2)
    assert (character_state(cast.margot).stress, character_state(cast.corvin).stress) == (10, 8)


def test_g5_consent_is_for_that_much_stress_and_the_next_test_only(cast, healing):
    consent = agree(cast, 2)
    with pytest.raises(Refusal, match="only 2 Stress"):
        cast.roll(2, **healing, victim=cast.corvin, sacrifice=3)
    cast.roll(2, **healing, victim=cast.corvin)
    with pytest.raises(Refusal, match="First undo"):
        cast.undo(consent)
    cast.roll(2, **healing, victim=cast.corvin)
    assert (character_state(cast.margot).stress, character_state(cast.corvin).stress) == (1, 1)


def test_g5_a_request_that_is_declined_or_overtaken_binds_nobody(cast, healing):
    declined = requests.ask_for_sacrifice(cast.player, cast.margot, cast.corvin, 1)
    requests.decline(cast.other_player, declined.uid, cast.corvin)
    overtaken = requests.ask_for_sacrifice(cast.player, cast.margot, cast.corvin, 1)
    cast.roll(2, **healing, victim=cast.corvin)
    assert (character_state(cast.corvin).stress, owed(overtaken)) == (0, [])


def test_g5_a_target_with_no_room_is_not_asked(cast, healing):
    cast.set(cast.corvin, stress=9)
    with pytest.raises(Refusal, match="too few free slots"):
        requests.ask_for_sacrifice(cast.player, cast.margot, cast.corvin, 2)
