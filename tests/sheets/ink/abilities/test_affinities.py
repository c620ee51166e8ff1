import pytest

from rules.engine.ink.rolls.spec import Tag
from rules.engine.refusal import Refusal
from sheets.ink.abilities import actions as abilities
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.sheet import tracks
from tests.support import dice
from tests.support.cast import character_state, harm_terms, owed, state_of, states


def test_xenoth_takes_1_off_a_foe_who_is_not_folk_and_never_off_stain(cast):
    cast.learn(cast.margot, "Xenoth")
    cast.hit(cast.foe(folk=False, ink_stain=1), cast.margot, 3)
    assert (character_state(cast.margot).stress, character_state(cast.margot).ink_stain) == (2, 1)


def test_xenoth_does_nothing_against_folk_or_when_switched_off(cast):
    xenoth = cast.learn(cast.margot, "Xenoth")
    cast.hit(cast.foe(), cast.margot, 3)
    abilities.switch_ability(cast.player, xenoth, off=True)
    deal.deal_stress(cast.dean, cast.margot, 1, eldritch=True)
    assert character_state(cast.margot).stress == 4


def test_savant_adds_half_competence_to_a_search(cast):
    cast.learn(cast.margot, "Savant")
    cast.set(cast.margot, competence=5)
    assert state_of(cast.roll(3, tags=(Tag.SEARCH,))).roll.breakdown.total == 5


def test_savant_adds_nothing_to_other_tests_or_when_unticked(cast):
    cast.learn(cast.margot, "Savant")
    assert state_of(cast.roll(3, tags=(Tag.SOCIAL,))).roll.breakdown.total == 3
    assert state_of(cast.roll(3, tags=(Tag.SEARCH,), off=("Savant",))).roll.breakdown.total == 3


@pytest.mark.parametrize(("face", "stress"), [(1, 9), (2, 10), (10, 10)])
def test_soulbound_keeps_the_last_slot_within_half_competence(cast, face, stress):
    cast.learn(cast.margot, "Soulbound")
    cast.set(cast.margot, stress=8)
    tracks.bank_bonus(cast.dean, cast.margot, 3, "Luck")
    cast.hit(cast.foe(), cast.margot, 3, face)
    assert (character_state(cast.margot).stress, len(character_state(cast.margot).bank)) == (
        stress,
        1,
    )


def test_soulbound_is_a_d10(cast):
    cast.learn(cast.margot, "Soulbound")
    cast.set(cast.margot, stress=8)
    card = cast.hit(cast.foe(), cast.margot, 3, 9)
    with pytest.raises(Refusal, match="A d10 cannot show 11"):
        amending.correct_face(cast.dean, card.uid, f"last-slot-harm-{cast.margot}", [11])


def test_soulbound_is_not_rolled_short_of_the_last_slot_or_against_a_strike(cast):
    cast.learn(cast.margot, "Soulbound")
    hound = cast.foe()
    cast.hit(hound, cast.margot, 3)
    cast.set(cast.margot, stress=10)
    assert owed(cast.hit(hound, cast.margot, 3)) == ["fate"]


def test_soulbound_shows_the_same_face_when_the_harm_is_worked_out_again(cast):
    cast.learn(cast.margot, "Soulbound")
    cast.learn(cast.corvin, "Blood Clot")
    cast.set(cast.margot, stress=4)
    card = cast.hit(cast.foe(competence=8), cast.margot, 2, 1)
    cast.react(card, "Blood Clot")
    assert (harm_terms(card)[-2:], character_state(cast.margot).stress) == (
        [("Blood Clot", -2), ("Soulbound", -1)],
        9,
    )
    amending.correct_face(cast.dean, card.uid, f"last-slot-harm-{cast.margot}", [7])
    assert character_state(cast.margot).stress == 10


def test_soulbound_is_passed_by_serendipity(cast):
    cast.learn(cast.margot, "Soulbound")
    cast.set(cast.margot, stress=8)
    card = cast.hit(cast.foe(), cast.margot, 3, 9)
    assert cast.reactions(card, cast.other_player) == {}
    cast.react(card, "Soulbound", seat=cast.player)
    assert (character_state(cast.margot).stress, character_state(cast.margot).serendipity) == (9, 3)


def test_soulbound_spares_a_cost_which_counts_as_paid(cast):
    soulbound = cast.learn(cast.margot, "Soulbound")
    cast.set(cast.margot, stress=9)
    pushed = state_of(cast.roll(5, 3, 1, push=True))
    assert (pushed.roll.breakdown.total, character_state(cast.margot).stress) == (8, 9)
    assert pushed.outcomes == ["Push: Soulbound shows 1, and spares the last slot"]
    with pytest.raises(Refusal, match="just now"):
        abilities.use_ability(cast.player, soulbound)

    dice.load(6)
    abilities.use_ability(cast.player, cast.learn(cast.margot, "Holy Wings"))
    assert character_state(cast.margot).maxed
    abilities.use_ability(cast.player, soulbound)
    now = character_state(cast.margot)
    assert (now.stress, now.serendipity, states(cast.margot)) == (9, 3, ["Flying"])
