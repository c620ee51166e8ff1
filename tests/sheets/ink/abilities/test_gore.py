import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.ink.rolls.spec import AdditionalEffect, SpecialRoll, Tag
from rules.engine.refusal import Refusal
from sheets.ink.abilities import actions as abilities
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.fights import attacks, encounters, foes, turns
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.sheet import tracks
from sheets.ink.timekeeping import actions as timekeeping
from tests.support.cast import character_state, harm_terms, owed, state_of, states


def test_sunder_makes_a_foe_mark_1_more(cast):
    cast.learn(cast.corvin, "Sunder")
    assert harm_terms(cast.attack(cast.foe(armor=0), 7)) == [("Competence", 2), ("Sunder", 1)]


def test_sunder_needs_a_foe_who_marks_something_and_can_be_unticked(cast):
    cast.learn(cast.corvin, "Sunder")
    hound = cast.foe()
    cast.attack(hound, 7, off=("Sunder",))
    attacks.take_hit(cast.player, cast.attack(cast.margot, 7).uid, cast.margot, ScriptedDice())
    set_switch(cast.dean, "damage_floor", "none")
    cast.attack(hound, 7)
    assert (character_state(hound).stress, character_state(cast.margot).stress) == (2, 2)


def test_blood_clot_takes_competence_off_an_allys_harm_for_1_stress(cast):
    cast.learn(cast.corvin, "Blood Clot")
    cast.set(cast.corvin, competence=3)
    card = deal.deal_stress(cast.dean, cast.margot, 5, "A ward")
    assert owed(card) == ["resist"]
    cast.react(card, "Blood Clot", seat=cast.other_player)
    assert (
        character_state(cast.margot).stress,
        character_state(cast.corvin).stress,
        owed(card),
    ) == (2, 1, [])
    assert cast.reactions(card) == {}


def test_blood_clot_can_stop_a_strike_from_landing(cast):
    cast.learn(cast.corvin, "Blood Clot")
    cast.set(cast.margot, stress=10)
    card = cast.hit(cast.foe(), cast.margot, 2)
    cast.react(card, "Blood Clot")
    assert owed(card) == []


def test_blood_clot_is_never_for_oneself_a_foe_a_cost_or_the_maxed(cast):
    cast.learn(cast.corvin, "Blood Clot")
    assert cast.reactions(deal.deal_stress(cast.dean, cast.corvin, 2)) == {}
    assert cast.reactions(deal.deal_stress(cast.dean, cast.foe(), 2)) == {}
    assert cast.reactions(cast.roll(3, 2, push=True)) == {}
    cast.set(cast.corvin, stress=10)
    assert cast.reactions(deal.deal_stress(cast.dean, cast.margot, 2)) == {}


def test_blood_clot_lapses_at_the_targets_next_test_or_harm(cast):
    cast.learn(cast.corvin, "Blood Clot")
    attack = cast.foe_attacks(cast.foe(), cast.margot, 8)
    cast.roll(2, 3, defends=attack.uid)
    assert list(cast.reactions(attack, cast.other_player)) == ["Blood Clot"]
    ward = deal.deal_stress(cast.dean, cast.margot, 1)
    assert (
        cast.reactions(attack, cast.other_player),
        len(cast.reactions(ward, cast.other_player)),
    ) == ({}, 1)
    cast.roll(3)
    with pytest.raises(Refusal, match="no longer on offer"):
        abilities.react(
            cast.other_player, ward.uid, cast.reactions(ward)["Blood Clot"], ScriptedDice()
        )


def test_blood_clot_is_refunded_if_the_hit_is_taken_back(cast):
    cast.learn(cast.corvin, "Blood Clot")
    card = cast.hit(cast.foe(), cast.margot, 3)
    cast.react(card, "Blood Clot")
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [2])
    assert (character_state(cast.margot).stress, character_state(cast.corvin).stress) == (0, 0)


def test_cursed_strike_holds_the_stress_until_time_passes(cast):
    cast.learn(cast.corvin, "Cursed Strike")
    cast.set(cast.margot, stress=3)
    card = cast.attack(cast.margot, 7)
    attacks.take_hit(cast.player, card.uid, cast.margot, ScriptedDice())
    cast.react(card, "Cursed Strike", seat=cast.other_player)
    deal.clear_stress(cast.dean, cast.margot, 9)
    assert (character_state(cast.margot).stress, states(cast.margot)) == (2, ["Cursed Stress"])
    with pytest.raises(Refusal, match="cursed"):
        tracks.set_track(cast.player, cast.margot, "stress", 0)
    timekeeping.pass_hours(cast.dean, 1, [])
    assert states(cast.margot) == []


def test_cursed_strike_is_once_an_encounter_and_needs_a_hit(cast):
    cast.learn(cast.corvin, "Cursed Strike")
    hound = cast.foe()
    assert cast.reactions(cast.attack(hound, 2)) == {}
    cast.react(cast.attack(hound, 7), "Cursed Strike")
    assert cast.reactions(cast.attack(hound, 7)) == {}
    encounters.end_encounter(cast.dean)
    assert (states(hound), list(cast.reactions(cast.attack(cast.foe(), 7)))) == (
        [],
        ["Cursed Strike"],
    )


