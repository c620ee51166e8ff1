from dataclasses import replace

import pytest

from rules.actions.table import set_switch
from rules.engine.advancing import Buy
from rules.engine.claims import Effect, Tag, Trial
from rules.engine.dice import FaceNeeded, ScriptedDice, TypedDice
from rules.engine.refusal import Refusal
from rules.models import Card
from rules.recording import AlreadyDone
from sheets.actions import (
    amending,
    attacking,
    belongings,
    dealing,
    editing,
    encounters,
    foes,
    making,
    numbers,
    rolling,
    scholars,
    turns,
)
from sheets.choices import USUAL, Choices
from sheets.models import Scholar
from sheets.party import Party
from sheets.planning import choices_of
from tests import dice
from tests.cast import owed, standing, state_of, states, terms


def master_blades(cast):
    making.spend_xp(cast.dean, cast.corvin, Buy.MASTERY, "blades", ruling=True)


def defend(cast, attack, *faces, **choices):
    """Margot's Defense. Return its own card."""
    cast.roll(*faces, defends=attack.uid, **choices)
    return Card.objects.get(parent=attack, subject=cast.margot)


def test_f2_a_name_is_enough_for_a_foe(cast):
    (porter,) = encounters.add_foes(cast.dean, "A porter")
    now = standing(porter.uid)
    assert (now.stress, now.max_stress, now.rest, now.competence, now.armor) == (0, 10, 10, 2, 2)
    assert terms(cast.hit(porter.uid, cast.margot, 3)) == [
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
    assert state_of(cast.attack(hound, 8, 3)).roll.working.total == 5
    stacked = state_of(cast.attack(hound, 8, 5, penalties=(4,))).roll.working.lines[-1]
    assert (stacked.part.sides, stacked.value) == (6, -5)


def test_f2_a_foe_never_defends_unless_the_dean_sets_it_to_ask(cast):
    hound, proctor = cast.foe(), cast.foe("The Proctor", attack_die=4, defends=True)
    assert (owed(cast.attack(hound, 8)), standing(hound).stress) == ([], 2)
    card = cast.attack(proctor, 8)
    assert (owed(card), standing(proctor).stress) == (["defense"], 0)
    attacking.foe_defends(cast.dean, card.uid, proctor, ScriptedDice(7, 2))
    assert (owed(card), standing(proctor).stress, standing(proctor).rest) == ([], 0, 9)


def test_f3_a_hit_deals_competence_mastery_and_magic_and_a_miss_rolls_nothing(cast):
    master_blades(cast)
    sabre = editing.add_item(cast.other_player, cast.corvin, "A sabre").uid
    belongings.set_weapon_family(cast.other_player, sabre, "Blades")
    belongings.set_magic(cast.other_player, sabre, (6,))
    hound = cast.foe(armor=1, max_stress=20)
    assert state_of(cast.attack(hound, 6)).roll.damage == ()
    assert terms(cast.attack(hound, 7, 4, 1, 5)) == [
        ("Competence", 2),
        ("Mastery d4", 5),
        ("Magic d6", 5),
        ("Armor", -1),
    ]
    assert standing(hound).stress == 11
    assert terms(cast.attack(hound, 7, weapon="improvised"))[0:2] == [
        ("Competence", 2),
        ("Armor", -1),
    ]


def test_f3_damage_does_not_explode_if_the_dean_says_so(cast):
    set_switch(cast.dean, "damage_explodes", "no")
    assert terms(cast.hit(cast.foe(), cast.margot, 4))[1] == ("Damage d4", 4)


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
    assert terms(cast.attack(hound, 10, 1)) == [("Competence", 2), ("Critical Hit", 0)]
    assert ("Armor", -2) in terms(cast.attack(hound, 9, 5, skill=cast.duelling))
    missed = state_of(cast.attack(hound, 10, 1, 7, penalties=(8,)))
    assert (missed.verdict, missed.roll.is_critical) == ("4, Failure", False)


def test_f5_depravity_is_read_after_costs_and_only_for_combat(cast):
    hound = cast.foe()
    cast.set(cast.corvin, stress=4)
    assert state_of(cast.attack(hound, 3)).roll.working.total == 3
    assert state_of(cast.attack(hound, 1, 1, push=True)).roll.working.total == 4
    assert state_of(cast.corvin_rolls(3)).roll.working.total == 3
    assert state_of(cast.corvin_rolls(3, tags=(Tag.DEFENSE,))).roll.working.total == 5
    foes.set_foe_track(cast.dean, hound, "stress", 5)
    assert state_of(cast.foe_attacks(hound, cast.margot, 2)).roll.working.total == 4


def test_f6_a_defense_costs_1_rest_and_negates_stress_and_stain(cast):
    attack = cast.foe_attacks(cast.foe(blood_stain=1), cast.margot, 8)
    defend(cast, attack, 9)
    now = standing(cast.margot)
    assert (now.rest, now.stress, now.blood_stain, owed(attack)) == (9, 0, 0, [])
    assert state_of(attack).roll.damage == ()


def test_f6_a_tie_loses_and_a_lost_triumph_earns_no_effect(cast):
    attack = cast.foe_attacks(cast.foe(blood_stain=1), cast.margot, 10, 1)
    defense = defend(cast, attack, 10, 1, 3)
    assert (standing(cast.margot).stress, standing(cast.margot).blood_stain) == (5, 1)
    assert (state_of(defense).verdict, owed(defense)) == ("11, Fails", [])

    amending.spend_serendipity(cast.player, defense.uid)
    now = standing(cast.margot)
    assert (now.stress, now.blood_stain, now.tally, now.rest, now.serendipity) == (0, 0, (), 9, 3)
    assert (owed(attack), owed(defense)) == ([], [""])


def test_f6_an_attack_is_answered_once(cast):
    attack = cast.hit(cast.foe(), cast.margot, 3)
    with pytest.raises(AlreadyDone):
        defend(cast, attack, 9)
    with pytest.raises(AlreadyDone):
        attacking.take_hit(cast.player, attack.uid, cast.margot, ScriptedDice(3))
    assert (standing(cast.margot).stress, standing(cast.margot).rest) == (3, 10)


def test_f6_only_the_target_or_the_dean_answers(cast):
    attack = cast.foe_attacks(cast.foe(), cast.margot, 8)
    with pytest.raises(Refusal, match="do not play"):
        attacking.take_hit(cast.other_player, attack.uid, cast.margot, ScriptedDice(3))
    with pytest.raises(AlreadyDone):
        cast.corvin_rolls(9, defends=attack.uid)
    assert owed(attack) == ["defense"]


def test_f6_a_miss_or_a_target_with_no_rest_asks_nobody(cast):
    hound = cast.foe()
    assert owed(cast.foe_attacks(hound, cast.margot, 6)) == []
    cast.set(cast.margot, rest=0)
    assert owed(cast.foe_attacks(hound, cast.margot, 7, 3)) == []
    assert standing(cast.margot).stress == 3


def test_f6_a_defense_closes_the_attack_to_its_player_who_keeps_the_effect(cast):
    proctor = cast.foe(defends=True)
    attack = rolling.roll_test(
        cast.other_player, cast.corvin, Choices(attack=True, targets=(proctor,)), TypedDice(10, 1)
    )
    attacking.foe_defends(cast.dean, attack.uid, proctor, ScriptedDice(10, 2))
    with pytest.raises(Refusal, match="Only the Dean can amend"):
        amending.correct_face(cast.other_player, attack.uid, "d10-d10-1", [10, 9])
    amending.choose_effect(cast.other_player, attack.uid, Effect.MOMENTUM)
    assert (standing(proctor).stress, standing(cast.corvin).bank[0].source) == (0, "Momentum")


def test_f6_one_tap_defends_with_the_best_defense_skill(cast):
    editing.add_skill(cast.dean, cast.margot, "Nerve", 4, (Tag.DEFENSE,))
    editing.add_skill(cast.dean, cast.margot, "Fencing", 8, (Tag.ATTACK, Tag.DEFENSE))
    attack = cast.foe_attacks(cast.foe(), cast.margot, 8)
    claim = state_of(defend(cast, attack, 5, 7, skill=USUAL)).claim
    assert (claim.skill.name, claim.tags) == ("Fencing", (Tag.COMBAT, Tag.DEFENSE))


def test_f6_amending_the_attack_reweighs_the_defense(cast):
    attack = cast.foe_attacks(cast.foe(), cast.margot, 9)
    defense = defend(cast, attack, 10, 1)
    amending.choose_effect(cast.player, defense.uid, Effect.MOMENTUM)
    amending.amend_test(cast.dean, attack.uid, Choices(ruling=2), ScriptedDice(3))
    assert (state_of(defense).verdict, state_of(attack).defenses[0].claim.against) == (
        "11, Fails",
        11,
    )
    assert (standing(cast.margot).stress, standing(cast.margot).bank) == (3, ())


def test_f7_harm_goes_in_order_and_each_line_is_shown(cast):
    cast.learn(cast.margot, "Xenoth")
    cast.learn(cast.corvin, "Blood Clot")
    numbers.give_aegis(cast.dean, cast.margot)
    cast.set(cast.margot, stress=7)
    card = cast.hit(cast.foe(folk=False, competence=5, damage_dice=(6,)), cast.margot, 5)
    cast.react(card, "Blood Clot")
    assert terms(card) == [
        *(("Competence", 5), ("Damage d6", 5), ("Armor", -2), ("Xenoth", -1), ("Aegis", -1)),
        *(("Blood Clot", -2), ("Does not fit", -1)),
    ]
    assert standing(cast.margot).maxed


def test_f7_an_amendment_that_hits_rolls_damage_and_one_that_misses_takes_it_back(cast):
    master_blades(cast)
    hound = cast.foe()
    card = cast.attack(hound, 6)
    cast.roll(7, 3, helps=card.uid)
    assert standing(hound).stress == 3
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [2])
    assert standing(hound).stress == 0
    amending.spend_serendipity(cast.other_player, card.uid, ScriptedDice())
    assert standing(hound).stress == 3


