"""Those that are all story: a button on the sheet logs a use, and nothing moves."""

from collections import Counter

import pytest

from campaigns.autosave import actions as autosave
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.magic.spells import Family
from rules.engine.refusal import Refusal
from sheets.ink.abilities import actions as abilities
from tests.support.cast import character_state, client_for


def check_noted(cast, name):
    uid = cast.learn(cast.margot, name)
    before = character_state(cast.margot)
    assert (
        cast.url("ability", uid) in client_for(cast.player).get(cast.url("play", cast.margot)).text
    )
    card = abilities.use_ability(cast.player, uid, words="In the cloister")
    assert (card.state["title"], card.state["details"]) == (
        f"Margot uses {name}",
        ["In the cloister"],
    )
    assert character_state(cast.margot) == before
    with pytest.raises(Refusal, match="do not play"):
        abilities.use_ability(cast.other_player, uid)
    return uid


def test_replicator_is_noted(cast):
    check_noted(cast, "Replicator")


def test_incorporeal_is_noted(cast):
    check_noted(cast, "Incorporeal")


def test_voice_artist_is_noted(cast):
    check_noted(cast, "Voice Artist")


def test_animal_speaker_is_noted(cast):
    check_noted(cast, "Animal Speaker")


def test_wake_is_noted(cast):
    check_noted(cast, "Wake")


def test_regenerate_is_noted(cast):
    check_noted(cast, "Regenerate")


def test_shapeshifter_is_noted_and_the_sheet_records_the_animal(cast):
    autosave.save_text(cast.player, check_noted(cast, "Shapeshifter"), "note", "A jackdaw", seen="")
    assert "A jackdaw" in client_for(cast.player).get(cast.url("play", cast.margot)).text


def test_there_are_four_affinities_and_ten_features_in_each_family():
    families = Counter(each.family for each in ABILITIES.values())
    assert families == {Family.AFFINITY: 4, "Glam": 10, "Gore": 10, "Gift": 10}
