"""Opening and closing the Offers for the guesses and answers that an inquiry waits for."""

from campaigns.models.inquiries import Inquiry, SearchAttempt, Slot
from rules.engine.ink.inquiries import CRUX, InquiryKind, SlotStatus
from rules.log.recording import Recording
from rules.models import Card, Offer
from sheets.ink.party import Party

ANSWER = "answer"
GUESS = "guess"


def ask_for_answer(action: Recording, party: Party, card: Card, slot: Slot) -> None:
    if not slot.text:
        owner, chooser = slot.inquiry.scholar, Offer.DEAN
        if owner and is_chosen_by_scholar(slot) and party.get(owner.uid):
            chooser = owner.uid
        action.create_offers(card, chooser, kind=ANSWER, about=slot.uid)


def is_chosen_by_scholar(slot: Slot) -> bool:
    """The Scholar picks a Spell's element unless it is rolled or prepared (rule G2)."""
    return slot.inquiry.kind == InquiryKind.SPELL and not (slot.rolled or slot.sealed.answer)


def ask_for_guess(action: Recording, attempt: SearchAttempt) -> None:
    if attempt.test:
        action.create_offers(attempt.test, attempt.scholar.uid, kind=GUESS, about=attempt.uid)


def pause_searches(action: Recording, *slots: Slot) -> None:
    """Stop asking for guesses. Search tests and paid hints are kept for a reopening."""
    for slot in slots:
        for attempt in slot.attempts.all():
            # Block the undo of an earlier hint or guess, which would reopen its Offer.
            action.depend_on(attempt, field="guess")
            action.depend_on(attempt, field="parts_paid")
            action.close_offers(attempt.uid)


def end_searches(action: Recording, *slots: Slot) -> None:
    """For slots that will never be searched again."""
    pause_searches(action, *slots)
    for slot in slots:
        for attempt in slot.attempts.all():
            if not attempt.guess:
                action.set(attempt, removed=True)


def reopen_offers(action: Recording, card: Card, inquiry: Inquiry) -> None:
    """Ask for the answers and guesses that were pending when the inquiry was closed."""
    party = Party(action.table)
    offers = Offer.objects.filter(table=action.table, removed=False)
    waiting = set(offers.values_list("about", flat=True))
    for slot in inquiry.slots.all():
        if slot.number != CRUX and slot.fill != SlotStatus.EMPTY and slot.uid not in waiting:
            ask_for_answer(action, party, card, slot)
        for attempt in slot.attempts.filter(removed=False, guess=0).exclude(uid__in=waiting):
            if party.get(attempt.scholar.uid):
                ask_for_guess(action, attempt)
