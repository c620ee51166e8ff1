"""Searching for a slot's answer: the test, hints, the guess and a miss (rules C2 to C4)."""

from dataclasses import replace

from campaigns.inquiries import display
from campaigns.inquiries.actions import ICON
from campaigns.inquiries.cards import GuessCard
from campaigns.inquiries.offers import ask_for_answer, ask_for_guess
from campaigns.inquiries.slot_answers import fill_slot
from campaigns.models.inquiries import SearchAttempt, Slot
from rules.engine.dice import Dice
from rules.engine.ink.abilities import sheet_uses
from rules.engine.ink.character import tracks
from rules.engine.ink.inquiries import (
    HINTS,
    HOURS_OR_REST_PER_STRESS,
    SECRET_DIE,
    UNVERIFIED_REST,
    Currency,
    FillMethod,
    NumberRange,
    SlotStatus,
)
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.models import Card, Seat, Undo
from sheets.ink.log.cards import RollCard
from sheets.ink.log.stale_cards import require_card_as_seen
from sheets.ink.party import Party
from sheets.ink.rolling.actions import roll_for
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.table import switches_at
from sheets.models import Scholar


def roll_search(
    seat: Seat, slot_uid: str, scholar_uid: str, choices: RollChoices, dice: Dice, how: str = ""
) -> SearchAttempt:
    with recording(seat) as action:
        party, scholar, slot, attempt = _load_search(action, slot_uid, scholar_uid)
        if attempt and attempt.test:
            raise AlreadyDone(attempt.test, "That Search was already rolled.")
        purpose = ": ".join(filter(None, (f"Searching for the {slot.label}", how)))
        card = roll_for(action, party, scholar, replace(choices, search=True), dice, purpose)
        if attempt is None:
            attempt = _new_attempt(action, slot, scholar, dice.house)
        action.set(attempt, test=card)
        ask_for_guess(action, attempt)
        return attempt


def buy_hint(
    seat: Seat, slot_uid: str, scholar_uid: str, points: int, currency: Currency, dice: Dice
) -> SearchAttempt:
    """A price in Rest is paid in instalments, one for each call."""
    with recording(seat) as action:
        party, scholar, slot, attempt = _load_search(action, slot_uid, scholar_uid)
        if attempt and attempt.hint and not attempt.parts_owed:
            raise Refusal("An attempt has only one hint.")
        if attempt and attempt.hint and (attempt.hint, attempt.currency) != (points, currency):
            raise Refusal(f"A hint for {attempt.hint_price} is partly paid. Finish that one.")
        if attempt is None:
            attempt = _new_attempt(action, slot, scholar, dice)
        cost, switches = HINTS[points].cost(currency), switches_at(action.table)
        after, rolled = sheet_uses.pay_outside_roll(scholar.stats, cost, dice, switches)
        action.set(attempt, hint=points, currency=currency.value, parts_paid=attempt.parts_paid + 1)
        if attempt.parts_owed:
            told = f"{attempt.parts_owed * HOURS_OR_REST_PER_STRESS} Rest more, and it is told"
        else:
            told = f"{HINTS[points].name.capitalize()}: {attempt.left}"
        in_rest = currency is Currency.REST
        price = f"{HOURS_OR_REST_PER_STRESS} Rest" if in_rest else attempt.hint_price
        title = f"{scholar.name} gives {price} for a hint about the {slot.label}"
        party.record(action, ICON, title, after, details=[rolled, told])
        return attempt


