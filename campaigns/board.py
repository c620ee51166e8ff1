"""What a Seat may see of the inquiries: never sealed text, nor a secret yet to be guessed."""

from dataclasses import dataclass

from django.db.models import Prefetch

from campaigns.cards import Guessed
from campaigns.models import Attempt, Inquiry, Slot
from rules.cards import CardView
from rules.engine.abilities import held_by
from rules.engine.inquiries import Fill, Kind, Way, way_to_fill
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.models import Seat, Table
from sheets.cards import Tested
from sheets.offers import Situation, offers_on


@dataclass(frozen=True)
class SlotSeen:
    uid: str
    number: int
    label: str
    fill: str
    text: str
    finder: str
    way: Way
    rolled: bool
    searchers: tuple[str, ...]

    @property
    def numeral(self) -> str:
        return ("I", "II", "III", "IV", "V")[self.number - 1]


@dataclass(frozen=True)
class Board:
    uid: str
    kind: str
    title: str
    owner: Named | None
    closed: bool
    slots: tuple[SlotSeen, ...]
    # Newest first.
    searches: tuple[Guessed, ...]

    @property
    def filled(self) -> int:
        return sum(slot.fill != Fill.EMPTY for slot in self.slots[1:])

    @property
    def can_be_learned(self) -> bool:
        return self.kind == Kind.SPELL and not self.closed and all(s.text for s in self.slots[1:])


def inquiries_at(table: Table, **where: object) -> list[Inquiry]:
    attempts = Attempt.objects.filter(removed=False).select_related("scholar", "test")
    found = Inquiry.objects.filter(table=table, removed=False, **where).select_related("scholar")
    return list(found.prefetch_related("slots", Prefetch("slots__attempts", attempts)))


def slot_in_play(table: Table, uid: str) -> Slot:
    """The slot, with its inquiry, the other slots and their attempts prefetched."""
    if not (inquiries := inquiries_at(table, slots__uid=uid, hidden=False)):
        raise Refusal("That inquiry is no longer in play.")
    return next(slot for slot in inquiries[0].slots.all() if slot.uid == uid)


def way_of(slot: Slot, table: Table) -> Way:
    inquiry = slot.inquiry
    fills = {each.number: Fill(each.fill) for each in inquiry.slots.all()}
    way = way_to_fill(Kind(inquiry.kind), slot.number, fills, table.switches)
    # An unverified slot can be checked even after its inquiry closes, unless that is a Spell.
    may_verify = slot.fill == Fill.UNVERIFIED and inquiry.kind != Kind.SPELL
    return Way.NONE if inquiry.closed and not may_verify else way


def latest_attempt(slot: Slot, scholar_uid: str) -> Attempt | None:
    own = [each for each in slot.attempts.all() if each.scholar.uid == scholar_uid]
    return own[-1] if own else None


def must_wait(attempt: Attempt | None, table: Table) -> bool:
    """C4: after a miss, the Scholar must wait until another day to search again."""
    if not (attempt and attempt.guess) or guessed(attempt).hit:
        return False
    return attempt.day == table.day and not attempt.waived


def may_settle(attempt: Attempt | None) -> bool:
    if not (attempt and attempt.guess) or attempt.settled or attempt.slot.inquiry.closed:
        return False
    return attempt.slot.fill == Fill.EMPTY and not guessed(attempt).hit


def weaver(inquiry: Inquiry) -> str:
    """The name of the Scholar's ability that can still fill an element for free, or ""."""
    if inquiry.kind != Kind.SPELL or inquiry.woven or not inquiry.scholar:
        return ""
    return next((a.name for a in held_by(inquiry.scholar.standing) if a.fills_element), "")


def guessed(attempt: Attempt) -> Guessed:
    assert attempt.guess, "the secret is shown only once the guess is locked"
    slot = attempt.slot
    return Guessed(
        attempt.uid,
        attempt.scholar.named,
        Named(slot.inquiry.uid, slot.inquiry.title),
        Named(slot.uid, slot.label),
        attempt.total,
        attempt.left,
        "" if attempt.parts_owed else attempt.hint_price,
        attempt.guess,
        attempt.secret,
        Tested.of(attempt.test).roll if attempt.test else None,
    )


def slot_seen(slot: Slot, table: Table) -> SlotSeen:
    way = way_of(slot, table)
    searching = (each for each in slot.attempts.all() if not each.guess and way is Way.SEARCH)
    return SlotSeen(
        slot.uid,
        slot.number,
        slot.label,
        slot.fill,
        slot.text,
        slot.finder,
        way,
        slot.rolled,
        tuple(
            each.scholar.name
            for each in searching
            if not (each.scholar.fate or each.scholar.removed)
        ),
    )


def board_of(inquiry: Inquiry, table: Table) -> Board:
    slots = inquiry.slots.all()
    locked = [each for slot in slots for each in slot.attempts.all() if each.guess]
    return Board(
        inquiry.uid,
        inquiry.kind,
        inquiry.title,
        inquiry.scholar.named if inquiry.scholar else None,
        inquiry.closed,
        tuple(slot_seen(slot, table) for slot in slots),
        tuple(map(guessed, sorted(locked, key=lambda each: -each.pk))),
    )


def boards_for(seat: Seat, inquiries: list[Inquiry]) -> tuple[Board, ...]:
    """Newest first."""
    return tuple(board_of(each, seat.table) for each in reversed(inquiries) if not each.hidden)


@offers_on.register
def _guess_card_offer(state: Guessed, card: CardView, situation: Situation) -> str:
    """This Seat's button on a guess: "answer" after a hit, "settle" after a miss, or none."""
    seat, plays = situation.seat, situation.party.uids_played_by(situation.seat)
    if card.undone or not plays:
        return ""
    if state.hit:
        waiting = (each.subject for each in situation.waiting if each.about == state.slot.key)
        return "answer" if set(waiting) & (plays | seat.offer_subjects) else ""
    attempts = Attempt.objects.filter(table=seat.table, slot__inquiry__removed=False)
    own = state.scholar.key in plays
    return "settle" if own and may_settle(attempts.filter(uid=state.attempt).first()) else ""
