"""Opening, preparing, publishing and closing inquiries."""

from dataclasses import astuple
from itertools import zip_longest

from campaigns.chronicle.reveals import unhide
from campaigns.inquiries import mysteries
from campaigns.inquiries.offers import pause_searches, reopen_offers
from campaigns.models.inquiries import Inquiry, Slot, SlotSecret
from rules.engine.ink.inquiries import CRUX, LAST, InquiryKind, SlotStatus
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.models import NAME_LENGTH, Row, Seat, Undo
from rules.packs.ink.loading import pack_of
from sheets.ink.magic.spellcasting import empty_slots
from sheets.ink.party import Party
from sheets.models import Scholar, Spell

ICON = "search"
MAX_OPEN_INQUIRIES = 40
MAX_INQUIRIES = 300


def open_inquiry(
    seat: Seat,
    kind: InquiryKind,
    title: str,
    crux: str = "",
    *,
    scholar_uid: str = "",
    hidden: bool = False,
    answers: tuple[str, ...] = (),
    key: str = "",
) -> Inquiry:
    """`key` names a Spell in the pack, whose elements become the prepared `answers`."""
    with recording(seat) as action:
        if hidden or kind is InquiryKind.MYSTERY or not scholar_uid:
            require_dean(seat)
        scholar = Party(action.table).played_by(seat, scholar_uid) if scholar_uid else None
        if kind is InquiryKind.SPELL:
            if written := next((s for s in pack_of(action.table).spells if s.key == key), None):
                title, crux, answers = written.name, written.text, astuple(written.elements)
            _check_can_study(seat, scholar, title)
        if not title:
            raise Refusal("Give it a name first.", "title")
        inquiry = Inquiry(kind=kind.value, title=title, scholar=scholar, hidden=hidden)
        _create_with_slots(action, inquiry, crux, answers)
        if hidden:
            action.sealed_note(f"An inquiry is prepared: {title}")
        else:
            _announce(action, inquiry)
        return inquiry


def prepare_mystery(seat: Seat, key: str) -> Inquiry:
    """Copy one of the pack's mysteries into the Dean's prep, with its people, fight and scenes."""
    with recording(seat) as action:
        require_dean(seat)
        mystery = next((each for each in pack_of(action.table).mysteries if each.key == key), None)
        if mystery is None:
            raise Refusal("There is no such mystery.")
        taken = Inquiry.objects.filter(table=action.table, key=key, removed=False, closed=False)
        if taken.exists():
            raise Refusal(f"You have {mystery.title} already. It is under Inquiries.")
        pages = mysteries.prepare_people(action, mystery)
        people = (f"{each.name}. {each.about} {each.secret}" for each in mystery.people)
        notes = "\n\n".join((mystery.notes, *people))
        inquiry = Inquiry(kind=InquiryKind.MYSTERY.value, title=mystery.title, key=key, hidden=True)
        _create_with_slots(
            action, inquiry, mystery.crux, mystery.answers, mystery.false_leads, notes
        )
        fight = mysteries.stage_fight(action, mystery)
        mysteries.plan_scenes(action, mystery, inquiry, pages, fight)
        staged = f"Staged: {fight.name}" if fight else ""
        action.sealed_note(f"A mystery is prepared: {mystery.title}", staged)
        return inquiry


