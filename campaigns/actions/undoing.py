"""Undoing a log entry, after asking the game which characters the Seat plays."""

from campaigns.games import game_of
from rules.actions import undo
from rules.cards import may_see
from rules.engine.refusal import Refusal
from rules.models import Card, Seat
from rules.recording import recording


def undo_entry(seat: Seat, card_uid: str, revision: int) -> Card:
    with recording(seat) as entry:
        card: Card | None = Card.objects.filter(table=entry.table, uid=card_uid).first()
        if card is None or not may_see(seat, card):
            raise Refusal("That card is no longer in play.")
        plays = game_of(entry.table).company(entry.table).uids_played_by(seat)
        return undo.undo(entry, card, revision, plays)
