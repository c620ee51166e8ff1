import pytest

from campaigns.story.scenes.cutting import begin_scene
from rules.engine.ink.rolls.spec import (
    AdditionalEffect,
    Bracket,
    Load,
    MuleItem,
    RollAnswer,
    SpecialRoll,
)
from rules.engine.refusal import Refusal
from rules.models import Offer
from sheets.ink.amending import actions as amending
from sheets.ink.belongings import actions as belongings
from sheets.models import Item, Price, Scholar
from tests.support.cast import character_state, state_of


def reach(cast, *faces, **choices):
    return cast.roll(
        *faces, **{"special_roll": SpecialRoll.MULE, "item": "Rope", "price": 15, **choices}
    )


def test_e1_the_load_is_medium_until_changed(cast):
    assert Scholar.objects.get(uid=cast.margot).load == "Medium"


@pytest.mark.parametrize(
    ("load", "faces", "total"),
    [(Load.LIGHT, (5, 2, 3), 4), (Load.MEDIUM, (5, 2), 7), (Load.HEAVY, (5, 2, 3), 10)],
)
def test_e2_the_load_changes_a_mule_test_and_no_other(cast, load, faces, total):
    belongings.set_load(cast.player, cast.margot, load)
    assert state_of(reach(cast, *faces, skill=cast.rhetoric)).roll.breakdown.total == total
    assert state_of(cast.roll(5)).roll.breakdown.total == 5


def test_e2_encumbered_is_a_flaw_only_while_the_load_is_heavy(cast):
    with pytest.raises(Refusal, match="no longer on the sheet"):
        cast.roll(7, flaws=("encumbered",))
    belongings.set_load(cast.player, cast.margot, Load.HEAVY)
    assert state_of(cast.roll(7, flaws=("encumbered",))).verdict == "6, Failure"


def test_e3_a_failure_gives_and_costs_nothing(cast):
    with pytest.raises(Refusal, match="not on offer"):
        amending.answer(cast.player, reach(cast, 6).uid, RollAnswer.TAKE)


def test_e3_a_success_has_a_defect_and_payment_ends_amendments(cast):
    card = amending.answer(cast.player, reach(cast, 7).uid, RollAnswer.TAKE)
    assert (Item.objects.get().note, character_state(cast.margot).roaches) == ("With a defect", 85)
    with pytest.raises(Refusal, match="Only the Dean"):
        amending.spend_serendipity(cast.player, card.uid)


def test_e3_a_triumph_adds_one_to_tests_that_use_it_in_that_scene(cast):
    amending.answer(cast.player, reach(cast, 10, 1).uid, RollAnswer.TAKE)
    rope = (Item.objects.get().uid,)
    totals = [
        state_of(cast.roll(5, powers=powers)).roll.breakdown.total for powers in (rope, (), rope)
    ]
    begin_scene(cast.dean)
    assert [*totals, state_of(cast.roll(5, powers=rope)).roll.breakdown.total] == [6, 5, 6, 5]


def test_e4_the_brackets_top_is_the_default_and_a_price_decides_its_bracket(cast):
    assert (
        state_of(reach(cast, 7, price=None, bracket=Bracket.Specialty)).roll.spec.wanted.price
        == 100
    )
    assert state_of(reach(cast, 7, price=21)).roll.spec.wanted.bracket is Bracket.Specialty
    with pytest.raises(Refusal, match="from 0 to 1,000"):
        reach(cast, 7, price=1001)


def test_e4_whoever_cannot_or_will_not_pay_gets_nothing(cast):
    card = reach(cast, 7, bracket=Bracket.Legendary, price=None)
    with pytest.raises(Refusal, match="costs 1000"):
        amending.answer(cast.player, card.uid, RollAnswer.TAKE)
    amending.answer(cast.player, card.uid, RollAnswer.LEAVE)
    assert (Item.objects.count(), character_state(cast.margot).roaches) == (0, 100)


def test_e4_a_listed_price_stands(cast):
    belongings.set_price(cast.dean, MuleItem("Rope", Bracket.Standard, 12))
    assert state_of(reach(cast, 7, item="rope", price=1)).roll.spec.wanted.price == 12
    with pytest.raises(Refusal, match="listed at 12"):
        belongings.buy_item(
            cast.player, cast.margot, MuleItem("rope", Bracket.Cheap, 1), typed=True
        )
    belongings.buy_item(cast.player, cast.margot, MuleItem("ROPE", Bracket.Cheap, 1))
    assert character_state(cast.margot).roaches == 88


def test_e5_a_triumph_taken_as_a_success_pays_a_bracket_less(cast):
    card = amending.choose_effect(cast.player, reach(cast, 10, 1).uid, AdditionalEffect.MOMENTUM)
    amending.answer(cast.player, card.uid, RollAnswer.MAKESHIFT)
    now = character_state(cast.margot)
    assert (now.roaches, now.bank, Item.objects.get().perfect_in) == (95, (), "")
    assert (Price.objects.get().amount, Offer.objects.filter(removed=False).count()) == (15, 0)


def test_e5_not_for_cheap_things(cast):
    card = reach(cast, 10, 1, bracket=Bracket.Cheap, price=None)
    assert RollAnswer.MAKESHIFT not in state_of(card).roll.open_answers


def test_e3_a_late_effect_does_not_renew_the_plus_one(cast):
    card = amending.answer(cast.player, reach(cast, 10, 1).uid, RollAnswer.TAKE)
    begin_scene(cast.dean)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.STORY_TELL)
    assert state_of(cast.roll(5, powers=(Item.objects.get().uid,))).roll.breakdown.total == 5


def test_e4_roaches_are_earned_and_spent_but_not_overspent(cast):
    belongings.add_roaches(cast.player, cast.margot, 20)
    belongings.add_roaches(cast.player, cast.margot, -50)
    with pytest.raises(Refusal, match="costs 71"):
        belongings.add_roaches(cast.player, cast.margot, -71)
    assert character_state(cast.margot).roaches == 70
