"""Remarks, whispers, free dice and undo."""

from campaigns.games.interface import game_of
from rules.engine.dice import Dice
from rules.engine.free_dice.rolling import roll_free
from rules.engine.refusal import Refusal
from rules.log import undo
from rules.log.cards import CardState, FreeDice, Remark, may_see
from rules.log.recording import AlreadyDone, recording, require_dean
from rules.models import Card, Offer, Seat, Undo


def say(seat: Seat, text: str) -> Card:
    with recording(seat) as action:
        remark = Remark(seat.title, text, by_dean=seat.is_dean)
        return action.open_card(remark, undo=Undo.AUTHOR)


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
        remark = Remark(seat.title, text, hearer, by_dean=seat.is_dean)
        card = action.open_card(remark, undo=Undo.AUTHOR, sealed=True, confidant=player)
        action.create_offers(card, player.uid if seat.is_dean else Offer.DEAN)
        return card


def mark_whisper_read(seat: Seat, card_uid: str) -> None:
    """Close the Offer that keeps a whisper waiting until it has been read."""
    with recording(seat) as action:
        card = action.find(Card, card_uid, "whisper")
        for subject in seat.offer_subjects:
            if card.kind == Remark.kind and (offer := action.find_open_offer(card, subject)):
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
        if not card.sealed:
            raise AlreadyDone(card, "That roll is already in the open.")
        action.touch(card, sealed=False, position=action.revision, spotlit=action.revision)
        game_of(action.table).on_reveal(action, card)
        action.log(card, f"Revealed: {state.headline}", undo=Undo.NOBODY)
        return card
