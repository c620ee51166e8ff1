"""Spending, giving and dealing Tokens (rules K1 to K3). Mule tests are with the rolls."""

from dataclasses import replace

from rules.engine import tokens
from rules.models import Card, Offer, Seat
from rules.recording import recording, require_dean
from sheets.actions.asking import BOUGHT
from sheets.party import Party

ICON = "coins"


def pay_dean(seat: Seat, scholar_uid: str, buys: str, words: str = "") -> Card:
    """K2: `buys` is a clue or a story development."""
    with recording(seat) as entry:
        party = Party(entry.table)
        after = tokens.spend(party.played_by(seat, scholar_uid).standing)
        title = f"{after.name} spends a Token on {buys}"
        card = party.record(entry, ICON, title, after, details=[words])
        entry.create_offers(card, Offer.DEAN, kind=BOUGHT)
        return card


def give_token(seat: Seat, giver_uid: str, taker_uid: str) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        giver, taker = party.played_by(seat, giver_uid), party.scholar(taker_uid)
        after = tokens.give(giver.standing, taker.standing, entry.switches)
        return party.record(entry, ICON, f"{giver.name} gives {taker.name} a Token", *after)


def trade_rest(seat: Seat, scholar_uid: str, amount: int) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        after = tokens.trade(party.played_by(seat, scholar_uid).standing, amount, entry.switches)
        return party.record(entry, ICON, f"{after.name} spends a Token to trade Rest", after)


def hard_move(seat: Seat, taker_uid: str, words: str = "") -> Card:
    """The Dean spends a Token, which goes to a Scholar who has none (rule K3)."""
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        after = tokens.receive(party.scholar(taker_uid).standing)
        title = f"The Dean makes a hard move, and {after.name} gets the Token"
        return party.record(entry, ICON, title, after, details=[words])


def deal_afresh(seat: Seat) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        after = [replace(each, token=1, token_gifted=0) for each in party.standings.values()]
        return party.record(entry, ICON, "The Dean deals the Tokens afresh", *after)
