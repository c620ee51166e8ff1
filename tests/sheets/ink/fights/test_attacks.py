"""An Attack, its damage and its Defense."""

import pytest

from rules.engine.dice import FaceNeeded, ScriptedDice, TypedDice
from rules.engine.ink.rolls.spec import AdditionalEffect, Tag
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Card
from sheets.ink.amending import actions as amending
from sheets.ink.belongings import actions as belongings
from sheets.ink.fights import attacks, encounters, foes, turns
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import USUAL, RollChoices
from sheets.ink.sheet import actions as sheet
from sheets.models import Scholar
from tests.support import dice
from tests.support.cast import (
    character_state,
    defend,
    harm_terms,
    master_blades,
    owed,
    state_of,
    states,
)


def test_f2_a_name_is_enough_for_a_foe(cast):
    (porter,) = encounters.add_foes(cast.dean, "A porter")
    now = character_state(porter.uid)
    assert (now.stress, now.max_stress, now.rest, now.competence, now.armor) == (0, 10, 10, 2, 2)
    assert harm_terms(cast.hit(porter.uid, cast.margot, 3)) == [
        ("Competence", 2),
        ("Damage d4", 3),
        ("Armor", -2),
    ]


def test_f2_a_foe_adds_its_attack_die_and_gets_no_effect_or_serendipity(cast):
    proctor = cast.foe("The Proctor", attack_die=4)
    card = cast.foe_attacks(proctor, cast.margot, 9, 3)
    assert (state_of(card).verdict, owed(card)) == ("12, Hit", ["defense"])
    with pytest.raises(Refusal, match="for a Scholar"):
        cast.roll(7, helps=card.uid)
    with pytest.raises(Refusal, match="no Serendipity"):
        amending.spend_serendipity(cast.dean, cast.foe_attacks(proctor, cast.margot, 1, 1).uid)


def test_f2_a_foes_penalty_comes_with_the_target_and_stacks(cast):
    hound = cast.foe(penalty=4)
    assert state_of(cast.attack(hound, 8, 3)).roll.breakdown.total == 5
    stacked = state_of(cast.attack(hound, 8, 5, penalties=(4,))).roll.breakdown.lines[-1]
    assert (stacked.part.sides, stacked.value) == (6, -5)


def test_f2_a_foe_never_defends_unless_the_dean_sets_it_to_ask(cast):
    hound, proctor = cast.foe(), cast.foe("The Proctor", attack_die=4, defends=True)
    assert (owed(cast.attack(hound, 8)), character_state(hound).stress) == ([], 2)
    card = cast.attack(proctor, 8)
    assert (owed(card), character_state(proctor).stress) == (["defense"], 0)
    attacks.foe_defends(cast.dean, card.uid, proctor, ScriptedDice(7, 2))
    assert (owed(card), character_state(proctor).stress, character_state(proctor).rest) == (
        [],
        0,
        9,
    )


def test_f3_a_hit_deals_competence_mastery_and_magic_and_a_miss_rolls_nothing(cast):
    master_blades(cast)
    sabre = sheet.add_item(cast.other_player, cast.corvin, "A sabre").uid
    belongings.set_weapon_family(cast.other_player, sabre, "Blades")
    belongings.set_magic(cast.other_player, sabre, (6,))
    hound = cast.foe(armor=1, max_stress=20)
    assert state_of(cast.attack(hound, 6)).roll.damage == ()
    assert harm_terms(cast.attack(hound, 7, 4, 1, 5)) == [
        ("Competence", 2),
        ("Mastery d4", 5),
        ("Magic d6", 5),
        ("Armor", -1),
    ]
    assert character_state(hound).stress == 11
    assert harm_terms(cast.attack(hound, 7, weapon="improvised"))[0:2] == [
        ("Competence", 2),
        ("Armor", -1),
    ]


def test_f3_damage_does_not_explode_if_the_dean_says_so(cast):
    set_switch(cast.dean, "damage_explodes", "no")
    assert harm_terms(cast.hit(cast.foe(), cast.margot, 4))[1] == ("Damage d4", 4)


def test_f3_an_attack_on_something_with_no_sheet_still_works_out_the_damage(cast):
    master_blades(cast)
    assert [term.amount for term in state_of(cast.attack("nobody", 7, 3)).roll.damage] == [2, 3]
    cast.foe()
    with pytest.raises(Refusal, match="Pick a target"):
        cast.corvin_rolls(7, 3, attack=True)
    with pytest.raises(Refusal, match="themselves"):
        cast.attack(cast.corvin, 7)


