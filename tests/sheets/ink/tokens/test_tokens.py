import pytest

from rules.engine.ink.rolls.spec import SpecialRoll
from rules.engine.refusal import Refusal
from sheets.ink.amending import actions as amending
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.roster import actions as roster
from sheets.ink.tokens import actions as tokens
from tests.support.cast import character_state, client_for, state_of


def dean_holds(cast, words):
    return f"You hold {words}" in client_for(cast.dean).get(cast.url("table")).text


def test_k1_tokens_number_as_many_as_the_scholars(cast):
    assert dean_holds(cast, "no Tokens")
    for uid in (cast.margot, cast.corvin):
        tokens.pay_dean(cast.dean, uid, "a clue")
    assert dean_holds(cast, "2 Tokens")
    roster.remove_scholar(cast.dean, cast.corvin)
    assert dean_holds(cast, "1 Token")
    tokens.reset_tokens(cast.dean)
    assert dean_holds(cast, "no Tokens")


def test_k2_a_token_buys_one_clue(cast):
    tokens.pay_dean(cast.player, cast.margot, "a clue")
    with pytest.raises(Refusal, match="holds no Token"):
        tokens.pay_dean(cast.player, cast.margot, "a clue")


def test_k3_a_hard_move_hands_it_to_a_scholar_who_has_none(cast):
    tokens.pay_dean(cast.player, cast.margot, "a clue")
    with pytest.raises(Refusal, match="already holds"):
        tokens.hard_move(cast.dean, cast.corvin)
    tokens.hard_move(cast.dean, cast.margot)
    assert character_state(cast.margot).token == 1


@pytest.mark.parametrize(("switch", "stress"), [("always", 2), ("through_dean", 3)])
def test_k4_a_gift_clears_one_stress_and_the_switch_stops_regifting(cast, switch, stress):
    set_switch(cast.dean, "regifting", switch)
    for uid in (cast.margot, cast.corvin):
        cast.set(uid, stress=3)
    with pytest.raises(Refusal, match="already holds"):
        tokens.give_token(cast.other_player, cast.corvin, cast.margot)
    tokens.pay_dean(cast.player, cast.margot, "a clue")
    tokens.give_token(cast.other_player, cast.corvin, cast.margot)
    tokens.give_token(cast.player, cast.margot, cast.corvin)
    assert (character_state(cast.corvin).stress, character_state(cast.margot).stress) == (2, stress)


def test_k4_a_token_that_has_been_through_the_dean_clears_stress_again(cast):
    set_switch(cast.dean, "regifting", "through_dean")
    cast.set(cast.margot, stress=3)
    tokens.pay_dean(cast.player, cast.margot, "a clue")
    tokens.give_token(cast.other_player, cast.corvin, cast.margot)
    tokens.pay_dean(cast.player, cast.margot, "a clue")
    tokens.hard_move(cast.dean, cast.margot)
    tokens.give_token(cast.player, cast.margot, cast.corvin)
    assert character_state(cast.margot).stress == 2


def test_k4_nobody_gives_a_token_to_themselves(cast):
    with pytest.raises(Refusal, match="another Scholar"):
        tokens.give_token(cast.player, cast.margot, cast.margot)


def test_k5_trades_rest_for_as_much_stress(cast):
    cast.set(cast.margot, stress=4, rest=5)
    for amount, reason in ((6, "takes 6 Rest"), (5, "5 Stress that can be cleared")):
        with pytest.raises(Refusal, match=reason):
            tokens.trade_rest(cast.player, cast.margot, amount)
    tokens.trade_rest(cast.player, cast.margot, 3)
    now = character_state(cast.margot)
    assert (now.stress, now.rest, now.token) == (1, 2, 0)


@pytest.mark.parametrize("before", [True, False])
def test_k6_makes_a_mule_test_a_triumph_before_or_after(cast, before):
    card = cast.roll(2, special_roll=SpecialRoll.MULE, token=before)
    if not before:
        amending.spend_token(cast.player, card.uid)
    assert (state_of(card).verdict, character_state(cast.margot).token) == ("10, Triumph", 0)


def test_k6_no_other_test(cast):
    with pytest.raises(Refusal, match="only of a Mule test"):
        amending.spend_token(cast.player, cast.roll(2).uid)
