import pytest

from rules.engine.dice import ScriptedDice, TypedDice
from rules.engine.ink.rolls.spec import AdditionalEffect
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Offer
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.sheet import actions as sheet
from sheets.ink.sheet import tracks
from tests.support.cast import character_state, state_of


def amend(cast, card, *faces, **choices):
    dice = ScriptedDice(*faces)
    amending.amend_test(cast.dean, card.uid, RollChoices(**choices), dice)
    assert not dice.unused
    return state_of(card).verdict


def test_t7_an_amendment_rolls_only_the_missing_dice(cast):
    card = cast.roll(5)
    assert amend(cast, card, 3, skill=cast.rhetoric) == "8, Success"


def test_t7_a_die_set_aside_comes_back_with_the_same_face(cast):
    card = cast.roll(8, 4, penalties=(6,))
    assert amend(cast, card) == "8, Success"
    assert amend(cast, card, penalties=(6,)) == "4, Failure"


def test_t7_consequences_are_taken_back_as_differences(cast):
    card = cast.roll(5, 2, push=True)
    deal.deal_stress(cast.dean, cast.margot, 3)
    assert amend(cast, card, skill=cast.rhetoric) == "7, Success"
    assert character_state(cast.margot).stress == 3


def test_t7_a_cost_is_not_charged_again(cast):
    card = cast.roll(5, 2, push=True)
    cast.set(cast.margot, stress=10)
    tracks.give_aegis(cast.dean, cast.margot)
    amend(cast, card, push=True, ruling=1)
    assert (character_state(cast.margot).stress, character_state(cast.margot).aegis) == (10, 1)


@pytest.mark.parametrize(("stress", "aegis"), [(4, False), (5, True)])
def test_f5_taking_a_push_back_lowers_only_the_stress_that_it_marked(cast, stress, aegis):
    cast.set(cast.margot, stress=stress)
    if aegis:
        tracks.give_aegis(cast.dean, cast.margot)
    card = cast.roll(5, 2, push=True)
    assert state_of(card).roll.spec.stress == 5
    amend(cast, card)
    assert state_of(card).roll.spec.stress == character_state(cast.margot).stress == stress


def test_t7_a_lost_triumph_loses_its_effect_and_a_regained_one_owes_it_again(cast):
    card = cast.roll(10, 1)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.MOMENTUM)
    assert amend(cast, card, ruling=-2) == "9, Success"
    assert character_state(cast.margot).bank == ()
    amend(cast, card)
    assert Offer.objects.filter(card=card, removed=False).count() == 1


def test_t7_momentum_already_spent_is_not_given_twice(cast):
    card = cast.roll(10, 1)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.MOMENTUM)
    cast.roll(3)
    amend(cast, card, 2, push=True)
    assert (character_state(cast.margot).bank, character_state(cast.margot).stress) == ((), 1)


def test_t7_sycophant_is_applied_afresh_after_a_cost_is_removed(cast):
    card = cast.roll(10, 1, 2, push=True)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.SYCOPHANT)
    amend(cast, card)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.STORY_TELL, replaces="Sycophant")
    assert character_state(cast.margot).stress == 0


def test_t7_an_amendment_uses_the_sheet_as_it_was(cast):
    card = cast.roll(5, 2, skill=cast.rhetoric, background=True)
    cast.set(cast.margot, blood_marks=2)
    sheet.remove_trait(cast.dean, cast.rhetoric)
    assert amend(cast, card, skill=cast.rhetoric, background=True, ruling=1) == "9, Success"


def test_t7_a_player_amends_only_until_the_next_test(cast):
    card = cast.roll(3)
    later = cast.roll(4)
    with pytest.raises(Refusal, match="another test since"):
        amending.spend_serendipity(cast.player, card.uid)
    cast.undo(later)
    assert state_of(amending.spend_serendipity(cast.player, card.uid)).verdict == "10, Triumph"


def test_t7_the_dean_amends_at_any_time(cast):
    card = cast.roll(3)
    cast.roll(4)
    assert amend(cast, card, ruling=4, reason="He was asleep") == "7, Success"
    assert "The Dean: He was asleep" in state_of(card).outcomes


def test_t7_a_player_corrects_a_typed_face(cast):
    card = rolling.roll_test(
        cast.player, cast.margot, RollChoices(skill=cast.rhetoric), TypedDice(9, 2)
    )
    amending.correct_face(cast.player, card.uid, "d10-d10-1", [6])
    assert state_of(card).verdict == "8, Success"
    assert not Offer.objects.filter(removed=False)


def test_t7_only_the_dean_corrects_a_face_that_the_server_rolled(cast):
    card = cast.roll(2)
    with pytest.raises(Refusal, match="Only the Dean"):
        amending.correct_face(cast.player, card.uid, "d10-d10-1", [9])
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [9])
    assert state_of(card).verdict == "9, Success"