def test_f4_only_a_first_10_on_the_kept_d10_ignores_armor(cast):
    hound = cast.foe(armor=5, max_stress=20)
    assert harm_terms(cast.attack(hound, 10, 1)) == [("Competence", 2), ("Critical Hit", 0)]
    assert ("Armor", -2) in harm_terms(cast.attack(hound, 9, 5, skill=cast.duelling))
    missed = state_of(cast.attack(hound, 10, 1, 7, penalties=(8,)))
    assert (missed.verdict, missed.roll.is_critical) == ("4, Failure", False)


def test_f5_depravity_is_read_after_costs_and_only_for_combat(cast):
    hound = cast.foe()
    cast.set(cast.corvin, stress=4)
    assert state_of(cast.attack(hound, 3)).roll.breakdown.total == 3
    assert state_of(cast.attack(hound, 1, 1, push=True)).roll.breakdown.total == 4
    assert state_of(cast.corvin_rolls(3)).roll.breakdown.total == 3
    assert state_of(cast.corvin_rolls(3, tags=(Tag.DEFENSE,))).roll.breakdown.total == 5
    foes.set_foe_track(cast.dean, hound, "stress", 5)
    assert state_of(cast.foe_attacks(hound, cast.margot, 2)).roll.breakdown.total == 4


def test_f6_a_defense_costs_1_rest_and_negates_stress_and_stain(cast):
    attack = cast.foe_attacks(cast.foe(blood_stain=1), cast.margot, 8)
    defend(cast, attack, 9)
    now = character_state(cast.margot)
    assert (now.rest, now.stress, now.blood_stain, owed(attack)) == (9, 0, 0, [])
    assert state_of(attack).roll.damage == ()


def test_f6_a_tie_loses_and_a_lost_triumph_earns_no_effect(cast):
    attack = cast.foe_attacks(cast.foe(blood_stain=1), cast.margot, 10, 1)
    defense = defend(cast, attack, 10, 1, 3)
    assert (character_state(cast.margot).stress, character_state(cast.margot).blood_stain) == (5, 1)
    assert (state_of(defense).verdict, owed(defense)) == ("11, Fails", [])

    amending.spend_serendipity(cast.player, defense.uid)
    now = character_state(cast.margot)
    assert (now.stress, now.blood_stain, now.tally, now.rest, now.serendipity) == (0, 0, (), 9, 3)
    assert (owed(attack), owed(defense)) == ([], [""])


def test_f6_an_attack_is_answered_once(cast):
    attack = cast.hit(cast.foe(), cast.margot, 3)
    with pytest.raises(AlreadyDone):
        defend(cast, attack, 9)
    with pytest.raises(AlreadyDone):
        attacks.take_hit(cast.player, attack.uid, cast.margot, ScriptedDice(3))
    assert (character_state(cast.margot).stress, character_state(cast.margot).rest) == (3, 10)


def test_f6_only_the_target_or_the_dean_answers(cast):
    attack = cast.foe_attacks(cast.foe(), cast.margot, 8)
    with pytest.raises(Refusal, match="do not play"):
        attacks.take_hit(cast.other_player, attack.uid, cast.margot, ScriptedDice(3))
    with pytest.raises(AlreadyDone):
        cast.corvin_rolls(9, defends=attack.uid)
    assert owed(attack) == ["defense"]


def test_f6_a_miss_or_a_target_with_no_rest_asks_nobody(cast):
    hound = cast.foe()
    assert owed(cast.foe_attacks(hound, cast.margot, 6)) == []
    cast.set(cast.margot, rest=0)
    assert owed(cast.foe_attacks(hound, cast.margot, 7, 3)) == []
    assert character_state(cast.margot).stress == 3


def test_f6_a_defense_closes_the_attack_to_its_player_who_keeps_the_effect(cast):
    proctor = cast.foe(defends=True)
    attack = rolling.roll_test(
        cast.other_player,
        cast.corvin,
        RollChoices(attack=True, targets=(proctor,)),
        TypedDice(10, 1),
    )
    attacks.foe_defends(cast.dean, attack.uid, proctor, ScriptedDice(10, 2))
    with pytest.raises(Refusal, match="Only the Dean can amend"):
        amending.correct_face(cast.other_player, attack.uid, "d10-d10-1", [10, 9])
    amending.choose_effect(cast.other_player, attack.uid, AdditionalEffect.MOMENTUM)
    assert (character_state(proctor).stress, character_state(cast.corvin).bank[0].source) == (
        0,
        "Momentum",
    )