def test_f7_the_dean_can_move_an_attack_to_another_target(cast):
    hound, porter = cast.foe(), cast.foe("A porter")
    card = cast.attack(hound, 8)
    choices = choices_of(Party(cast.table), state_of(card))
    amending.amend_test(cast.dean, card.uid, replace(choices, targets=(porter,)), ScriptedDice())
    assert (standing(hound).stress, standing(porter).stress) == (0, 2)


def test_t8_a_player_types_their_own_damage_but_never_a_foes(cast):
    master_blades(cast)
    hound = cast.foe()
    choices = Choices(attack=True, targets=(hound,))
    with pytest.raises(FaceNeeded, match="Mastery d4"):
        rolling.roll_test(cast.other_player, cast.corvin, choices, TypedDice(7))
    card = rolling.roll_test(cast.other_player, cast.corvin, choices, TypedDice(7, 1))
    amending.correct_face(cast.other_player, card.uid, "damage-d4-1", [3])
    assert standing(hound).stress == 3

    attack = cast.foe_attacks(hound, cast.margot, 8)
    cast.roll(dice=TypedDice(1, house=ScriptedDice(3)), defends=attack.uid)
    assert (standing(cast.margot).stress, Scholar.objects.get(uid=cast.margot).own_dice) == (
        3,
        True,
    )


