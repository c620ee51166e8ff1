"""Conditions that the Dean gives, and what they do to tests."""

import pytest

from campaigns.story.scenes.cutting import begin_scene
from rules.engine.dice import ScriptedDice
from rules.engine.ink.character.status_effects import Expiry
from rules.engine.ink.rolls.spec import Tag
from rules.engine.refusal import Refusal
from sheets.ink.abilities.actions import end_status
from sheets.ink.conditions.actions import MAX_CONDITIONS, give_condition
from sheets.ink.fights import encounters
from sheets.ink.timekeeping import actions as timekeeping
from tests.support import dice
from tests.support.cast import character_state, client_for, state_of, states
from tests.support.forms import Form
from tests.support.setups.campaign_files import (
    assert_survives_export,
    exported,
    file_of,
    imported,
    records_in,
)
from tests.support.setups.story import newest_card, tap


def give(cast, name="Soaked", **terms):
    return give_condition(cast.dean, cast.margot, name, **terms)


def total(card):
    return state_of(card).roll.breakdown.total


def as_opened(cast, seat, address, **query):
    return Form(client_for(seat).get(address, query)).fields


def test_a_bonus_and_a_penalty_change_only_the_kinds_of_test_that_are_named(cast):
    give(cast, "Admired", bonus=2, tags=(Tag.SOCIAL,))
    give(cast, penalty=6, tags=(Tag.STEALTH,))
    assert total(cast.roll(5)) == 5
    assert total(cast.roll(5, 2, skill=cast.rhetoric)) == 9
    assert total(cast.roll(9, 3, tags=(Tag.STEALTH,))) == 6


def test_it_is_a_ticked_chip_in_the_tray_and_can_be_unticked(cast):
    tap(cast, cast.dean, "condition", cast.margot, name="Soaked", bonus=-1)
    address, player = cast.url("roll", cast.margot), client_for(cast.player)
    fields = as_opened(cast, cast.player, address)
    assert fields["powers"] == [character_state(cast.margot).statuses[0].key]
    for sent, expected in ((fields, 4), (fields | {"powers": []}, 5)):
        dice.load(5)
        player.post(address, sent)
        assert total(newest_card(cast)) == expected


def test_it_counts_in_a_secret_test(cast):
    give(cast, bonus=-1)
    address = cast.url("roll", cast.margot)
    dice.load(5)
    client_for(cast.dean).post(address, as_opened(cast, cast.dean, address) | {"secret": "on"})
    assert (newest_card(cast).sealed, total(newest_card(cast))) == (True, 4)


def test_an_amendment_keeps_the_conditions_of_the_roll_and_adds_no_later_one(cast):
    give(cast, bonus=-1)
    card = cast.roll(5)
    end_status(cast.dean, cast.margot, character_state(cast.margot).statuses[0].key)
    give(cast, "Blessed", bonus=20)
    address = cast.url("amend", card.uid)
    client_for(cast.dean).post(address, as_opened(cast, cast.dean, address) | {"ruling": 2})
    assert total(card) == 6


ENDINGS = {
    Expiry.SCENE: lambda cast: begin_scene(cast.dean),
    Expiry.HOURS: lambda cast: timekeeping.pass_hours(cast.dean, 1, ()),
    Expiry.DAY: lambda cast: timekeeping.new_day(cast.dean),
}


def test_each_ends_when_it_says_and_an_undo_brings_it_back(cast):
    for ends in (*ENDINGS, None):
        give(cast, str(ends), ends=ends)
    cast.foe()
    left = [*map(str, ENDINGS), "None"]
    encounters.end_encounter(cast.dean)
    cast.undo(newest_card(cast))
    assert states(cast.margot) == left
    encounters.end_encounter(cast.dean)
    give(cast, str(Expiry.SCENE), ends=Expiry.SCENE)
    for ends, end in ENDINGS.items():
        end(cast)
        left.remove(ends)
        assert states(cast.margot) == left


def test_only_the_dean_gives_or_ends_one(cast):
    with pytest.raises(Refusal, match="Only the Dean"):
        give_condition(cast.player, cast.margot, "Blessed", bonus=5)
    card = give(cast)
    with pytest.raises(Refusal, match="Only the Dean"):
        end_status(cast.player, cast.margot, character_state(cast.margot).statuses[0].key)
    cast.undo(card)
    assert states(cast.margot) == []


def test_one_of_the_same_name_is_replaced_even_at_the_limit(cast):
    for number in range(MAX_CONDITIONS):
        give(cast, f"Soaked {number}", bonus=-1)
    with pytest.raises(Refusal, match="more than 10"):
        give(cast, "One more")
    give(cast, "soaked 0", bonus=9)
    assert total(cast.roll(5)) == 5


def test_a_foe_in_the_fight_can_have_one_but_a_staged_foe_cannot(cast):
    foe = cast.foe()
    give_condition(cast.dean, foe, "Enraged", bonus=3, tags=(Tag.ATTACK,))
    assert total(cast.foe_attacks(foe, cast.margot, 5)) == 8
    staged = encounters.stage_encounter(cast.dean, "An ambush").uid
    (unseen,) = encounters.add_foes(cast.dean, "Rat", staged_in=staged)
    with pytest.raises(Refusal, match="no longer at the table"):
        give_condition(cast.dean, unseen.uid, "Enraged")


def test_conditions_come_back_from_a_file_unless_their_die_is_impossible(cast):
    give(cast, bonus=-1, penalty=4, tags=(Tag.SOCIAL,))
    cast.roll(dice=ScriptedDice(9, 2, 2), skill=cast.rhetoric)
    assert_survives_export(cast.dean)
    records = records_in(exported(cast.dean))
    (margot,) = (each for each in records if each.get("uid") == cast.margot)
    margot["states"][0]["condition"]["penalty"] = -4
    with pytest.raises(Refusal):
        imported(file_of(records))
