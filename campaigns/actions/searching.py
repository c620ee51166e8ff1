"""Searching for a slot's answer: the test, hints, the guess and a miss (rules C2 to C4)."""

from dataclasses import replace

from campaigns import board
from campaigns.actions.answering import fill
from campaigns.actions.inquiries import ICON
from campaigns.actions.inquiry_offers import ask_for_answer, ask_for_guess
from campaigns.cards import Guessed
from campaigns.models import Attempt, Slot
from rules.engine import tracks, uses
from rules.engine.dice import Dice
from rules.engine.inquiries import (
    HINTS,
    PER_POINT,
    SECRET_DIE,
    UNVERIFIED_REST,
    Currency,
    Fill,
    Span,
    Way,
)
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Seat
from rules.recording import AlreadyDone, Recording, recording, require_dean
from sheets.actions.rolling import roll_for
from sheets.actions.staleness import require_card_as_seen
from sheets.cards import Tested
from sheets.choices import Choices
from sheets.models import Scholar
from sheets.party import Party


def search(seat: Seat, slot_uid: str, scholar_uid: str, choices: Choices, dice: Dice) -> Attempt:
    with recording(seat) as entry:
        party, scholar, slot, attempt = _load_search(entry, slot_uid, scholar_uid)
        if attempt and attempt.test:
            raise AlreadyDone(attempt.test, "That Search was already rolled.")
        purpose = f"Searching for the {slot.label}"
        card = roll_for(entry, party, scholar, replace(choices, search=True), dice, purpose)
        if attempt is None:
            attempt = _new_attempt(entry, slot, scholar, dice.house)
        entry.set(attempt, test=card)
        ask_for_guess(entry, attempt)
        return attempt


def buy_hint(
    seat: Seat, slot_uid: str, scholar_uid: str, points: int, currency: Currency, dice: Dice
) -> Attempt:
    """A price in Rest is paid in instalments, one for each call."""
    with recording(seat) as entry:
        party, scholar, slot, attempt = _load_search(entry, slot_uid, scholar_uid)
        if attempt and attempt.hint and not attempt.parts_owed:
            raise Refusal("An attempt has only one hint.")
        if attempt and attempt.hint and (attempt.hint, attempt.currency) != (points, currency):
            raise Refusal(f"A hint for {attempt.hint_price} is partly paid. Finish that one.")
        if attempt is None:
            attempt = _new_attempt(entry, slot, scholar, dice)
        after, rolled = uses.paid(
            scholar.standing, HINTS[points].cost(currency), dice, entry.switches
        )
        entry.set(attempt, hint=points, currency=currency.value, parts_paid=attempt.parts_paid + 1)
        if attempt.parts_owed:
            told = f"{attempt.parts_owed * PER_POINT} Rest more, and it is told"
        else:
            told = f"{HINTS[points].name.capitalize()}: {attempt.left}"
        price = f"{PER_POINT} Rest" if currency is Currency.REST else attempt.hint_price
        title = f"{scholar.name} gives {price} for a hint about the {slot.label}"
        party.record(entry, ICON, title, after, details=[rolled, told])
        return attempt


def lock_guess(seat: Seat, attempt_uid: str, guess: int) -> Card:
    with recording(seat) as entry:
        party, slot, attempt = _own_attempt(entry, attempt_uid)
        if attempt.guess:
            guesses = Card.objects.filter(table=entry.table, kind=Guessed.kind)
            first = guesses.filter(state__attempt=attempt.uid).last()
            raise AlreadyDone(first, "That guess was already locked.")
        _require_searchable(entry, slot)
        if not attempt.test:
            raise Refusal("Make the Search test first.")
        if guess not in Span():
            raise Refusal(f"A guess runs from 1 to {SECRET_DIE}.", "guess")
        require_card_as_seen(seat, attempt.test)
        test = Tested.of(attempt.test)
        entry.set(attempt.test, state=replace(test, locked=True).dump())
        entry.set(attempt, guess=guess, total=test.roll.working.total, day=entry.table.day)
        entry.depend_on(attempt, field="parts_paid")
        entry.close_offers(attempt.uid)
        state = board.guessed(attempt)
        if state.hit:
            fill(entry, slot, Fill.FOUND, state.scholar.name)
            state = replace(state, answer=slot.text)
        card = entry.open_card(state, undo=Entry.Undo.DEAN, subject=state.scholar.key)
        if state.hit:
            ask_for_answer(entry, party, card, slot)
        return card


def settle(seat: Seat, attempt_uid: str) -> Card:
    """After a miss, spend Rest to fill the slot with an answer that may be wrong (rule C4)."""
    with recording(seat) as entry:
        party, slot, attempt = _own_attempt(entry, attempt_uid)
        if not board.may_settle(attempt):
            raise Refusal("That is on offer only after a miss, while the slot is empty.")
        after = tracks.spend_rest(party.standings[attempt.scholar.uid], UNVERIFIED_REST)
        entry.set(attempt, settled=True)
        entry.depend_on(attempt, field="guess")
        fill(entry, slot, Fill.UNVERIFIED, after.name)
        title = f"{after.name} settles for an unverified {slot.label}"
        card = party.record(entry, ICON, title, after, undo=Entry.Undo.DEAN)
        ask_for_answer(entry, party, card, slot)
        return card


def waive_wait(seat: Seat, attempt_uid: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        _, slot, attempt = _own_attempt(entry, attempt_uid)
        if not board.must_wait(attempt, entry.table):
            raise Refusal(f"{attempt.scholar.name} has nothing to wait for.")
        entry.set(attempt, waived=True)
        entry.depend_on(attempt, field="guess")
        title = f"{attempt.scholar.name} may search for the {slot.label} again today"
        entry.note(ICON, title, undo=Entry.Undo.DEAN, subject=attempt.scholar.uid)


def _load_search(
    entry: Recording, slot_uid: str, scholar_uid: str
) -> tuple[Party, Scholar, Slot, Attempt | None]:
    """Check that the Scholar may search the slot. The attempt is None if none is under way."""
    party = Party(entry.table)
    scholar = party.played_by(entry.seat, scholar_uid)
    slot = board.slot_in_play(entry.table, slot_uid)
    _require_searchable(entry, slot)
    last = board.latest_attempt(slot, scholar_uid)
    if board.must_wait(last, entry.table):
        raise Refusal(f"{scholar.name} must wait for another day, unless the Dean waives it.")
    entry.depend_on(slot.inquiry, field="hidden")
    if last and last.guess:
        entry.depend_on(last, field="guess")
    return party, scholar, slot, last if last and not last.guess else None


def _require_searchable(entry: Recording, slot: Slot) -> None:
    if board.way_of(slot, entry.table) is not Way.SEARCH:
        raise Refusal(f"The {slot.label} cannot be searched for now.")
    # Block the undo of a reopening, which would leave a guess pending on a closed inquiry.
    entry.depend_on(slot.inquiry, field="closed")


def _new_attempt(entry: Recording, slot: Slot, scholar: Scholar, dice: Dice) -> Attempt:
    secret = dice.roll(SECRET_DIE, "The secret")
    return entry.create(Attempt(slot=slot, scholar=scholar, secret=secret))


def _own_attempt(entry: Recording, uid: str) -> tuple[Party, Slot, Attempt]:
    slot = board.slot_in_play(entry.table, entry.find(Attempt, uid, "search").slot.uid)
    attempt = next(each for each in slot.attempts.all() if each.uid == uid)
    party = Party(entry.table)
    party.played_by(entry.seat, attempt.scholar.uid)
    return party, slot, attempt