def test_f6_one_tap_defends_with_the_best_defense_skill(cast):
    sheet.add_skill(cast.dean, cast.margot, "Nerve", 4, (Tag.DEFENSE,))
    sheet.add_skill(cast.dean, cast.margot, "Fencing", 8, (Tag.ATTACK, Tag.DEFENSE))
    attack = cast.foe_attacks(cast.foe(), cast.margot, 8)
    spec = state_of(defend(cast, attack, 5, 7, skill=USUAL)).spec
    assert (spec.skill.name, spec.tags) == ("Fencing", (Tag.COMBAT, Tag.DEFENSE))


def test_f6_amending_the_attack_reweighs_the_defense(cast):
    attack = cast.foe_attacks(cast.foe(), cast.margot, 9)
    defense = defend(cast, attack, 10, 1)
    amending.choose_effect(cast.player, defense.uid, AdditionalEffect.MOMENTUM)
    amending.amend_test(cast.dean, attack.uid, RollChoices(ruling=2), ScriptedDice(3))
    assert (state_of(defense).verdict, state_of(attack).defenses[0].spec.against) == (
        "11, Fails",
        11,
    )
    assert (character_state(cast.margot).stress, character_state(cast.margot).bank) == (3, ())


def test_t8_a_player_types_their_own_damage_but_never_a_foes(cast):
    master_blades(cast)
    hound = cast.foe()
    choices = RollChoices(attack=True, targets=(hound,))
    with pytest.raises(FaceNeeded, match="Mastery d4"):
        rolling.roll_test(cast.other_player, cast.corvin, choices, TypedDice(7))
    card = rolling.roll_test(cast.other_player, cast.corvin, choices, TypedDice(7, 1))
    amending.correct_face(cast.other_player, card.uid, "damage-d4-1", [3])
    assert character_state(hound).stress == 3

    attack = cast.foe_attacks(hound, cast.margot, 8)
    cast.roll(dice=TypedDice(1, house=ScriptedDice(3)), defends=attack.uid)
    assert (character_state(cast.margot).stress, Scholar.objects.get(uid=cast.margot).own_dice) == (
        3,
        True,
    )


def test_an_effect_can_be_chosen_after_the_foe_has_gone(cast):
    hound = cast.foe()
    card = cast.attack(hound, 10, 1)
    foes.remove_foe(cast.dean, hound)
    encounters.end_encounter(cast.dean)
    amending.choose_effect(cast.other_player, card.uid, AdditionalEffect.AEGIS)
    assert character_state(cast.corvin).aegis == 1


def test_the_server_rolls_the_damage_that_a_corrected_face_calls_for(cast):
    master_blades(cast)
    hound = cast.foe()
    card = cast.attack(hound, 2)
    dice.load(3)
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [8])
    assert character_state(hound).stress == 3


def test_an_amendment_does_not_run_finished_reactions_again(cast):
    cast.learn(cast.corvin, "Crippling Blow", "Vampiric")
    cast.set(cast.corvin, stress=1)
    hound = cast.foe()
    card = cast.attack(hound, 7)
    for ability in ("Crippling Blow", "Vampiric"):
        cast.react(card, ability)
    turns.begin_turn(cast.dean, cast.corvin)
    cast.set(cast.corvin, stress=4)
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [10, 1])
    assert (states(hound), character_state(cast.corvin).stress) == ([], 4)


def test_undo_cannot_bring_back_a_question_that_the_card_no_longer_asks(cast):
    proctor, porter = cast.foe(defends=True), cast.foe("A porter")
    card = cast.attack(proctor, 8)
    foes.remove_foe(cast.dean, proctor)
    removal = Card.objects.latest("pk")
    amending.amend_test(cast.dean, card.uid, RollChoices(targets=(porter,)), ScriptedDice())
    with pytest.raises(Refusal, match="depends on it"):
        cast.undo(removal)


def test_a_fight_leaves_nothing_over_for_the_next(cast):
    cast.learn(cast.corvin, "Cursed Strike")
    proctor = cast.foe("The Proctor", defends=True)
    waiting, hit = cast.attack(proctor, 8), cast.attack(cast.foe(), 8)
    encounters.end_encounter(cast.dean)
    cast.react(hit, "Cursed Strike")
    cast.foe()
    assert (owed(waiting), states(cast.corvin)) == ([], [])
