"""An amendment is worked out from how things stood at the roll."""

from dataclasses import replace
from pathlib import Path

import pytest

from campaigns.sessions import actions as sessions
from rules.engine.dice import ScriptedDice
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.rolls.spec import AdditionalEffect, RollAnswer, SpecialRoll
from rules.engine.refusal import Refusal
from rules.log.cards import card_for
from rules.models import Card
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.fights import attacks, foes
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.log.cards import RollCard
from sheets.ink.magic import actions as magic
from sheets.ink.making import actions as making
from sheets.ink.party import Party
from sheets.ink.rolling.planning import choices_of
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import tracks
from sheets.models import Scholar
from tests.support.cast import character_state, defend, owed, state_of
from tests.support.setups.campaign_files import imported

pytestmark = pytest.mark.postgres


def amend(cast, card, *faces, **changes):
    choices = replace(choices_of(Party(cast.dean.table), state_of(card)), **changes)
    amending.amend_test(cast.dean, card.uid, choices, ScriptedDice(*faces))
    return state_of(card)


def recover(cast, face):
    return cast.roll(face, special_roll=SpecialRoll.RECOVERY)


def test_s6_a_recovery_is_judged_before_its_curse(cast):
    cast.set(cast.margot, serendipity=1)
    amending.spend_serendipity(cast.player, recover(cast, 8).uid)
    now = character_state(cast.margot)
    assert (now.cursed, now.stress, now.max_stress, now.ink_stain) == (True, 5, 12, 1)


def test_s5_the_curse_is_marked_after_what_the_recovery_clears(cast):
    cast.set(cast.margot, serendipity=1, stress=8)
    amending.spend_serendipity(cast.player, recover(cast, 2).uid)
    now = character_state(cast.margot)
    assert (now.stress, now.rest, now.ink_stain) == (5, 2, 1)


def test_s6_slots_that_would_have_lapsed_are_not_given(cast):
    sessions.start_session(cast.dean)
    card = recover(cast, 5)
    sessions.end_session(cast.dean)
    amend(cast, card, ruling=3)
    assert character_state(cast.margot).max_stress == 10


def test_s6_the_slots_stay_while_any_recovery_of_the_session_earns_them(cast):
    first, second = recover(cast, 8), recover(cast, 8)
    amend(cast, first, ruling=-3)
    assert character_state(cast.margot).max_stress == 12
    amend(cast, second, ruling=-3)
    assert character_state(cast.margot).max_stress == 10


@pytest.mark.parametrize(("used_since", "stress"), [(False, 4), (True, 6)])
def test_f5_aegis_keeps_an_amended_push_from_bringing_depravity(cast, used_since, stress):
    foe = cast.foe()
    cast.set(cast.corvin, stress=4)
    tracks.give_aegis(cast.dean, cast.corvin)
    card = cast.attack(foe, 3)
    if used_since:
        deal.deal_stress(cast.dean, cast.corvin, 2)
    assert amend(cast, card, 2, push=True).verdict == "5, Failure"
    now = character_state(cast.corvin)
    assert (now.stress, now.aegis, character_state(foe).stress) == (stress, 0, 0)


def test_t7_a_skill_that_is_amended_in_has_the_die_that_it_had(cast):
    card = cast.roll(5)
    making.spend_xp(cast.dean, cast.margot, PurchaseKind.RAISE, cast.rhetoric, ruling=True)
    assert amend(cast, card, 3, skill=cast.rhetoric).spec.skill.die == 4


def test_t7_someone_who_is_amended_in_is_taken_as_they_stood(cast):
    card = cast.roll(
        8, spell=magic.grant_spell(cast.dean, cast.margot, key="stet").uid, targets=("nobody",)
    )
    deal.deal_stress(cast.dean, cast.corvin, 3)
    amend(cast, card, targets=(cast.corvin,))
    assert character_state(cast.corvin).stress == 3


def test_t7_an_amendment_follows_the_house_rules_of_its_roll(cast):
    cast.set(cast.margot, stress=2)
    card = recover(cast, 1)
    set_switch(cast.dean, "recovery_spends", "total")
    amend(cast, card, ruling=5)
    assert character_state(cast.margot).rest == 8


def test_t7_money_that_has_since_been_spent_is_not_spent_again(cast):
    card = cast.roll(8, special_roll=SpecialRoll.MULE, item="Rope", price=10)
    amending.answer(cast.player, card.uid, RollAnswer.TAKE)
    cast.set(cast.margot, roaches=3)
    with pytest.raises(Refusal, match="since spent the Iron Roaches"):
        amend(cast, card, price=20)


def test_f6_an_attack_amended_to_a_miss_takes_its_defense_back(cast):
    cast.set(cast.margot, stress=2)
    attack = cast.foe_attacks(cast.foe(), cast.margot, 7)
    defense = defend(cast, attack, 9, 3, push=True)
    amending.choose_effect(cast.player, defense.uid, AdditionalEffect.MOMENTUM)
    missed = amend(cast, attack, ruling=-3)
    now = character_state(cast.margot)
    assert (now.rest, now.stress, now.bank, owed(defense)) == (10, 2, (), [])
    assert "Margot’s Defense is not needed, and is taken back" in missed.outcomes
    assert state_of(defense).verdict == "12, Not needed"

    amend(cast, attack, ruling=0)
    now = character_state(cast.margot)
    assert (now.rest, now.stress, owed(defense)) == (9, 3, [""])
    assert state_of(defense).verdict == "12, Holds"