def lock_guess(seat: Seat, attempt_uid: str, guess: int) -> Card:
    with recording(seat) as action:
        party, slot, attempt = _own_attempt(action, attempt_uid)
        if attempt.guess:
            guesses = Card.objects.filter(table=action.table, kind=GuessCard.kind)
            first = guesses.filter(state__attempt=attempt.uid).last()
            raise AlreadyDone(first, "That guess was already locked.")
        _require_searchable(action, slot)
        if not attempt.test:
            raise Refusal("Make the Search test first.")
        if guess not in NumberRange():
            raise Refusal(f"A guess runs from 1 to {SECRET_DIE}.", "guess")
        require_card_as_seen(seat, attempt.test)
        test = RollCard.of(attempt.test)
        action.set(attempt.test, state=replace(test, locked=True).dump())
        action.set(attempt, guess=guess, total=test.roll.breakdown.total, day=action.table.day)
        action.depend_on(attempt, field="parts_paid")
        action.close_offers(attempt.uid)
        state = display.guess_card(attempt)
        if state.hit:
            fill_slot(action, slot, SlotStatus.FOUND, state.scholar.name)
            state = replace(state, answer=slot.text)
        card = action.open_card(state, undo=Undo.DEAN, subject=state.scholar.key)
        if state.hit:
            ask_for_answer(action, party, card, slot)
        return card


def accept_unverified(seat: Seat, attempt_uid: str) -> Card:
    """After a miss, spend Rest to fill the slot with an answer that may be wrong (rule C4)."""
    with recording(seat) as action:
        party, slot, attempt = _own_attempt(action, attempt_uid)
        if not display.may_settle(attempt):
            raise Refusal("That is on offer only after a miss, while the slot is empty.")
        after = tracks.spend_rest(party.all_stats[attempt.scholar.uid], UNVERIFIED_REST)
        action.set(attempt, settled=True)
        action.depend_on(attempt, field="guess")
        fill_slot(action, slot, SlotStatus.UNVERIFIED, after.name)
        title = f"{after.name} settles for an unverified {slot.label}"
        card = party.record(action, ICON, title, after, undo=Undo.DEAN)
        ask_for_answer(action, party, card, slot)
        return card


def waive_wait(seat: Seat, attempt_uid: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        _, slot, attempt = _own_attempt(action, attempt_uid)
        if not display.must_wait(attempt, action.table):
            raise Refusal(f"{attempt.scholar.name} has nothing to wait for.")
        action.set(attempt, waived=True)
        action.depend_on(attempt, field="guess")
        title = f"{attempt.scholar.name} may search for the {slot.label} again today"
        action.note(ICON, title, undo=Undo.DEAN, subject=attempt.scholar.uid)


def _load_search(
    action: Recording, slot_uid: str, scholar_uid: str
) -> tuple[Party, Scholar, Slot, SearchAttempt | None]:
    """Check that the Scholar may search the slot. The attempt is None if none is under way."""
    party = Party(action.table)
    scholar = party.played_by(action.seat, scholar_uid)
    slot = display.slot_in_play(action.table, slot_uid)
    _require_searchable(action, slot)
    last = display.latest_attempt(slot, scholar_uid)
    if display.must_wait(last, action.table):
        raise Refusal(f"{scholar.name} must wait for another day, unless the Dean waives it.")
    action.depend_on(slot.inquiry, field="hidden")
    if last and last.guess:
        action.depend_on(last, field="guess")
    return party, scholar, slot, last if last and not last.guess else None


def _require_searchable(action: Recording, slot: Slot) -> None:
    if display.way_to_fill_slot(slot, action.table) is not FillMethod.SEARCH:
        raise Refusal(f"The {slot.label} cannot be searched for now.")
    # Block the undo of a reopening, which would leave a guess pending on a closed inquiry.
    action.depend_on(slot.inquiry, field="closed")


def _new_attempt(action: Recording, slot: Slot, scholar: Scholar, dice: Dice) -> SearchAttempt:
    secret = dice.roll(SECRET_DIE, "The secret")
    return action.create(SearchAttempt(slot=slot, scholar=scholar, secret=secret))


def _own_attempt(action: Recording, uid: str) -> tuple[Party, Slot, SearchAttempt]:
    slot = display.slot_in_play(action.table, action.find(SearchAttempt, uid, "search").slot.uid)
    attempt = next(each for each in slot.attempts.all() if each.uid == uid)
    party = Party(action.table)
    party.played_by(action.seat, attempt.scholar.uid)
    return party, slot, attempt
