"""G3: a Misspell that deals something gives the Dean that button."""

import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.misspells import Toll, toll_in
from rules.packs import starter
from rules.recording import AlreadyDone
from sheets.actions import amending, spells
from tests.cast import browser_of, owed, standing


def misspelt(cast, words):
    card = cast.roll(8, spell=spells.grant(cast.dean, cast.margot, "A Spell").uid)
    return spells.misspell(cast.dean, card.uid, ScriptedDice(), words)


@pytest.mark.parametrize(
    ("words", "toll"),
    [
        ("The Dean deals you 1 Ink Stain.", Toll(ink_stain=1)),
        ("Mark two Stress and a BLOOD stain", Toll(stress=2, blood_stain=1)),
        ("You take 3 eldritch Stress. It deals 2 Ink Stains!", Toll(3, 0, 2, eldritch=True)),
        ("Gain 1 Ink Stain and clear 2 Stress.", Toll(ink_stain=1)),
        ("Clear 1 Stress.", None),
        ("It takes an hour. 2 Stress would be kinder.", None),
        ("The Dean deals 0 Stress.", None),
    ],
)
def test_what_a_misspell_deals_is_read_from_its_words(words, toll):
    assert toll_in(words) == toll


def test_just_three_of_the_starter_misspells_deal_something():
    tolls = {each.name: str(toll) for each in starter().misspells if (toll := toll_in(each.text))}
    assert tolls == {
        "Black Nosebleed": "1 Ink Stain",
        "Family Likeness": "1 Blood Stain",
        "Glimpse": "1 Stress",
    }


def test_g3_the_dean_deals_it_with_one_tap_and_only_once(cast):
    card = misspelt(cast, "Black Nosebleed")
    assert "Deal 1 Ink Stain" in browser_of(cast.dean).get(cast.url("table")).text
    assert "Deal 1" not in browser_of(cast.player).get(cast.url("card", card.uid)).text
    spells.deal_misspell(cast.dean, card.uid)
    with pytest.raises(AlreadyDone):
        spells.deal_misspell(cast.dean, card.uid)
    assert (standing(cast.margot).ink_stain, owed(card)) == (1, [])
    assert "The Dean deals Margot 1 Ink Stain" in browser_of(cast.dean).get(cast.url("table")).text
    cast.undo(card)
    assert standing(cast.margot).ink_stain == 0


def test_g3_the_dean_can_let_it_go(cast):
    card = misspelt(cast, "Glimpse")
    spells.deal_misspell(cast.dean, card.uid, waive=True)
    assert (standing(cast.margot).stress, owed(card)) == (0, [])


def test_g3_its_stress_is_harm_that_an_ally_can_ease(cast):
    cast.learn(cast.corvin, "Blood Clot")
    spells.deal_misspell(cast.dean, misspelt(cast, "Glimpse").uid)
    assert standing(cast.margot).stress == 1
    assert "Blood Clot?" in browser_of(cast.other_player).get(cast.url("play", cast.corvin)).text


def test_g3_a_casting_that_no_longer_misspells_takes_it_back(cast):
    cast.set(cast.margot, stress=3, serendipity=1)
    card = misspelt(cast, "The Dean deals 4 Stress and 1 Blood Stain.")
    spells.deal_misspell(cast.dean, card.uid)
    amending.spend_serendipity(cast.player, card.uid)
    now = standing(cast.margot)
    assert (now.stress, now.blood_stain) == (8, 0)
