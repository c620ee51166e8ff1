"""Remarks, whispers, free dice and undo."""

import re

from campaigns.games.interface import game_of
from rules.engine.dice import Dice
from rules.engine.free_dice.rolling import roll_free
from rules.engine.refusal import Refusal
from rules.log import undo
from rules.log.cards import CardState, FreeDice, Remark, may_see
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.models import Card, Offer, Seat, Undo

_ROLL_COMMAND = re.compile(r"\s*/r(?:oll)?(?=$|\s|\(|[0-9]*d[0-9%])", re.IGNORECASE)
_HOW_TO_ROLL = "Type dice after /roll, as in /roll d20+4 perception, /r 4d6kh3 or /r d20 2d6."


def say(seat: Seat, text: str) -> Card:
    with recording(seat) as action:
        state, who_may_undo = _remark_or_roll(action, text)
        return action.open_card(state, undo=who_may_undo)


def whisper(seat: Seat, text: str, player_uid: str = "") -> Card:
    """From a player to the Dean, or from the Dean to the player named."""
    with recording(seat) as action:
        if seat.is_dean and not player_uid:
            raise Refusal("Pick a player to whisper to.")
        player = action.find(Seat, player_uid, "player") if seat.is_dean else seat
        dean = f"the {action.table.terms.dean}"
        if player.role != Seat.Role.PLAYER:
            raise Refusal(f"A whisper is between a player and {dean}.")
        hearer = player.title if seat.is_dean else dean
        state, who_may_undo = _remark_or_roll(action, text, hearer)
        card = action.open_card(state, undo=who_may_undo, sealed=True, confidant=player)
        action.create_offers(card, player.uid if seat.is_dean else Offer.DEAN)
        return card


def _remark_or_roll(action: Recording, text: str, whispered_to: str = "") -> tuple[CardState, Undo]:
    """A remark that starts with /roll or /r is free dice, which only the Dean may undo."""
    seat = action.seat
    if not (command := _ROLL_COMMAND.match(text)):
        return Remark(seat.title, text, whispered_to, by_dean=seat.is_dean), Undo.AUTHOR
    if not (typed := text[command.end() :].strip()):
        raise Refusal(_HOW_TO_ROLL, "text")
    try:
        rolls = roll_free(typed, action.dice)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "text") from refusal
    return FreeDice(seat.title, rolls[0], "", rolls[1:], whispered_to), Undo.DEAN


def mark_whisper_read(seat: Seat, card_uid: str) -> None:
    """Close the Offer that keeps a whisper waiting until it has been read."""
    with recording(seat) as action:
        card = action.find(Card, card_uid, "whisper")
        is_whisper = CardState.of(card).is_whisper
        for subject in seat.offer_subjects:
            if is_whisper and (offer := action.find_open_offer(card, subject)):
                action.touch(offer, removed=True)


def roll_dice(
    seat: Seat, expression: str, dice: Dice, *, purpose: str = "", secret: bool = False
) -> Card:
    with recording(seat) as action:
        if secret:
            require_dean(seat)
        rolls = roll_free(expression, dice)
        state = FreeDice(seat.title, rolls[0], purpose, rolls[1:])
        return action.open_card(state, undo=Undo.DEAN, sealed=secret)


def undo_entry(seat: Seat, card_uid: str, revision: int) -> Card:
    with recording(seat) as action:
        card: Card | None = Card.objects.filter(table=action.table, uid=card_uid).first()
        if card is None or not may_see(seat, card):
            raise Refusal("That card is no longer in play.")
        plays = game_of(action.table).characters_in_play(action.table).uids_played_by(seat)
        return undo.undo(action, card, revision, plays)


def reveal_roll(seat: Seat, card_uid: str) -> Card:
    """Show a secret roll to the table, as the newest thing in the log."""
    with recording(seat) as action:
        require_dean(seat)
        card = action.find(Card, card_uid, "roll")
        state = CardState.of(card)
        if not state.is_roll:
            raise Refusal("Only a roll can be revealed.")
        if state.is_whisper:
            raise Refusal("A whispered roll cannot be revealed.")
        if not card.sealed:
            raise AlreadyDone(card, "That roll is already in the open.")
        action.touch(card, sealed=False, position=action.revision, spotlit=action.revision)
        game_of(action.table).on_reveal(action, card)
        action.log(card, f"Revealed: {state.headline}", undo=Undo.NOBODY)
        return card