@pytest.mark.parametrize(
    ("floor", "to_foe", "to_scholar"), [("scholars", 2, 0), ("none", 0, 0), ("everyone", 2, 1)]
)
def test_f8_the_floor(cast, floor, to_foe, to_scholar):
    set_switch(cast.dean, "damage_floor", floor)
    hound = cast.foe(competence=1, armor=4)
    cast.attack(hound, 7)
    cast.hit(hound, cast.margot, 1)
    assert (standing(hound).stress, standing(cast.margot).stress) == (to_foe, to_scholar)


def test_a_changed_switch_leaves_a_past_blow_alone(cast):
    hound = cast.foe(armor=4)
    card = cast.attack(hound, 9, 3, skill=cast.duelling)
    set_switch(cast.dean, "damage_floor", "none")
    amending.choose_effect(cast.other_player, card.uid, Effect.AEGIS)
    assert standing(hound).stress == 2


def test_s2_a_strike_lands_on_the_next_attack_and_the_dean_says_what_it_means(cast):
    hound = cast.foe()
    cast.set(cast.margot, stress=9)
    assert owed(cast.hit(hound, cast.margot, 3)) == []
    assert owed(dealing.deal_stress(cast.dean, cast.margot, 2)) == []
    card = cast.hit(hound, cast.margot, 3)
    assert (owed(card), Scholar.objects.get(uid=cast.margot).fate) == (["fate"], "")
    with pytest.raises(Refusal, match="Only the Dean"):
        attacking.say_fate(cast.player, card.uid, cast.margot, "Spared")
    attacking.say_fate(cast.dean, card.uid, cast.margot, "Out of the fight")
    assert (owed(card), states(cast.margot)) == ([], ["Out of the fight"])
    encounters.end(cast.dean)
    assert states(cast.margot) == []


