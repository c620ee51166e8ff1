"""Spending, giving and dealing Tokens (rules K1 to K3). Mule tests are with the rolls."""

from dataclasses import replace

from rules.engine.ink.character import tokens
from rules.log.recording import recording, require_dean
from rules.models import Card, Offer, Seat
from sheets.ink.party import Party
from sheets.ink.requests.actions import TOKEN_PURCHASE
from sheets.ink.table import switches_at

ICON = "coins"


def pay_dean(seat: Seat, scholar_uid: str, buys: str, words: str = "") -> Card:
    """K2: `buys` is a clue or a story development."""
    with recording(seat) as action:
        party = Party(action.table)
        after = tokens.spend(party.played_by(seat, scholar_uid).stats)
        title = f"{after.name} spends a Token on {buys}"
        card = party.record(action, ICON, title, after, details=[words])
        action.create_offers(card, Offer.DEAN, kind=TOKEN_PURCHASE)
        return card


def give_token(seat: Seat, giver_uid: str, taker_uid: str) -> Card:
    with recording(seat) as action:
        party = Party(action.table)
        giver, taker = party.played_by(seat, giver_uid), party.scholar(taker_uid)
        after = tokens.give(giver.stats, taker.stats, switches_at(action.table))
        return party.record(action, ICON, f"{giver.name} gives {taker.name} a Token", *after)


def trade_rest(seat: Seat, scholar_uid: str, amount: int) -> Card:
    with recording(seat) as action:
        party = Party(action.table)
        before = party.played_by(seat, scholar_uid).stats
        after = tokens.trade(before, amount, switches_at(action.table))
        return party.record(action, ICON, f"{after.name} spends a Token to trade Rest", after)


def hard_move(seat: Seat, taker_uid: str, words: str = "") -> Card:
    """The Dean spends a Token, which goes to a Scholar who has none (rule K3)."""
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        after = tokens.receive(party.scholar(taker_uid).stats)
        title = f"The Dean makes a hard move, and {after.name} gets the Token"
        return party.record(action, ICON, title, after, details=[words])


def reset_tokens(seat: Seat) -> Card:
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        after = [replace(each, token=1, token_gifted=0) for each in party.all_stats.values()]
        return party.record(action, ICON, "The Dean deals the Tokens afresh", *after)
