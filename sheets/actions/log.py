"""Revealing a secret roll."""

from rules.cards import CardState
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Seat
from rules.recording import AlreadyDone, recording, require_dean
from sheets.actions.revising import reclaim
from sheets.cards import Tested
from sheets.party import Party


def reveal(seat: Seat, card_uid: str) -> Card:
    """Show a secret roll to the table, as the newest thing in the log."""
    with recording(seat) as entry:
        require_dean(seat)
        card = entry.find(Card, card_uid, "roll")
        state = CardState.of(card)
        if not state.is_roll:
            raise Refusal("Only a roll can be revealed.")
        if not card.sealed:
            raise AlreadyDone(card, "That roll is already in the open.")
        entry.touch(card, sealed=False, position=entry.revision, spotlit=entry.revision)
        if isinstance(state, Tested) and (party := Party(entry.table)).get(card.subject):
            reclaim(entry, party, card, state.claim, entry.dice)
            entry.sync_offers(card, None, Tested.of(card))
        entry.log(card, f"Revealed: {state.headline}", undo=Entry.Undo.NOBODY)
        return card