def test_s2_an_attack_that_leaves_nothing_lands_no_strike(cast):
    cast.set(cast.margot, stress=10)
    numbers.give_aegis(cast.dean, cast.margot)
    assert owed(cast.hit(cast.foe(), cast.margot, 1)) == []
    assert standing(cast.margot).aegis == 0


def test_s2_a_strike_lands_on_overflow_if_the_dean_says_so(cast):
    set_switch(cast.dean, "strike_lands", "overflow")
    hound = cast.foe(max_stress=2)
    assert owed(cast.attack(hound, 7)) == []
    cast.set(cast.margot, stress=9)
    card = cast.hit(hound, cast.margot, 2)
    assert owed(card) == ["fate"]
    scholars.seal_fate(cast.dean, cast.margot, Scholar.Fate.DEAD)
    assert owed(card) == []


def test_b7_each_foe_has_its_own_tally_which_ends_with_the_encounter(cast):
    hound, porter = cast.foe(), cast.foe("A porter")
    assert owed(cast.hit(hound, cast.margot, 3)) == owed(cast.hit(porter, cast.margot, 2)) == []
    card = dealing.deal_stress(cast.dean, cast.margot, 2, "ink hound")
    assert owed(card) == ["resist"]
    assert owed(cast.hit(hound, cast.margot, 1)) == []

    encounters.end(cast.dean)
    assert standing(cast.margot).tally == ()
    resist = state_of(cast.roll(4, ask=card.uid))
    assert (resist.claim.trial, resist.purpose) == (
        Trial.RESIST_FLAW,
        "Resist (Flaw), after Ink Hound",
    )
    assert owed(card) == []


def test_b4_a_hit_stains_even_when_armor_takes_all_the_stress(cast):
    cast.hit(cast.foe(competence=1, ink_stain=2), cast.margot, 1)
    assert (standing(cast.margot).stress, standing(cast.margot).ink_stain) == (0, 2)


def test_a_deal_harms_several_at_once_with_no_armor_or_defense(cast):
    hound = cast.foe()
    card = dealing.deal_stress(cast.dean, cast.margot, 5, "A trap", also=[cast.corvin, hound])
    assert [standing(uid).stress for uid in (cast.margot, cast.corvin, hound)] == [5, 5, 5]
    assert owed(card) == ["resist", "resist"]
    attacking.waive_resist(cast.dean, card.uid, cast.corvin)
    assert owed(card) == ["resist"]
    cast.undo(card)
    assert ([standing(uid).stress for uid in (cast.margot, hound)], owed(card)) == ([0, 0], [])