def test_t7_the_deans_correction_does_not_hand_the_die_to_the_player(cast):
    card = cast.roll(2)
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [3])
    with pytest.raises(Refusal, match="Only the Dean"):
        amending.correct_face(cast.player, card.uid, "d10-d10-1", [9])


def test_h3_serendipity_makes_a_triumph_and_costs_stay_paid(cast):
    card = cast.roll(1, 1, push=True)
    amending.spend_serendipity(cast.player, card.uid)
    now = character_state(cast.margot)
    assert (state_of(card).verdict, now.serendipity, now.stress) == ("10, Triumph", 3, 1)


def test_h3_its_ten_is_a_minimum_and_not_a_base(cast):
    card = cast.roll(6)
    amending.spend_serendipity(cast.player, card.uid)
    assert amend(cast, card, serendipity=True, ruling=2) == "10, Triumph"
    assert amend(cast, card, serendipity=True, ruling=6) == "12, Triumph"
    assert character_state(cast.margot).serendipity == 3


def test_h3_is_spent_once_a_test_and_never_on_a_triumph(cast):
    card = cast.roll(2)
    amending.spend_serendipity(cast.player, card.uid)
    with pytest.raises(AlreadyDone):
        amending.spend_serendipity(cast.dean, card.uid)
    with pytest.raises(Refusal, match="already a Triumph"):
        amending.spend_serendipity(cast.player, cast.roll(10, 1).uid)


def test_h4_the_curse_lands_before_sycophant_and_leaves_no_more_to_spend(cast):
    cast.set(cast.margot, serendipity=1)
    card = cast.roll(2)
    amending.spend_serendipity(cast.player, card.uid)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.SYCOPHANT)
    assert character_state(cast.margot).stress == 5
    with pytest.raises(Refusal, match="no Serendipity left"):
        amending.spend_serendipity(cast.player, cast.roll(2).uid)


def test_a_switch_does_not_rewrite_an_old_cost(cast):
    tracks.give_aegis(cast.dean, cast.margot)
    card = cast.roll(5, 2, push=True)
    set_switch(cast.dean, "aegis_covers", "harm_only")
    amend(cast, card, push=True, ruling=1)
    assert (character_state(cast.margot).stress, character_state(cast.margot).aegis) == (0, 0)


def test_h3_the_dean_can_give_it_back_with_its_curse(cast):
    cast.set(cast.margot, serendipity=1, stress=2)
    card = cast.roll(6)
    amending.spend_serendipity(cast.player, card.uid)
    assert amend(cast, card, ruling=4) == "10, Triumph"
    assert (character_state(cast.margot).serendipity, character_state(cast.margot).stress) == (1, 2)


def test_h4_amending_an_earlier_serendipity_does_not_curse_again(cast):
    cast.set(cast.margot, serendipity=2)
    first = amending.spend_serendipity(cast.player, cast.roll(2).uid)
    amending.spend_serendipity(cast.player, cast.roll(2).uid)
    amend(cast, first, 3, serendipity=True, ally=cast.corvin)
    assert character_state(cast.margot).stress == 5


def test_t7_sycophant_does_not_reach_stress_that_was_marked_later(cast):
    card = amending.choose_effect(cast.player, cast.roll(10, 1).uid, AdditionalEffect.SYCOPHANT)
    deal.deal_stress(cast.dean, cast.margot, 3)
    amend(cast, card, 2, ally=cast.corvin)
    assert character_state(cast.margot).stress == 3


def test_t7_sycophant_clears_a_push_that_is_added_later(cast):
    card = amending.choose_effect(cast.player, cast.roll(10, 1).uid, AdditionalEffect.SYCOPHANT)
    amend(cast, card, 2, push=True)
    assert character_state(cast.margot).stress == 0


def test_t4_an_effect_that_has_been_used_stands(cast):
    card = amending.choose_effect(cast.player, cast.roll(10, 1).uid, AdditionalEffect.AEGIS)
    deal.deal_stress(cast.dean, cast.margot, 1)
    with pytest.raises(Refusal, match="has been used"):
        amending.choose_effect(cast.player, card.uid, AdditionalEffect.MOMENTUM, replaces="Aegis")
    amending.choose_effect(cast.player, cast.roll(10, 1).uid, AdditionalEffect.AEGIS)
    for ruling in (-5, 0):
        amend(cast, card, ruling=ruling)
        assert character_state(cast.margot).aegis == 1
    assert not Offer.objects.filter(removed=False)


def test_t8_the_switch_also_ends_a_players_corrections(cast):
    card = rolling.roll_test(cast.player, cast.margot, RollChoices(), TypedDice(3))
    set_switch(cast.dean, "real_dice", "server_only")
    with pytest.raises(Refusal, match="server rolls everything"):
        amending.correct_face(cast.player, card.uid, "d10-d10-1", [9])
