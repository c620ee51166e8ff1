"""Opening and closing the Offers for the guesses and answers that an inquiry waits for."""

from campaigns.models import Attempt, Inquiry, Slot
from rules.engine.inquiries import CRUX, Fill, Kind
from rules.models import Card, Offer
from rules.recording import Recording
from sheets.party import Party

ANSWER = "answer"
GUESS = "guess"


def ask_for_answer(entry: Recording, party: Party, card: Card, slot: Slot) -> None:
    if not slot.text:
        owner = slot.inquiry.scholar
        chooser = owner.uid if owner and is_chosen(slot) and party.get(owner.uid) else Offer.DEAN
        entry.create_offers(card, chooser, kind=ANSWER, about=slot.uid)


def is_chosen(slot: Slot) -> bool:
    """The Scholar picks a Spell's element unless it is rolled or prepared (rule G2)."""
    return slot.inquiry.kind == Kind.SPELL and not (slot.rolled or slot.sealed.answer)


def ask_for_guess(entry: Recording, attempt: Attempt) -> None:
    if attempt.test:
        entry.create_offers(attempt.test, attempt.scholar.uid, kind=GUESS, about=attempt.uid)


def pause_searches(entry: Recording, *slots: Slot) -> None:
    """Stop asking for guesses. Search tests and paid hints are kept for a reopening."""
    for slot in slots:
        for attempt in slot.attempts.all():
            # Block the undo of an earlier hint or guess, which would reopen its Offer.
            entry.depend_on(attempt, field="guess")
            entry.depend_on(attempt, field="parts_paid")
            entry.close_offers(attempt.uid)


def end_searches(entry: Recording, *slots: Slot) -> None:
    """For slots that will never be searched again."""
    pause_searches(entry, *slots)
    for slot in slots:
        for attempt in slot.attempts.all():
            if not attempt.guess:
                entry.set(attempt, removed=True)


def ask_again(entry: Recording, card: Card, inquiry: Inquiry) -> None:
    """Ask for the answers and guesses that were pending when the inquiry was closed."""
    party = Party(entry.table)
    waiting = set(
        Offer.objects.filter(table=entry.table, removed=False).values_list("about", flat=True)
    )
    for slot in inquiry.slots.all():
        if slot.number != CRUX and slot.fill != Fill.EMPTY and slot.uid not in waiting:
            ask_for_answer(entry, party, card, slot)
        for attempt in slot.attempts.filter(removed=False, guess=0).exclude(uid__in=waiting):
            if party.get(attempt.scholar.uid):
                ask_for_guess(entry, attempt)
