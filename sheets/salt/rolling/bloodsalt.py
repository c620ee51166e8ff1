"""Asking and answering the question that a BLOODSALT earns (rule Z4)."""

from dataclasses import replace

from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, recording, require_dean
from rules.log.stale_taps import StaleTap, as_seen
from rules.models import Card, Seat, Undo
from sheets.models.salt import BloodsaltAnswer
from sheets.salt.cards import SaltRollCard
from sheets.salt.crew import Crew
from sheets.salt.rolling.actions import find_card, update_card


def ask(seat: Seat, card_uid: str, question: str) -> Card:
    """An empty `question` dismisses the prompt. The player can still ask later, from the card."""
    with recording(seat) as action:
        card, state = find_card(action, SaltRollCard, card_uid)
        sailor = Crew(action.table).played_by(seat, state.sailor.key)
        if state.question:
            raise Refusal(f"A roll earns one question, and it was “{state.question}”", "question")
        if not state.may_ask:
            raise Refusal("No die equals the number, so there is no question to ask.")
        if state.settled and not question:
            raise AlreadyDone(card)
        summary = f"{sailor.name} asks: {question}" if question else f"{sailor.name} lets it go"
        if question:
            action.touch(card, spotlit=action.revision)
        now = replace(state, question=question, settled=not question)
        return update_card(action, card, now, summary, undo=Undo.AUTHOR)


def answer(seat: Seat, card_uid: str, words: str, *, to: str = "") -> Card:
    """Empty `words` mean that the GM answered aloud. `to` is the question that the GM saw."""
    with recording(seat) as action:
        require_dean(seat)
        card, state = find_card(action, SaltRollCard, card_uid)
        if not state.question:
            raise Refusal("Nothing has been asked on this card.")
        if to and to != state.question:
            raise Refusal(f"The question is now “{state.question}” Close this and open it again.")
        if not state.owed_offers and words in ("", state.answer):
            raise AlreadyDone(card)
        if SaltRollCard.of(as_seen(seat, card)).answer != state.answer:
            raise StaleTap(f"The answer is now “{state.answer}” Open it again to reword it.")
        if words and not state.answer:
            action.create(BloodsaltAnswer(card=card, session=action.table.session))
        if words:
            action.touch(card, spotlit=action.revision)
        # Keep the answer out of the summary, which stays in the log even after an undo.
        how = "answers" if words else "answers aloud"
        summary = "The GM rewords the answer" if state.answer else f"The GM {how}"
        now = replace(state, answer=words, settled=True)
        return update_card(action, card, now, summary, undo=Undo.DEAN)
