"""Text that a user types may equal one of our own labels, and then changes nothing."""

from dataclasses import replace

import pytest

from rules.engine.ink.combat.hidden_foe_figures import redact_roll
from rules.engine.ink.combat.strikes import HarmTerm
from rules.engine.ink.rolls.dice_pool import build_pool
from rules.engine.ink.rolls.roll import amend_without_dice
from rules.engine.ink.rolls.spec import (
    AdditionalEffect,
    Cost,
    Power,
    PowerKind,
    RollAnswer,
    RolledSkill,
    RollSpec,
    SpecialRoll,
)
from rules.models import Card
from sheets.ink.abilities import actions as abilities
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.fights import foes
from sheets.ink.log.cards import roll_or_deal_of
from sheets.ink.magic import actions as magic
from sheets.ink.sheet import tracks
from sheets.models import Item
from tests.support.cast import character_state, state_of

LABELS = ["Armor", "The floor", "Help", "Depravity", "Momentum", "Warden", "Margot’s Gift"]


def rules_of(card):
    roll = state_of(card).roll
    return [line.part.rule(roll.spec) for line in roll.breakdown.lines]


def harm_for_players(card):
    return roll_or_deal_of(Card.objects.get(pk=card.pk)).for_players().target_results[0].harm.terms


@pytest.mark.parametrize("label", LABELS)
def test_a_skill_an_item_and_a_pigmentation_of_one_name_each_cite_their_own_rule(label):
    powers = (
        Power("i", label, PowerKind.BONUS),
        Power("p", label, PowerKind.BONUS, automatic=True),
    )
    spec = RollSpec(skill=RolledSkill("s", label, 4), powers=powers, ruling=1)
    assert [part.rule(spec) for part in build_pool(spec)] == ["T1", "T1", "E3", "B6", "Amendments"]


def test_the_deans_bonus_cites_t5_whatever_it_is_called(cast):
    for label in LABELS:
        tracks.bank_bonus(cast.dean, cast.margot, 1, label)
    assert rules_of(cast.roll(1)) == ["T1"] + ["T5"] * len(LABELS)


def test_each_bonus_that_the_rules_give_cites_its_rule(cast):
    urge = cast.learn(cast.corvin, "Powerful Feelings")
    amending.choose_effect(cast.dean, cast.corvin_rolls(10, 1).uid, AdditionalEffect.MOMENTUM)
    abilities.use_ability(cast.dean, urge)
    cast.roll(7, helps=cast.corvin)
    cast.learn(cast.margot, "Medic")
    casting = cast.roll(7, spell=magic.grant_spell(cast.dean, cast.margot, "A Spell").uid)
    magic.give_gift(cast.dean, casting.uid, cast.corvin)
    card = cast.corvin_rolls(
        1, claimed=tuple(each.key for each in character_state(cast.corvin).bank)
    )
    assert rules_of(card) == ["T1", "T4", "Powerful Feelings", "H1", "G5"]


def test_a_deal_to_a_hidden_foe_is_shown_and_cited_whatever_it_is_called(cast):
    for number, label in enumerate(LABELS):
        card = deal.deal_stress(cast.dean, cast.foe(f"Rat {number}", max_stress=2), 5, label)
        seen = [(term.source, term.amount, term.rule) for term in harm_for_players(card)]
        assert seen == [(label, 5, "F7")]


def test_a_term_of_an_unlisted_kind_is_hidden_whether_the_foe_hits_or_is_hit(cast):
    hound = cast.foe()
    for card in (cast.attack(hound, 7), cast.hit(hound, cast.margot, 3)):
        roll = state_of(card).roll
        (hit,) = roll.consequences
        harm = replace(hit.harm, terms=(*hit.harm.terms, HarmTerm("Thick hide", -1)))
        seen = redact_roll(replace(roll, consequences=(replace(hit, harm=harm),)))
        assert "Thick hide" not in repr(seen)
        assert seen.target_results[0].harm.terms


def test_a_pigmentation_named_after_an_additional_effect_is_not_taken_for_it(cast):
    card = cast.roll(10, 1)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.MOMENTUM)
    test = state_of(card)
    power = Power("p", "Momentum", PowerKind.BONUS, cost=Cost(rest=1))
    party = {cast.margot: character_state(cast.margot)}
    roll = amend_without_dice(party, test.roll, replace(test.spec, powers=(power,)))
    assert replace(test, roll=roll).outcomes == ["Momentum: Rest 10 → 9", "Takes Momentum"]


def test_a_scholar_taken_out_as_an_altruist_gains_no_bonus(cast):
    cast.learn(cast.margot, "Altruist")
    foes.take_out(cast.dean, cast.margot, "Altruist")
    assert state_of(cast.roll(5)).roll.breakdown.total == 5


def test_an_amendment_changes_its_own_note_on_an_item_but_not_the_players(cast):
    card = cast.roll(7, special_roll=SpecialRoll.MULE, item="Rope", price=15)
    amending.answer(cast.player, card.uid, RollAnswer.TAKE)
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [10, 1])
    assert Item.objects.get().note == ""
    Item.objects.update(note="With a defect")
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [10, 2])
    assert Item.objects.get().note == "With a defect"