def test_an_effect_can_be_chosen_after_the_foe_has_gone(cast):
    hound = cast.foe()
    card = cast.attack(hound, 10, 1)
    foes.remove_foe(cast.dean, hound)
    encounters.end(cast.dean)
    amending.choose_effect(cast.other_player, card.uid, Effect.AEGIS)
    assert standing(cast.corvin).aegis == 1


def test_the_server_rolls_the_damage_that_a_corrected_face_calls_for(cast):
    master_blades(cast)
    hound = cast.foe()
    card = cast.attack(hound, 2)
    dice.load(3)
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [8])
    assert standing(hound).stress == 3


def test_f7_harm_is_worked_out_again_from_how_its_target_stood_then(cast):
    cast.learn(cast.corvin, "Blood Clot")
    cast.set(cast.margot, stress=8)
    card = cast.hit(cast.foe(competence=5), cast.margot, 3)
    dealing.clear_stress(cast.dean, cast.margot, 2)
    numbers.give_aegis(cast.dean, cast.margot)
    cast.react(card, "Blood Clot")
    assert (standing(cast.margot).stress, standing(cast.margot).aegis) == (8, 1)


@pytest.mark.parametrize(("source", "named"), [("A ward", "A ward"), ("", "Dealt")])
def test_a_deals_working_names_its_source(cast, source, named):
    assert terms(dealing.deal_stress(cast.dean, cast.margot, 2, source)) == [(named, 2)]


def test_b7_easing_a_blow_leaves_what_is_still_marked_on_the_tally(cast):
    cast.learn(cast.corvin, "Blood Clot")
    card = cast.hit(cast.foe(competence=3), cast.margot, 3)
    cast.react(card, "Blood Clot")
    margot = standing(cast.margot)
    assert (margot.stress, [each.amount for each in margot.tally]) == (2, [2])


def test_b7_easing_a_blow_after_the_encounter_keeps_its_resist_and_starts_no_tally(cast):
    cast.learn(cast.corvin, "Blood Clot")
    hound = cast.foe(competence=3)
    cast.hit(hound, cast.margot, 3)
    card = cast.hit(hound, cast.margot, 3)
    encounters.end(cast.dean)
    cast.react(card, "Blood Clot")
    assert (owed(card), standing(cast.margot).stress, standing(cast.margot).tally) == (
        ["resist"],
        6,
        (),
    )


def test_s2_a_fate_goes_when_its_strike_no_longer_lands(cast):
    cast.learn(cast.corvin, "Blood Clot")
    cast.set(cast.margot, stress=10)
    card = cast.hit(cast.foe(), cast.margot, 2)
    attacking.say_fate(cast.dean, card.uid, cast.margot, "Out of the fight")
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
    assert standing(cast.margot).stress == 9


def test_h4_passing_soulbound_with_the_last_serendipity_lands_no_strike(cast):
    cast.learn(cast.margot, "Soulbound")
    cast.set(cast.margot, stress=7, serendipity=1)
    card = cast.hit(cast.foe(), cast.margot, 3, 9)
    cast.react(card, "Soulbound")
    assert (owed(card), standing(cast.margot).stress) == ([], 10)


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
    assert (states(hound), standing(cast.corvin).stress) == ([], 4)


def test_undo_cannot_bring_back_a_question_that_the_card_no_longer_asks(cast):
    proctor, porter = cast.foe(defends=True), cast.foe("A porter")
    card = cast.attack(proctor, 8)
    foes.remove_foe(cast.dean, proctor)
    removal = Card.objects.latest("pk")
    amending.amend_test(cast.dean, card.uid, Choices(targets=(porter,)), ScriptedDice())
    with pytest.raises(Refusal, match="depends on it"):
        cast.undo(removal)


def test_a_fight_leaves_nothing_over_for_the_next(cast):
    cast.learn(cast.corvin, "Cursed Strike")
    proctor = cast.foe("The Proctor", defends=True)
    waiting, hit = cast.attack(proctor, 8), cast.attack(cast.foe(), 8)
    encounters.end(cast.dean)
    cast.react(hit, "Cursed Strike")
    cast.foe()
    assert (owed(waiting), states(cast.corvin)) == ([], [])
