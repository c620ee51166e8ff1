"""Views for opening, preparing and closing inquiries, and for answering their slots."""

from django.http import HttpRequest

from campaigns.first_evening import spoilers
from campaigns.games.interface import Spoiler
from campaigns.inquiries import actions, display, slot_answers
from campaigns.inquiries.forms import ActingScholarForm, InquiryForm, SlotAnswerForm
from campaigns.models.inquiries import Inquiry
from rules.engine.ink.inquiries import CRUX, InquiryKind, SlotStatus
from rules.models import Seat
from rules.packs.ink.loading import pack_of
from rules.text.display import autosaved_text, conflicts_at
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.party import Party


@for_players
@tap("GET", "POST")
def new_inquiry(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        data, party = form_data(InquiryForm, request.GET), Party(seat.table)
        asks_first = seat.is_dean and spoilers.must_ask(request, seat, Spoiler.READY_MADE)
        if data["mystery"] and asks_first:
            return spoilers.question_tray(request, seat, Spoiler.READY_MADE, data["mystery"])
        pack = pack_of(seat.table)
        return tray(
            seat,
            "campaigns/inquiries/new.html",
            kind=data["kind"] or (InquiryKind.MYSTERY if seat.is_dean else InquiryKind.RESEARCH),
            chosen=data["scholar"],
            scholars=[each.named for each in party if each.is_playable_by(seat)],
            pack=pack,
            asks_first=asks_first,
            only_ready_made=seat.is_dean and data["ready_made"] and bool(pack.mysteries),
        )
    data = form_data(InquiryForm, request.POST)
    if data["mystery"]:
        made = actions.prepare_mystery(seat, data["mystery"])
        spoilers.agree(request, Spoiler.READY_MADE)
        return _setup_tray(seat, made)
    made = actions.open_inquiry(
        seat,
        data["kind"] or InquiryKind.RESEARCH,
        data["title"],
        data["crux"],
        scholar_uid=data["scholar"],
        hidden=data["hidden"],
        key=data["key"],
    )
    return _peek_tray(seat, made.uid) if made.hidden else CLOSE_TRAY


@tap("GET")
def peek_inquiry(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    return spoilers.question_before(request, seat, uid) or _peek_tray(seat, uid)


@tap("POST")
def publish_inquiry(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    actions.publish_inquiry(seat, uid)
    return CLOSE_TRAY


@for_players
@tap("POST")
def close_inquiry(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    actions.set_closed(seat, uid, closed="reopen" not in request.POST)
    return CLOSE_TRAY


@for_players
@tap("GET", "POST")
def answer_slot(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    if request.method == "POST":
        data = form_data(SlotAnswerForm, request.POST)
        text = data["pick"] or data["text"]
        slot_answers.answer_slot(
            seat, slot, text, sealed=data["sealed"] or "", truth=data["truth"], seen=data["seen"]
        )
        return CLOSE_TRAY
    inquiry = display.slot_in_play(seat.table, slot).inquiry
    if seat.is_dean and (question := spoilers.question_before(request, seat, inquiry.uid)):
        return question
    return answer_tray(seat, slot)


@tap("POST")
def set_slot_truth(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    truth = form_data(SlotAnswerForm, request.POST)["truth"]
    slot_answers.set_truth(seat, slot, truth=bool(truth))
    return _peek_tray(seat, display.slot_in_play(seat.table, slot).inquiry.uid)


@tap("POST")
def set_slot_rolled(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    slot_answers.set_rolled(seat, slot, rolled="chosen" not in request.POST)
    return CLOSE_TRAY


@for_players
@tap("POST")
def fill_element_for_free(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    slot_answers.fill_element_for_free(seat, slot)
    filled = display.slot_in_play(seat.table, slot)
    return CLOSE_TRAY if filled.text else answer_tray(seat, slot)


@for_players
@tap("POST")
def buy_last_slot(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    slot_answers.buy_last_slot(seat, slot, form_data(ActingScholarForm, request.POST)["scholar"])
    return CLOSE_TRAY


@for_players
@tap("GET", "POST")
def learn_spell(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        return slot_answers.learn_spell(seat, uid, harms="harms" in request.POST)
    inquiry = display.inquiry_in_play(seat.table, uid=uid, hidden=False)
    seen = display.board_of(inquiry, seat.table)
    return tray(
        seat,
        "campaigns/inquiries/learn.html",
        board=seen,
        scholar=Party(seat.table).played_by(seat, seen.owner.key if seen.owner else "").stats,
        harms=pack_of(seat.table, with_hidden=True).harms(seen.slots[-1].text),
        rest=inquiry.rest_to_learn,
    )


def answer_tray(seat: Seat, uid: str) -> str:
    slot = display.slot_in_play(seat.table, uid)
    is_element = slot.inquiry.kind == InquiryKind.SPELL and slot.number != CRUX
    return tray(
        seat,
        "campaigns/inquiries/answer.html",
        slot=display.slot_view(slot, seat.table),
        title=slot.inquiry.title,
        rows=slot_answers.element_table(seat.table, slot) if is_element else (),
        # Opening this tray counts as the Dean's Peek.
        answer=slot.sealed.answer if seat.is_dean else "",
        lead=slot.sealed.false_lead if seat.is_dean and slot.fill == SlotStatus.UNVERIFIED else "",
    )


def _setup_tray(seat: Seat, inquiry: Inquiry) -> str:
    mysteries = pack_of(seat.table, with_hidden=True).mysteries
    mystery = next((each for each in mysteries if each.key == inquiry.key), None)
    return tray(seat, "campaigns/inquiries/setup.html", uid=inquiry.uid, mystery=mystery)


def _peek_tray(seat: Seat, uid: str) -> str:
    """The Dean's view of an inquiry's sealed text, and of the numbers still to be guessed."""
    inquiry, edit_conflicts = display.inquiry_in_play(seat.table, uid=uid), conflicts_at(seat.table)
    slots = [
        {
            "seen": display.slot_view(slot, seat.table),
            "text": autosaved_text(slot, "text", edit_conflicts),
            "truth": slot.sealed.truth,
            "secrets": [(a.scholar.name, a.secret) for a in slot.attempts.all() if not a.guess],
            **{
                field: autosaved_text(slot.sealed, field, edit_conflicts)
                for field in slot.sealed.autosaved_fields
            },
        }
        for slot in inquiry.slots.all()
    ]
    return tray(
        seat,
        "campaigns/inquiries/peek.html",
        uid=uid,
        hidden=inquiry.hidden,
        ready_made=bool(inquiry.key),
        title=autosaved_text(inquiry, "title", edit_conflicts),
        slots=slots,
    )
