"""Finding a Blood & Salt card and saving a new state on it."""

from typing import TypeVar

from rules.engine.refusal import Refusal
from rules.log.cards import CardState
from rules.log.recording import Recording
from rules.models import Card, Undo

S = TypeVar("S", bound=CardState)


def find_card(action: Recording, kind: type[S], uid: str) -> tuple[Card, S]:
    card = action.find(Card, uid, "card")
    if card.kind != kind.kind:
        raise Refusal("That cannot be done with this card.")
    return card, kind.of(card)


def update_card(
    action: Recording, card: Card, state: CardState, summary: str, *, undo: Undo
) -> Card:
    action.sync_offers(card, CardState.of(card), state)
    action.set(card, state=state.dump())
    action.log(card, summary, undo=undo)
    return card
