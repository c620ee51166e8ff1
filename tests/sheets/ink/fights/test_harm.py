"""What a hit or a Deal does to its target, and what follows from it."""

from dataclasses import replace

import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.ink.rolls.spec import AdditionalEffect, SpecialRoll
from rules.engine.refusal import Refusal
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.fights import attacks, encounters, foes
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.party import Party
from sheets.ink.rolling.planning import choices_of
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import tracks
from sheets.models import Scholar
from tests.support.cast import (
    character_state,
    defend,
    harm_terms,
    master_blades,
    owed,
    state_of,
    states,
)


def test_f7_harm_goes_in_order_and_each_line_is_shown(cast):
    cast.learn(cast.margot, "Xenoth")
    cast.learn(cast.corvin, "Blood Clot")
    tracks.give_aegis(cast.dean, cast.margot)
    cast.set(cast.margot, stress=7)
    card = cast.hit(cast.foe(folk=False, competence=5, damage_dice=(6,)), cast.margot, 5)
    cast.react(card, "Blood Clot")
    assert harm_terms(card) == [
        *(("Competence", 5), ("Damage d6", 5), ("Armor", -2), ("Xenoth", -1), ("Aegis", -1)),
        *(("Blood Clot", -2), ("Does not fit", -1)),
    ]
    assert character_state(cast.margot).maxed


def test_f7_an_amendment_that_hits_rolls_damage_and_one_that_misses_takes_it_back(cast):
    master_blades(cast)
    hound = cast.foe()
    card = cast.attack(hound, 6)
    cast.roll(7, 3, helps=card.uid)
    assert character_state(hound).stress == 3
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [2])
    assert character_state(hound).stress == 0
    amending.spend_serendipity(cast.other_player, card.uid, ScriptedDice())
    assert character_state(hound).stress == 3


def test_f7_the_dean_can_move_an_attack_to_another_target(cast):
    hound, porter = cast.foe(), cast.foe("A porter")
    card = cast.attack(hound, 8)
    choices = choices_of(Party(cast.table), state_of(card))
    amending.amend_test(cast.dean, card.uid, replace(choices, targets=(porter,)), ScriptedDice())
    assert (character_state(hound).stress, character_state(porter).stress) == (0, 2)


@pytest.mark.parametrize(
    ("floor", "to_foe", "to_scholar"), [("scholars", 2, 0), ("none", 0, 0), ("everyone", 2, 1)]
)
def test_f8_the_floor(cast, floor, to_foe, to_scholar):
    set_switch(cast.dean, "damage_floor", floor)
    hound = cast.foe(competence=1, armor=4)
    cast.attack(hound, 7)
    cast.hit(hound, cast.margot, 1)
    assert (character_state(hound).stress, character_state(cast.margot).stress) == (
        to_foe,
        to_scholar,
    )


def test_a_changed_switch_leaves_a_past_blow_alone(cast):
    hound = cast.foe(armor=4)
    card = cast.attack(hound, 9, 3, skill=cast.duelling)
    set_switch(cast.dean, "damage_floor", "none")
    amending.choose_effect(cast.other_player, card.uid, AdditionalEffect.AEGIS)
    assert character_state(hound).stress == 2


def test_s2_a_strike_lands_on_the_next_attack_and_the_dean_says_what_it_means(cast):
    hound = cast.foe()
    cast.set(cast.margot, stress=9)
    assert owed(cast.hit(hound, cast.margot, 3)) == []
    assert owed(deal.deal_stress(cast.dean, cast.margot, 2)) == []
    card = cast.hit(hound, cast.margot, 3)
    assert (owed(card), Scholar.objects.get(uid=cast.margot).fate) == (["fate"], "")
    with pytest.raises(Refusal, match="Only the Dean"):
        attacks.say_fate(cast.player, card.uid, cast.margot, "Spared")
    attacks.say_fate(cast.dean, card.uid, cast.margot, "Out of the fight")
    assert (owed(card), states(cast.margot)) == ([], ["Out of the fight"])
    encounters.end_encounter(cast.dean)
    assert states(cast.margot) == []


def test_s2_an_attack_that_leaves_nothing_lands_no_strike(cast):
    cast.set(cast.margot, stress=10)
    tracks.give_aegis(cast.dean, cast.margot)
    assert owed(cast.hit(cast.foe(), cast.margot, 1)) == []
    assert character_state(cast.margot).aegis == 0


def test_s2_a_strike_lands_on_overflow_if_the_dean_says_so(cast):
    set_switch(cast.dean, "strike_lands", "overflow")
    hound = cast.foe(max_stress=2)
    assert owed(cast.attack(hound, 7)) == []
    cast.set(cast.margot, stress=9)
    card = cast.hit(hound, cast.margot, 2)
    assert owed(card) == ["fate"]
    roster.set_scholar_fate(cast.dean, cast.margot, Scholar.Fate.DEAD)
    assert owed(card) == []


