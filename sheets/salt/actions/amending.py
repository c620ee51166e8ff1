"""Helpers for finding a Blood & Salt card and saving a new state on it."""

from typing import TypeVar

from rules.cards import CardState
from rules.engine.refusal import Refusal
from rules.models import Card, Entry
from rules.recording import Recording

S = TypeVar("S", bound=CardState)


def card_of(entry: Recording, kind: type[S], uid: str) -> tuple[Card, S]:
    card = entry.find(Card, uid, "card")
    if card.kind != kind.kind:
        raise Refusal("That cannot be done with this card.")
    return card, kind.of(card)


def restate(
    entry: Recording, card: Card, state: CardState, summary: str, *, undo: Entry.Undo
) -> Card:
    entry.sync_offers(card, CardState.of(card), state)
    entry.set(card, state=state.dump())
    entry.log(card, summary, undo=undo)
    return card