def publish_inquiry(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        inquiry = action.find(Inquiry, uid, "inquiry")
        if not inquiry.hidden:
            raise Refusal("That inquiry is open already.")
        action.set(inquiry, hidden=False)
        people = mysteries.hidden_people(action, inquiry)
        for page in people:
            unhide(action, page)
        people += mysteries.describe_people_met(action, inquiry)
        # Revealing a page cannot be undone, so neither can this if it revealed any.
        _announce(action, inquiry, Undo.NOBODY if people else Undo.AUTHOR)


def set_closed(seat: Seat, uid: str, *, closed: bool) -> None:
    """Close or reopen an inquiry. One that is still in the Dean's prep is discarded instead."""
    with recording(seat) as action:
        inquiry = action.find(Inquiry, uid, "inquiry")
        if not (closed and _is_own_inquiry(action, inquiry)):
            require_dean(seat)
        if inquiry.hidden:
            gone = mysteries.discard_prep(action, inquiry)
            action.set(inquiry, removed=True)
            action.sealed_note(f"{inquiry.title} is discarded", *gone)
        elif Spell.objects.filter(table=action.table, uid=inquiry.spell, removed=False).exists():
            raise Refusal(f"{inquiry.title} has been learned.")
        elif closed and not inquiry.closed:
            action.close_offers(*(slot.uid for slot in inquiry.slots.all()))
            action.set(inquiry, closed=True)
            pause_searches(action, *inquiry.slots.all())
            action.note(ICON, "An inquiry is put aside", inquiry.title, undo=Undo.AUTHOR)
        elif inquiry.closed and not closed:
            _require_room_to_open(action)
            action.set(inquiry, closed=False)
            title = "An inquiry is taken up again"
            card = action.note(ICON, title, inquiry.title, undo=Undo.AUTHOR)
            reopen_offers(action, card, inquiry)


def writable_row(action: Recording, uid: str) -> Row | None:
    """The Dean may edit any text of an inquiry. Its Scholar may edit the title and the Crux."""
    for model in (Inquiry, Slot, SlotSecret):
        row: Row | None = model.objects.filter(table=action.table, uid=uid, removed=False).first()
        if row and action.seat.is_dean:
            return row
        inquiry = row.inquiry if isinstance(row, Slot) and row.number == CRUX else row
        if isinstance(inquiry, Inquiry) and _is_own_inquiry(action, inquiry):
            return row
    return None


def _is_own_inquiry(action: Recording, inquiry: Inquiry) -> bool:
    return bool(not inquiry.hidden and inquiry.scholar and inquiry.scholar.is_held_by(action.seat))


def _check_can_study(seat: Seat, scholar: Scholar | None, name: str) -> None:
    if scholar is None:
        raise Refusal("Pick whose Spell it will be.")
    if not (empty_slots(scholar) or seat.is_dean):
        raise Refusal(f"That takes an empty Spell Slot, which {scholar.name} can buy for 1 XP.")
    if len(name) > NAME_LENGTH:
        raise Refusal(f"A Spell’s name has room for {NAME_LENGTH} characters.", "title")


def _require_room_to_open(action: Recording) -> None:
    still_open = Inquiry.objects.filter(table=action.table, removed=False, closed=False)
    if still_open.count() >= MAX_OPEN_INQUIRIES:
        raise Refusal(f"{MAX_OPEN_INQUIRIES} inquiries are open. Put one aside first.")


def _create_with_slots(
    action: Recording,
    inquiry: Inquiry,
    crux: str,
    answers: tuple[str, ...] = (),
    false_leads: tuple[str, ...] = (),
    notes: str = "",
) -> None:
    _require_room_to_open(action)
    if Inquiry.objects.filter(table=action.table, removed=False).count() >= MAX_INQUIRIES:
        raise Refusal(f"A campaign holds at most {MAX_INQUIRIES} inquiries, open or closed.")
    action.create(inquiry)
    if inquiry.scholar:
        action.depend_on(inquiry.scholar)
    first = Slot(inquiry=inquiry, number=CRUX, fill=SlotStatus.FOUND.value, text=crux)
    action.create(SlotSecret(slot=action.create(first), notes=notes))
    numbers = range(CRUX + 1, LAST + 1)
    for number, answer, lead in zip_longest(numbers, answers, false_leads, fillvalue=""):
        slot = action.create(Slot(inquiry=inquiry, number=number))
        action.create(SlotSecret(slot=slot, answer=answer, false_lead=lead))


def _announce(action: Recording, inquiry: Inquiry, undo: Undo = Undo.AUTHOR) -> None:
    scholar, kind = inquiry.scholar, InquiryKind(inquiry.kind)
    what = {
        InquiryKind.MYSTERY: "a mystery",
        InquiryKind.RESEARCH: "research",
        InquiryKind.SPELL: "a Spell inquiry",
    }
    title = f"{scholar.name if scholar else 'The Dean'} opens {what[kind]}"
    subject = scholar.uid if scholar else ""
    action.note(ICON, title, inquiry.title, undo=undo, subject=subject)
