"""Free dice, revealing a secret roll, and undo."""

from campaigns.games.interface import game_of
from rules.engine.dice import Dice
from rules.engine.free_dice.rolling import roll_free
from rules.engine.refusal import Refusal
from rules.log import undo
from rules.log.cards import CardState, FreeDice, may_see
from rules.log.recording import AlreadyDone, recording, require_dean
from rules.models import Card, Seat, Undo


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