def test_f6_an_attack_turned_on_someone_else_takes_its_defense_back(cast):
    attack = cast.attack(cast.margot, 7)
    defend(cast, attack, 9)
    amend(cast, attack, targets=(cast.foe(),))
    assert character_state(cast.margot).rest == 10
    amend(cast, attack, targets=(cast.margot,))
    assert (character_state(cast.margot).rest, owed(attack)) == (9, [])


def test_f6_an_attack_amended_past_a_triumph_is_not_eased_by_its_aegis(cast):
    attack = cast.foe_attacks(cast.foe(competence=4), cast.margot, 7)
    defense = defend(cast, attack, 10, 1)
    amending.choose_effect(cast.player, defense.uid, AdditionalEffect.AEGIS)
    amend(cast, attack, 1, ruling=5)
    now = character_state(cast.margot)
    assert (now.stress, now.aegis, state_of(defense).spec.effect) == (3, 0, None)


def test_e5_making_do_turns_the_card_into_a_success(cast):
    card = cast.roll(10, 1, special_roll=SpecialRoll.MULE, item="Rope")
    amending.answer(cast.player, card.uid, RollAnswer.MAKESHIFT)
    assert (state_of(card).verdict, state_of(card).result) == ("11, Success", "Success")


def test_vampiric_is_not_offered_with_nothing_to_clear(cast):
    cast.learn(cast.corvin, "Vampiric")
    cast.set(cast.corvin, stress=5, serendipity=0)
    card = cast.attack(cast.foe(), 8)
    assert cast.reactions(card) == {}
    cast.set(cast.corvin, stress=6)
    assert list(cast.reactions(card)) == ["Vampiric"]


def test_a_refusal_names_whoever_has_left_and_what_to_undo(cast):
    card = cast.roll(5, 3, ally=cast.corvin, seat=cast.dean)
    roster.set_scholar_fate(cast.dean, cast.corvin, Scholar.Fate.RETIRED)
    assert amend(cast, card, ruling=2).verdict == "7, Success"
    with pytest.raises(Refusal, match=r"Corvin is no longer at the table.*undo “Corvin retires”"):
        amend(cast, card, ally="")

    foe = cast.foe()
    attack = cast.roll(8, attack=True, targets=(foe,))
    foes.remove_foe(cast.dean, foe)
    with pytest.raises(Refusal, match="undo “Ink Hound is taken off the table”"):
        amend(cast, attack, ruling=-4)


def test_a_players_copy_does_not_say_how_a_hidden_foe_stood(cast):
    foe = cast.foe(competence=7)
    for card in (
        cast.attack(foe, 8),
        cast.hit(foe, cast.margot, 1),
        deal.deal_stress(cast.dean, foe, 1),
    ):
        card.refresh_from_db()
        assert "Figures(" in repr(card_for(cast.dean, card, peek=True).state)
        assert "Figures(" not in repr(card_for(cast.dean, card).state)
        assert "Figures(" not in repr(card_for(cast.player, card).state)


def test_every_released_test_card_can_be_amended_and_keeps_its_consequences(cast):
    cast.dean = imported((Path(__file__).parents[3] / "format_1/ink.bloodink").read_bytes())
    cards = list(
        Card.objects.filter(table=cast.dean.table, kind="test", sealed=False, removed=False)
    )
    assert len(cards) > 3
    assert not any(RollCard.of(card).roll.at_roll for card in cards)
    before = Party(cast.dean.table).all_stats
    for card in cards:
        was = state_of(card)
        assert (
            amend(cast, card, reason="Looked at again").roll.consequences == was.roll.consequences
        )
        assert Party(cast.dean.table).all_stats == before


def test_a_released_card_is_amended_from_how_the_log_says_things_stood(cast):
    cast.set(cast.margot, stress=4)
    card = cast.roll(2, special_roll=SpecialRoll.RECOVERY)
    roll = {
        key: value for key, value in card.state["roll"].items() if key not in ("stood", "switches")
    }
    Card.objects.filter(pk=card.pk).update(state=card.state | {"roll": roll})
    set_switch(cast.dean, "recovery_spends", "total")
    deal.deal_stress(cast.dean, cast.margot, 4)
    amend(cast, card, ruling=4)
    now = character_state(cast.margot)
    assert (now.stress, now.rest, now.ink_stain) == (4, 6, 1)


def as_first_released(card):
    card.refresh_from_db()
    roll = {k: v for k, v in card.state["roll"].items() if k not in ("stood", "switches")}
    roll["consequences"] = [
        {key: value for key, value in each.items() if key != "stood"}
        for each in roll["consequences"]
    ]
    Card.objects.filter(pk=card.pk).update(state=card.state | {"roll": roll})


def test_amending_a_released_card_does_not_spend_its_serendipity_as_the_last(cast):
    first = cast.roll(2, 1, push=True)
    amending.spend_serendipity(cast.player, first.uid)
    as_first_released(first)
    for _ in range(3):
        amending.spend_serendipity(cast.player, cast.roll(2).uid)
    assert character_state(cast.margot).stress == 6
    amend(cast, first, push=False)
    assert character_state(cast.margot).stress == 5


def test_a_released_attack_can_be_answered_after_its_foe_has_left(cast):
    foe = cast.foe()
    card = cast.foe_attacks(foe, cast.margot, 7)
    as_first_released(card)
    foes.remove_foe(cast.dean, foe)
    attacks.take_hit(cast.player, card.uid, cast.margot, ScriptedDice(1))
    assert character_state(cast.margot).stress == 1
