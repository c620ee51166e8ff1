"""Asking and answering the question that a BLOODSALT earns (rule Z4)."""

from dataclasses import replace

from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Seat
from rules.recording import AlreadyDone, recording, require_dean
from rules.seen import StaleTap, as_seen
from sheets.models import Truth
from sheets.salt.actions.amending import card_of, restate
from sheets.salt.cards import Rolled
from sheets.salt.crew import Crew


def ask(seat: Seat, card_uid: str, question: str) -> Card:
    """An empty `question` dismisses the prompt. The player can still ask later, from the card."""
    with recording(seat) as entry:
        card, state = card_of(entry, Rolled, card_uid)
        sailor = Crew(entry.table).played_by(seat, state.sailor.key)
        if state.question:
            raise Refusal(f"A roll earns one question, and it was “{state.question}”", "question")
        if not state.may_ask:
            raise Refusal("No die equals the number, so there is no question to ask.")
        if state.settled and not question:
            raise AlreadyDone(card)
        summary = f"{sailor.name} asks: {question}" if question else f"{sailor.name} lets it go"
        if question:
            entry.touch(card, spotlit=entry.revision)
        now = replace(state, question=question, settled=not question)
        return restate(entry, card, now, summary, undo=Entry.Undo.AUTHOR)


def answer(seat: Seat, card_uid: str, words: str, *, to: str = "") -> Card:
    """Empty `words` mean that the GM answered aloud. `to` is the question that the GM saw."""
    with recording(seat) as entry:
        require_dean(seat)
        card, state = card_of(entry, Rolled, card_uid)
        if not state.question:
            raise Refusal("Nothing has been asked on this card.")
        if to and to != state.question:
            raise Refusal(f"The question is now “{state.question}” Close this and open it again.")
        if not state.owed_offers and words in ("", state.answer):
            raise AlreadyDone(card)
        if Rolled.of(as_seen(seat, card)).answer != state.answer:
            raise StaleTap(f"The answer is now “{state.answer}” Open it again to reword it.")
        if words and not state.answer:
            entry.create(Truth(card=card, session=entry.table.session))
        if words:
            entry.touch(card, spotlit=entry.revision)
        # Keep the answer out of the summary, which stays in the log even after an undo.
        how = "rewords the answer" if state.answer else "answers" if words else "answers aloud"
        now = replace(state, answer=words, settled=True)
        return restate(entry, card, now, f"The GM {how}", undo=Entry.Undo.DEAN)
