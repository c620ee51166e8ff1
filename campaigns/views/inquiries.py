"""Views for opening, preparing and closing inquiries, and for answering their slots."""

from django.http import HttpRequest

from campaigns import board
from campaigns.actions import answering, inquiries
from campaigns.forms import AsForm, InquiryForm, SlotAnswerForm
from campaigns.gate import for_players
from campaigns.live.scene import Scene
from campaigns.models import Inquiry
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.engine.inquiries import CRUX, Fill, Kind
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.packs import pack_of
from rules.prose import prose
from sheets.party import Party


@for_players
@tap("GET", "POST")
def new_inquiry(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        data, party = read(InquiryForm, request.GET).cleaned_data, Party(seat.table)
        return tray(
            seat,
            "campaigns/inquiries/new.html",
            kind=data["kind"] or (Kind.MYSTERY if seat.is_dean else Kind.RESEARCH),
            chosen=data["scholar"],
            scholars=[each.named for each in party if each.is_playable_by(seat)],
            pack=pack_of(seat.table),
        )
    data = read(InquiryForm, request.POST).cleaned_data
    if data["mystery"]:
        made = inquiries.prepare_mystery(seat, data["mystery"])
    else:
        made = inquiries.open_inquiry(
            seat,
            data["kind"] or Kind.RESEARCH,
            data["title"],
            data["crux"],
            scholar_uid=data["scholar"],
            hidden=data["hidden"],
            key=data["key"],
        )
    return _peek_tray(seat, made.uid) if made.hidden else CLOSE_TRAY


@tap("GET")
def peek_inquiry(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    return _peek_tray(seat, uid)


@tap("POST")
def publish_inquiry(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    inquiries.publish(seat, uid)
    return CLOSE_TRAY


@for_players
@tap("POST")
def close_inquiry(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    inquiries.set_closed(seat, uid, closed="reopen" not in request.POST)
    return CLOSE_TRAY


@for_players
@tap("GET", "POST")
def answer_slot(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    if request.method == "POST":
        data = read(SlotAnswerForm, request.POST).cleaned_data
        text = data["pick"] or data["text"]
        answering.answer(
            seat, slot, text, sealed=data["sealed"] or "", truth=data["truth"], seen=data["seen"]
        )
        return CLOSE_TRAY
    return answer_tray(seat, slot)


@tap("POST")
def slot_truth(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    truth = read(SlotAnswerForm, request.POST).cleaned_data["truth"]
    answering.set_truth(seat, slot, truth=bool(truth))
    return _peek_tray(seat, board.slot_in_play(seat.table, slot).inquiry.uid)


@tap("POST")
def slot_rolled(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    answering.set_rolled(seat, slot, rolled="chosen" not in request.POST)
    return CLOSE_TRAY


@for_players
@tap("POST")
def weave(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    answering.weave(seat, slot)
    woven = board.slot_in_play(seat.table, slot)
    return CLOSE_TRAY if woven.text else answer_tray(seat, slot)


@for_players
@tap("POST")
def conclude(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    answering.conclude(seat, slot, read(AsForm, request.POST).cleaned_data["scholar"])
    return CLOSE_TRAY


@for_players
@tap("GET", "POST")
def learn(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        return answering.learn(seat, uid, harms="harms" in request.POST)
    inquiry = _get_inquiry(seat, uid, hidden=False)
    seen = board.board_of(inquiry, seat.table)
    return tray(
        seat,
        "campaigns/inquiries/learn.html",
        board=seen,
        scholar=Party(seat.table).played_by(seat, seen.owner.key if seen.owner else "").standing,
        harms=pack_of(seat.table, with_hidden=True).harms(seen.slots[-1].text),
        rest=inquiry.rest_to_learn,
    )


def answer_tray(seat: Seat, uid: str) -> str:
    slot = board.slot_in_play(seat.table, uid)
    is_element = slot.inquiry.kind == Kind.SPELL and slot.number != CRUX
    return tray(
        seat,
        "campaigns/inquiries/answer.html",
        slot=board.slot_seen(slot, seat.table),
        title=slot.inquiry.title,
        rows=answering.element_table(seat.table, slot) if is_element else (),
        # Opening this tray counts as the Dean's Peek.
        answer=slot.sealed.answer if seat.is_dean else "",
        lead=slot.sealed.false_lead if seat.is_dean and slot.fill == Fill.UNVERIFIED else "",
    )


def _get_inquiry(seat: Seat, uid: str, **where: bool) -> Inquiry:
    inquiry = next(iter(board.inquiries_at(seat.table, uid=uid, **where)), None)
    if inquiry is None:
        raise Refusal("That inquiry is no longer in play.")
    return inquiry


def _peek_tray(seat: Seat, uid: str) -> str:
    """The Dean's view of an inquiry's sealed text, and of the numbers still to be guessed."""
    inquiry, rivals = _get_inquiry(seat, uid), Scene(seat.table_id).rivals
    slots = [
        {
            "seen": board.slot_seen(slot, seat.table),
            "text": prose(slot, "text", rivals),
            "truth": slot.sealed.truth,
            "secrets": [(a.scholar.name, a.secret) for a in slot.attempts.all() if not a.guess],
            **{field: prose(slot.sealed, field, rivals) for field in slot.sealed.autosaved_fields},
        }
        for slot in inquiry.slots.all()
    ]
    return tray(
        seat,
        "campaigns/inquiries/peek.html",
        uid=uid,
        hidden=inquiry.hidden,
        ready_made=bool(inquiry.key),
        title=prose(inquiry, "title", rivals),
        slots=slots,
    )