def test_b7_each_foe_has_its_own_tally_which_ends_with_the_encounter(cast):
    hound, porter = cast.foe(), cast.foe("A porter")
    assert owed(cast.hit(hound, cast.margot, 3)) == owed(cast.hit(porter, cast.margot, 2)) == []
    card = deal.deal_stress(cast.dean, cast.margot, 2, "ink hound")
    assert owed(card) == ["resist"]
    assert owed(cast.hit(hound, cast.margot, 1)) == []

    encounters.end_encounter(cast.dean)
    assert character_state(cast.margot).tally == ()
    resist = state_of(cast.roll(4, ask=card.uid))
    assert (resist.spec.special_roll, resist.purpose) == (
        SpecialRoll.RESIST_FLAW,
        "Resist (Flaw), after Ink Hound",
    )
    assert owed(card) == []


def test_b4_a_hit_stains_even_when_armor_takes_all_the_stress(cast):
    cast.hit(cast.foe(competence=1, ink_stain=2), cast.margot, 1)
    assert (character_state(cast.margot).stress, character_state(cast.margot).ink_stain) == (0, 2)


def test_a_deal_harms_several_at_once_with_no_armor_or_defense(cast):
    hound = cast.foe()
    card = deal.deal_stress(cast.dean, cast.margot, 5, "A trap", also=[cast.corvin, hound])
    assert [character_state(uid).stress for uid in (cast.margot, cast.corvin, hound)] == [5, 5, 5]
    assert owed(card) == ["resist", "resist"]
    attacks.waive_resist(cast.dean, card.uid, cast.corvin)
    assert owed(card) == ["resist"]
    cast.undo(card)
    assert ([character_state(uid).stress for uid in (cast.margot, hound)], owed(card)) == (
        [0, 0],
        [],
    )


def test_f7_harm_is_worked_out_again_from_how_its_target_stood_then(cast):
    cast.learn(cast.corvin, "Blood Clot")
    cast.set(cast.margot, stress=8)
    card = cast.hit(cast.foe(competence=5), cast.margot, 3)
    deal.clear_stress(cast.dean, cast.margot, 2)
    tracks.give_aegis(cast.dean, cast.margot)
    cast.react(card, "Blood Clot")
    assert (character_state(cast.margot).stress, character_state(cast.margot).aegis) == (8, 1)


@pytest.mark.parametrize(("source", "named"), [("A ward", "A ward"), ("", "Dealt")])
def test_a_deals_working_names_its_source(cast, source, named):
    assert harm_terms(deal.deal_stress(cast.dean, cast.margot, 2, source)) == [(named, 2)]


def test_b7_easing_a_blow_leaves_what_is_still_marked_on_the_tally(cast):
    cast.learn(cast.corvin, "Blood Clot")
    card = cast.hit(cast.foe(competence=3), cast.margot, 3)
    cast.react(card, "Blood Clot")
    margot = character_state(cast.margot)
    assert (margot.stress, [each.amount for each in margot.tally]) == (2, [2])


def test_b7_easing_a_blow_after_the_encounter_keeps_its_resist_and_starts_no_tally(cast):
    cast.learn(cast.corvin, "Blood Clot")
    hound = cast.foe(competence=3)
    cast.hit(hound, cast.margot, 3)
    card = cast.hit(hound, cast.margot, 3)
    encounters.end_encounter(cast.dean)
    cast.react(card, "Blood Clot")
    assert (
        owed(card),
        character_state(cast.margot).stress,
        character_state(cast.margot).tally,
    ) == (["resist"], 6, ())


def test_s2_a_fate_goes_when_its_strike_no_longer_lands(cast):
    cast.learn(cast.corvin, "Blood Clot")
    cast.set(cast.margot, stress=10)
    card = cast.hit(cast.foe(), cast.margot, 2)
    attacks.say_fate(cast.dean, card.uid, cast.margot, "Out of the fight")
    cast.react(card, "Blood Clot")
    assert states(cast.margot) == []


def test_s2_taking_a_foe_out_answers_the_strike_that_landed(cast):
    hound = cast.foe(max_stress=1)
    cast.attack(hound, 7)
    card = cast.attack(hound, 7)
    foes.take_out(cast.dean, hound, "Dead")
    assert (owed(card), states(hound)) == ([], ["Dead"])


def test_h4_the_curse_from_winning_a_defense_outright_is_marked_in_full(cast):
    cast.set(cast.margot, stress=4, serendipity=1)
    attack = cast.foe_attacks(cast.foe(competence=5), cast.margot, 9)
    amending.spend_serendipity(cast.player, defend(cast, attack, 1, 3).uid)
    assert character_state(cast.margot).stress == 9


def test_h4_passing_soulbound_with_the_last_serendipity_lands_no_strike(cast):
    cast.learn(cast.margot, "Soulbound")
    cast.set(cast.margot, stress=7, serendipity=1)
    card = cast.hit(cast.foe(), cast.margot, 3, 9)
    cast.react(card, "Soulbound")
    assert (owed(card), character_state(cast.margot).stress) == ([], 10)
