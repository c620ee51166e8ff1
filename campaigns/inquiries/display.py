"""What a Seat may see of the inquiries: never sealed text, nor a secret yet to be guessed."""

from dataclasses import dataclass

from django.db.models import Prefetch

from campaigns.inquiries.cards import GuessCard
from campaigns.models.inquiries import Inquiry, SearchAttempt, Slot
from rules.engine.ink.abilities import abilities_of
from rules.engine.ink.inquiries import FillMethod, InquiryKind, SlotStatus, way_to_fill
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.log.cards import CardView
from rules.models import Seat, Table
from sheets.ink.log.card_buttons import ButtonContext, buttons_on
from sheets.ink.log.cards import RollCard
from sheets.ink.table import switches_at


@dataclass(frozen=True)
class SlotView:
    uid: str
    number: int
    label: str
    fill: str
    text: str
    finder: str
    way: FillMethod
    rolled: bool
    searchers: tuple[str, ...]

    @property
    def numeral(self) -> str:
        return ("I", "II", "III", "IV", "V")[self.number - 1]


@dataclass(frozen=True)
class InquiryBoard:
    uid: str
    kind: str
    title: str
    owner: Named | None
    closed: bool
    slots: tuple[SlotView, ...]
    # Newest first.
    searches: tuple[GuessCard, ...]

    @property
    def filled(self) -> int:
        return sum(slot.fill != SlotStatus.EMPTY for slot in self.slots[1:])

    @property
    def can_be_learned(self) -> bool:
        is_complete = all(slot.text for slot in self.slots[1:])
        return self.kind == InquiryKind.SPELL and not self.closed and is_complete


def inquiries_at(table: Table, /, **where: object) -> list[Inquiry]:
    attempts = SearchAttempt.objects.filter(removed=False).select_related("scholar", "test")
    found = Inquiry.objects.filter(table=table, removed=False, **where).select_related("scholar")
    return list(found.prefetch_related("slots", Prefetch("slots__attempts", attempts)))


def inquiry_in_play(table: Table, /, **where: object) -> Inquiry:
    if not (inquiries := inquiries_at(table, **where)):
        raise Refusal("That inquiry is no longer in play.")
    return inquiries[0]


def slot_in_play(table: Table, uid: str) -> Slot:
    """The slot, with its inquiry, the other slots and their attempts prefetched."""
    inquiry = inquiry_in_play(table, slots__uid=uid, hidden=False)
    return next(slot for slot in inquiry.slots.all() if slot.uid == uid)


def way_to_fill_slot(slot: Slot, table: Table) -> FillMethod:
    inquiry = slot.inquiry
    fills = {each.number: SlotStatus(each.fill) for each in inquiry.slots.all()}
    way = way_to_fill(InquiryKind(inquiry.kind), slot.number, fills, switches_at(table))
    # An unverified slot can be checked even after its inquiry closes, unless that is a Spell.
    may_verify = slot.fill == SlotStatus.UNVERIFIED and inquiry.kind != InquiryKind.SPELL
    return FillMethod.NONE if inquiry.closed and not may_verify else way


def latest_attempt(slot: Slot, scholar_uid: str) -> SearchAttempt | None:
    own = [each for each in slot.attempts.all() if each.scholar.uid == scholar_uid]
    return own[-1] if own else None


def must_wait(attempt: SearchAttempt | None, table: Table) -> bool:
    """C4: after a miss, the Scholar must wait until another day to search again."""
    if not (attempt and attempt.guess) or guess_card(attempt).hit:
        return False
    return attempt.day == table.day and not attempt.waived


def may_settle(attempt: SearchAttempt | None) -> bool:
    if not (attempt and attempt.guess) or attempt.settled or attempt.slot.inquiry.closed:
        return False
    return attempt.slot.fill == SlotStatus.EMPTY and not guess_card(attempt).hit


def free_element_ability(inquiry: Inquiry) -> str:
    """The name of the Scholar's ability that can still fill an element for free, or ""."""
    if inquiry.kind != InquiryKind.SPELL or inquiry.woven or not inquiry.scholar:
        return ""
    return next((a.name for a in abilities_of(inquiry.scholar.stats) if a.fills_element), "")


def guess_card(attempt: SearchAttempt) -> GuessCard:
    assert attempt.guess, "the secret is shown only once the guess is locked"
    slot = attempt.slot
    return GuessCard(
        attempt.uid,
        attempt.scholar.named,
        Named(slot.inquiry.uid, slot.inquiry.title),
        Named(slot.uid, slot.label),
        attempt.total,
        attempt.left,
        "" if attempt.parts_owed else attempt.hint_price,
        attempt.guess,
        attempt.secret,
        RollCard.of(attempt.test).roll if attempt.test else None,
    )


def slot_view(slot: Slot, table: Table) -> SlotView:
    way = way_to_fill_slot(slot, table)
    attempts = slot.attempts.all() if way is FillMethod.SEARCH else []
    searchers = (each.scholar for each in attempts if not each.guess)
    return SlotView(
        slot.uid,
        slot.number,
        slot.label,
        slot.fill,
        slot.text,
        slot.finder,
        way,
        slot.rolled,
        tuple(each.name for each in searchers if not (each.fate or each.removed)),
    )


def board_of(inquiry: Inquiry, table: Table) -> InquiryBoard:
    slots = inquiry.slots.all()
    locked = [each for slot in slots for each in slot.attempts.all() if each.guess]
    return InquiryBoard(
        inquiry.uid,
        inquiry.kind,
        inquiry.title,
        inquiry.scholar.named if inquiry.scholar else None,
        inquiry.closed,
        tuple(slot_view(slot, table) for slot in slots),
        tuple(map(guess_card, sorted(locked, key=lambda each: -each.pk))),
    )


def boards_for(seat: Seat, inquiries: list[Inquiry]) -> tuple[InquiryBoard, ...]:
    """Newest first."""
    return tuple(board_of(each, seat.table) for each in reversed(inquiries) if not each.hidden)


@buttons_on.register
def _guess_card_buttons(state: GuessCard, card: CardView, context: ButtonContext) -> str:
    """This Seat's button on a guess: "answer" after a hit, "settle" after a miss, or none."""
    seat, plays = context.seat, context.party.uids_played_by(context.seat)
    if card.undone or not plays:
        return ""
    if state.hit:
        waiting = (each.subject for each in context.waiting if each.about == state.slot.key)
        return "answer" if set(waiting) & (plays | seat.offer_subjects) else ""
    attempts = SearchAttempt.objects.filter(table=seat.table, slot__inquiry__removed=False)
    own = state.scholar.key in plays
    return "settle" if own and may_settle(attempts.filter(uid=state.attempt).first()) else ""