def test_vampiric_clears_what_was_really_marked_for_2_rest(cast):
    cast.learn(cast.corvin, "Vampiric")
    cast.set(cast.corvin, stress=4, competence=5)
    hound = cast.foe(max_stress=3)
    card = cast.attack(hound, 10, 1)
    amending.choose_effect(cast.other_player, card.uid, AdditionalEffect.SYCOPHANT)
    cast.react(card, "Vampiric", seat=cast.other_player)
    assert (
        character_state(cast.corvin).stress,
        character_state(cast.corvin).rest,
        cast.reactions(card),
    ) == (0, 8, {})


def test_vampiric_follows_an_amended_blow(cast):
    cast.learn(cast.corvin, "Vampiric")
    set_switch(cast.dean, "damage_floor", "none")
    cast.set(cast.corvin, stress=4, competence=3)
    card = cast.attack(cast.foe(), 10, 1)
    cast.react(card, "Vampiric")
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [8])
    assert (character_state(cast.corvin).stress, character_state(cast.corvin).rest) == (3, 8)


def test_vampiric_needs_stress_marked_stress_to_clear_rest_and_no_test_since(cast):
    cast.learn(cast.corvin, "Vampiric")
    hound = cast.foe()
    assert cast.reactions(cast.attack(hound, 7)) == {}
    cast.set(cast.corvin, stress=3)
    card = cast.attack(hound, 7)
    cast.corvin_rolls(3)
    assert (cast.reactions(card, cast.other_player), len(cast.reactions(card))) == ({}, 1)
    foes.set_foe_track(cast.dean, hound, "stress", 10)
    assert cast.reactions(cast.attack(hound, 7)) == {}
    cast.set(cast.corvin, rest=1)
    assert cast.reactions(card) == {}


def test_crippling_blow_pins_the_target_until_the_attackers_next_turn(cast):
    cast.learn(cast.corvin, "Crippling Blow")
    hound = cast.foe()
    cast.react(cast.attack(hound, 7), "Crippling Blow", seat=cast.other_player)
    for uid in (hound, cast.margot, hound):
        turns.end_turn(cast.dean, uid)
    assert states(hound) == ["Speed zero"]
    turns.begin_turn(cast.dean, cast.corvin)
    assert states(hound) == []


def test_crippling_blow_needs_a_hit_that_is_not_defended(cast):
    cast.learn(cast.corvin, "Crippling Blow")
    proctor = cast.foe(defends=True)
    card = cast.attack(proctor, 7)
    assert cast.reactions(card) == {}
    attacks.foe_defends(cast.dean, card.uid, proctor, ScriptedDice(9))
    assert cast.reactions(card) == {}


def test_regenerate_reminds_whenever_3_or_more_stress_is_cleared(cast):
    cast.learn(cast.margot, "Regenerate")
    cast.set(cast.margot, stress=9)
    assert "Regenerate" not in str(deal.clear_stress(cast.dean, cast.margot, 2).state)
    assert "Regenerate" in str(deal.clear_stress(cast.dean, cast.margot, 3).state)
    assert "grow back" in state_of(cast.roll(3, special_roll=SpecialRoll.RECOVERY)).gist


def test_powerful_feelings_banks_1_which_waits_to_be_claimed(cast):
    abilities.use_ability(cast.player, cast.learn(cast.margot, "Powerful Feelings"), words="Spite")
    assert state_of(cast.roll(3)).roll.breakdown.total == 3
    (banked,) = character_state(cast.margot).bank
    assert state_of(cast.roll(3, claimed=(banked.key,))).roll.breakdown.total == 4
    assert (banked.condition, character_state(cast.margot).bank) == ("Spite", ())


def test_brute_strength_adds_a_d10_when_claimed_and_never_to_an_attack(cast):
    cast.learn(cast.corvin, "Brute Strength")
    assert state_of(cast.corvin_rolls(3, 8, powers=("Brute Strength",))).roll.breakdown.total == 8
    assert state_of(cast.corvin_rolls(3)).spec.powers == ()
    assert state_of(cast.attack(cast.foe(), 3, powers=("Brute Strength",))).spec.powers == ()


def test_bloody_caster_lifts_a_failed_casting_to_7_as_a_minimum(cast):
    cast.learn(cast.margot, "Bloody Caster")
    card = cast.roll(2, tags=(Tag.SPELLCASTING,))
    cast.react(card, "Bloody Caster", seat=cast.player)
    assert (state_of(card).verdict, character_state(cast.margot).stress) == ("7, Success", 1)
    cast.corvin_rolls(8, helps=card.uid)
    assert state_of(card).verdict == "7, Success"


def test_bloody_caster_is_only_for_ones_own_failed_casting_while_it_can_be_amended(cast):
    cast.learn(cast.margot, "Bloody Caster")
    failed = cast.roll(2, tags=(Tag.SPELLCASTING,))
    assert (
        cast.reactions(cast.roll(7, tags=(Tag.SPELLCASTING,))) == cast.reactions(cast.roll(2)) == {}
    )
    assert cast.reactions(cast.corvin_rolls(2, tags=(Tag.SPELLCASTING,))) == {}
    assert cast.reactions(failed, cast.player) == {}
