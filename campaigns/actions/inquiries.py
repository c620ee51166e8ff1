"""Opening, preparing, publishing and closing inquiries."""

from dataclasses import astuple
from itertools import zip_longest

from campaigns.actions import mysteries
from campaigns.actions.inquiry_offers import ask_again, pause_searches
from campaigns.actions.revealing import unhide
from campaigns.models import Inquiry, Sealed, Slot
from rules.engine.inquiries import CRUX, LAST, Fill, Kind
from rules.engine.refusal import Refusal
from rules.models import NAME_LENGTH, Entry, Row, Seat
from rules.packs import pack_of
from rules.recording import Recording, recording, require_dean
from sheets.grimoire import empty_slots
from sheets.models import Scholar, Spell
from sheets.party import Party

ICON = "search"
MOST_OPEN = 40
MOST_INQUIRIES = 300


def open_inquiry(
    seat: Seat,
    kind: Kind,
    title: str,
    crux: str = "",
    *,
    scholar_uid: str = "",
    hidden: bool = False,
    key: str = "",
) -> Inquiry:
    """`key` names a Spell in the pack, whose elements become the prepared answers."""
    with recording(seat) as entry:
        if hidden or kind is Kind.MYSTERY or not scholar_uid:
            require_dean(seat)
        scholar = Party(entry.table).played_by(seat, scholar_uid) if scholar_uid else None
        answers: tuple[str, ...] = ()
        if kind is Kind.SPELL:
            if written := next((s for s in pack_of(entry.table).spells if s.key == key), None):
                title, crux, answers = written.name, written.text, astuple(written.elements)
            _check_can_study(seat, scholar, title)
        if not title:
            raise Refusal("Give it a name first.", "title")
        inquiry = _create_with_slots(
            entry,
            Inquiry(kind=kind.value, title=title, scholar=scholar, hidden=hidden),
            crux,
            answers,
        )
        if hidden:
            entry.sealed_note(f"An inquiry is prepared: {title}")
        else:
            _announce(entry, inquiry)
        return inquiry


def prepare_mystery(seat: Seat, key: str) -> Inquiry:
    """Copy one of the pack's mysteries into the Dean's prep, with its people and its fight."""
    with recording(seat) as entry:
        require_dean(seat)
        mystery = next((each for each in pack_of(entry.table).mysteries if each.key == key), None)
        if mystery is None:
            raise Refusal("There is no such mystery.")
        taken = Inquiry.objects.filter(table=entry.table, key=key, removed=False, closed=False)
        if taken.exists():
            raise Refusal(f"You have {mystery.title} already. It is under Inquiries.")
        mysteries.prepare_people(entry, mystery)
        people = (f"{each.name}. {each.about} {each.secret}" for each in mystery.people)
        inquiry = _create_with_slots(
            entry,
            Inquiry(kind=Kind.MYSTERY.value, title=mystery.title, key=key, hidden=True),
            mystery.crux,
            mystery.answers,
            mystery.false_leads,
            "\n\n".join((*people, mystery.notes)),
        )
        fight = mysteries.stage_fight(entry, mystery)
        staged = f"Staged: {fight.name}" if fight else ""
        entry.sealed_note(f"A mystery is prepared: {mystery.title}", staged)
        return inquiry


