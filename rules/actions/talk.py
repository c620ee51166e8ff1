"""Remarks, whispers and free dice."""

from rules.cards import FreeDice, Remark
from rules.engine.dice import Dice
from rules.engine.free_dice import roll_free
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Offer, Seat
from rules.recording import recording, require_dean


def say(seat: Seat, text: str) -> Card:
    with recording(seat) as entry:
        remark = Remark(seat.title, text, by_dean=seat.is_dean)
        return entry.open_card(remark, undo=Entry.Undo.AUTHOR)


def whisper(seat: Seat, text: str, player_uid: str = "") -> Card:
    """From a player to the Dean, or from the Dean to the player named."""
    with recording(seat) as entry:
        if seat.is_dean and not player_uid:
            raise Refusal("Pick a player to whisper to.")
        player = entry.find(Seat, player_uid, "player") if seat.is_dean else seat
        dean = f"the {entry.table.terms.dean}"
        if player.role != Seat.Role.PLAYER:
            raise Refusal(f"A whisper is between a player and {dean}.")
        hearer = player.title if seat.is_dean else dean
        remark = Remark(seat.title, text, hearer, by_dean=seat.is_dean)
        card = entry.open_card(remark, undo=Entry.Undo.AUTHOR, sealed=True, confidant=player)
        entry.create_offers(card, player.uid if seat.is_dean else Offer.DEAN)
        return card


def hear(seat: Seat, card_uid: str) -> None:
    """Close the Offer that keeps a whisper waiting until it has been read."""
    with recording(seat) as entry:
        card = entry.find(Card, card_uid, "whisper")
        for subject in seat.offer_subjects:
            if card.kind == Remark.kind and (offer := entry.find_open_offer(card, subject)):
                entry.touch(offer, removed=True)


def roll_dice(
    seat: Seat, expression: str, dice: Dice, *, purpose: str = "", secret: bool = False
) -> Card:
    with recording(seat) as entry:
        if secret:
            require_dean(seat)
        state = FreeDice(seat.title, roll_free(expression, dice), purpose)
        return entry.open_card(state, undo=Entry.Undo.DEAN, sealed=secret)
