"""G3: a Misspell that deals something gives the Dean that button."""

import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.ink.magic.misspells import MisspellHarm, parse_misspell_harm
from rules.log.recording import AlreadyDone
from rules.packs.ink.loading import starter
from sheets.ink.amending import actions as amending
from sheets.ink.magic import actions as magic
from tests.support.cast import character_state, client_for, owed


def misspelt(cast, words):
    card = cast.roll(8, spell=magic.grant_spell(cast.dean, cast.margot, "A Spell").uid)
    return magic.misspell(cast.dean, card.uid, ScriptedDice(), words)


@pytest.mark.parametrize(
    ("words", "misspell_harm"),
    [
        ("The Dean deals you 1 Ink Stain.", MisspellHarm(ink_stain=1)),
        ("Mark two Stress and a BLOOD stain", MisspellHarm(stress=2, blood_stain=1)),
        (
            "You take 3 eldritch Stress. It deals 2 Ink Stains!",
            MisspellHarm(3, 0, 2, eldritch=True),
        ),
        ("Gain 1 Ink Stain and clear 2 Stress.", MisspellHarm(ink_stain=1)),
        ("Clear 1 Stress.", None),
        ("It takes an hour. 2 Stress would be kinder.", None),
        ("The Dean deals 0 Stress.", None),
    ],
)
def test_what_a_misspell_deals_is_read_from_its_words(words, misspell_harm):
    assert parse_misspell_harm(words) == misspell_harm


def test_just_three_of_the_starter_misspells_deal_something():
    tolls = {
        each.name: str(misspell_harm)
        for each in starter().misspells
        if (misspell_harm := parse_misspell_harm(each.text))
    }
    assert tolls == {
        "Black Nosebleed": "1 Ink Stain",
        "Family Likeness": "1 Blood Stain",
        "Glimpse": "1 Stress",
    }


def test_g3_the_dean_deals_it_with_one_tap_and_only_once(cast):
    card = misspelt(cast, "Black Nosebleed")
    assert "Deal 1 Ink Stain" in client_for(cast.dean).get(cast.url("table")).text
    assert "Deal 1" not in client_for(cast.player).get(cast.url("card", card.uid)).text
    magic.deal_misspell(cast.dean, card.uid)
    with pytest.raises(AlreadyDone):
        magic.deal_misspell(cast.dean, card.uid)
    assert (character_state(cast.margot).ink_stain, owed(card)) == (1, [])
    assert "The Dean deals Margot 1 Ink Stain" in client_for(cast.dean).get(cast.url("table")).text
    cast.undo(card)
    assert character_state(cast.margot).ink_stain == 0


def test_g3_the_dean_can_let_it_go(cast):
    card = misspelt(cast, "Glimpse")
    magic.deal_misspell(cast.dean, card.uid, waive=True)
    assert (character_state(cast.margot).stress, owed(card)) == (0, [])


def test_g3_its_stress_is_harm_that_an_ally_can_ease(cast):
    cast.learn(cast.corvin, "Blood Clot")
    magic.deal_misspell(cast.dean, misspelt(cast, "Glimpse").uid)
    assert character_state(cast.margot).stress == 1
    assert "Blood Clot?" in client_for(cast.other_player).get(cast.url("play", cast.corvin)).text


def test_g3_a_casting_that_no_longer_misspells_takes_it_back(cast):
    cast.set(cast.margot, stress=3, serendipity=1)
    card = misspelt(cast, "The Dean deals 4 Stress and 1 Blood Stain.")
    magic.deal_misspell(cast.dean, card.uid)
    amending.spend_serendipity(cast.player, card.uid)
    now = character_state(cast.margot)
    assert (now.stress, now.blood_stain) == (8, 0)