def publish(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        inquiry = entry.find(Inquiry, uid, "inquiry")
        if not inquiry.hidden:
            raise Refusal("That inquiry is open already.")
        entry.set(inquiry, hidden=False)
        people = mysteries.hidden_people(entry, inquiry)
        for page in people:
            unhide(entry, page)
        # Revealing a page cannot be undone, so neither can this if it revealed any.
        _announce(entry, inquiry, Entry.Undo.NOBODY if people else Entry.Undo.AUTHOR)


def set_closed(seat: Seat, uid: str, *, closed: bool) -> None:
    """Close or reopen an inquiry. One that is still in the Dean's prep is discarded instead."""
    with recording(seat) as entry:
        inquiry = entry.find(Inquiry, uid, "inquiry")
        if not (closed and _is_own_inquiry(entry, inquiry)):
            require_dean(seat)
        if inquiry.hidden:
            gone = mysteries.discard_prep(entry, inquiry)
            entry.set(inquiry, removed=True)
            entry.sealed_note(f"{inquiry.title} is discarded", *gone)
        elif Spell.objects.filter(table=entry.table, uid=inquiry.spell, removed=False).exists():
            raise Refusal(f"{inquiry.title} has been learned.")
        elif closed and not inquiry.closed:
            entry.close_offers(*(slot.uid for slot in inquiry.slots.all()))
            entry.set(inquiry, closed=True)
            pause_searches(entry, *inquiry.slots.all())
            entry.note(ICON, "An inquiry is put aside", inquiry.title, undo=Entry.Undo.AUTHOR)
        elif inquiry.closed and not closed:
            _require_room_to_open(entry)
            entry.set(inquiry, closed=False)
            title = "An inquiry is taken up again"
            card = entry.note(ICON, title, inquiry.title, undo=Entry.Undo.AUTHOR)
            ask_again(entry, card, inquiry)


def writable(entry: Recording, uid: str) -> Row | None:
    """The Dean may edit any text of an inquiry. Its Scholar may edit the title and the Crux."""
    for model in (Inquiry, Slot, Sealed):
        row: Row | None = model.objects.filter(table=entry.table, uid=uid, removed=False).first()
        if row and entry.seat.is_dean:
            return row
        inquiry = row.inquiry if isinstance(row, Slot) and row.number == CRUX else row
        if isinstance(inquiry, Inquiry) and _is_own_inquiry(entry, inquiry):
            return row
    return None


def _is_own_inquiry(entry: Recording, inquiry: Inquiry) -> bool:
    return bool(not inquiry.hidden and inquiry.scholar and inquiry.scholar.is_held_by(entry.seat))


def _check_can_study(seat: Seat, scholar: Scholar | None, name: str) -> None:
    if scholar is None:
        raise Refusal("Pick whose Spell it will be.")
    if not (empty_slots(scholar) or seat.is_dean):
        raise Refusal(f"That takes an empty Spell Slot, which {scholar.name} can buy for 1 XP.")
    if len(name) > NAME_LENGTH:
        raise Refusal(f"A Spell’s name has room for {NAME_LENGTH} characters.", "title")


def _require_room_to_open(entry: Recording) -> None:
    if Inquiry.objects.filter(table=entry.table, removed=False, closed=False).count() >= MOST_OPEN:
        raise Refusal(f"{MOST_OPEN} inquiries are open. Put one aside first.")


def _create_with_slots(
    entry: Recording,
    inquiry: Inquiry,
    crux: str,
    answers: tuple[str, ...] = (),
    false_leads: tuple[str, ...] = (),
    notes: str = "",
) -> Inquiry:
    _require_room_to_open(entry)
    if Inquiry.objects.filter(table=entry.table, removed=False).count() >= MOST_INQUIRIES:
        raise Refusal(f"A campaign holds at most {MOST_INQUIRIES} inquiries, open or closed.")
    entry.create(inquiry)
    if inquiry.scholar:
        entry.depend_on(inquiry.scholar)
    first = entry.create(Slot(inquiry=inquiry, number=CRUX, fill=Fill.FOUND.value, text=crux))
    entry.create(Sealed(slot=first, notes=notes))
    numbers = range(CRUX + 1, LAST + 1)
    for number, answer, lead in zip_longest(numbers, answers, false_leads, fillvalue=""):
        slot = entry.create(Slot(inquiry=inquiry, number=number))
        entry.create(Sealed(slot=slot, answer=answer, false_lead=lead))
    return inquiry


def _announce(entry: Recording, inquiry: Inquiry, undo: Entry.Undo = Entry.Undo.AUTHOR) -> None:
    scholar, kind = inquiry.scholar, Kind(inquiry.kind)
    what = {Kind.MYSTERY: "a mystery", Kind.RESEARCH: "research", Kind.SPELL: "a Spell inquiry"}
    title = f"{scholar.name if scholar else 'The Dean'} opens {what[kind]}"
    subject = scholar.uid if scholar else ""
    entry.note(ICON, title, inquiry.title, undo=undo, subject=subject)
