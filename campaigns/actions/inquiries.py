"""Opening an inquiry, preparing it under seal, and putting it away."""

from dataclasses import astuple
from itertools import zip_longest

from campaigns.actions.chronicle import new_page
from campaigns.actions.revealing import unhide
from campaigns.models import Inquiry, Page, Sealed, Slot
from rules.engine.inquiries import CRUX, LAST, Fill, Kind
from rules.engine.refusal import Refusal
from rules.models import NAME_LENGTH, Entry, Row, Seat
from rules.packs import pack_of
from rules.recording import Recording, recording, require_dean
from sheets.actions.foes import make_foes
from sheets.grimoire import empty_slots
from sheets.models import Encounter, Scholar, Spell
from sheets.party import Party

ICON = "search"
MOST_OPEN = 40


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
    """`key` names a written Spell, whose elements are then the answers."""
    with recording(seat) as entry:
        if hidden or kind is Kind.MYSTERY or not scholar_uid:
            require_dean(seat)
        scholar = Party(entry.table).played_by(seat, scholar_uid) if scholar_uid else None
        answers: tuple[str, ...] = ()
        if kind is Kind.SPELL:
            _check_can_study(seat, scholar, title)
            if written := next((s for s in pack_of(entry.table).spells if s.key == key), None):
                title, crux, answers = written.name, written.text, astuple(written.elements)
        if not title:
            raise Refusal("Give it a name first.", "title")
        inquiry = _make(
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
    """A ready-to-run mystery goes into the Dean's prep, with its fight staged."""
    with recording(seat) as entry:
        require_dean(seat)
        pack = pack_of(entry.table)
        mystery = next((each for each in pack.mysteries if each.key == key), None)
        if mystery is None:
            raise Refusal("There is no such mystery.")
        for each in mystery.people:
            new_page(entry, Page.Kind.PERSON, each.name, each.secret, text=each.about, hidden=True)
        people = (f"{each.name}. {each.about} {each.secret}" for each in mystery.people)
        inquiry = _make(
            entry,
            Inquiry(kind=Kind.MYSTERY.value, title=mystery.title, key=key, hidden=True),
            mystery.crux,
            mystery.answers,
            mystery.false_leads,
            "\n\n".join((*people, mystery.notes)),
        )
        fight, staged = mystery.fight, ""
        if foes := [foe for foe in pack.foes if foe.key in fight.foes]:
            encounter = entry.make(Encounter(name=fight.name or mystery.title))
            staged = f"Staged: {encounter.name}"
            for foe in foes:
                make_foes(entry, encounter, foe.name, fight.foes.count(foe.key), None)
        entry.sealed_note(f"A mystery is prepared: {mystery.title}", staged)
        return inquiry


def publish(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        inquiry = entry.find(Inquiry, uid, "inquiry")
        if not inquiry.hidden:
            raise Refusal("That inquiry is open already.")
        entry.set(inquiry, hidden=False)
        pack = pack_of(entry.table, with_hidden=True)
        mysteries = (each for each in pack.mysteries if each.key == inquiry.key)
        names = [person.name for mystery in mysteries for person in mystery.people]
        for page in Page.objects.filter(
            table=entry.table, removed=False, hidden=True, title__in=names
        ):
            unhide(entry, page)
        _announce(entry, inquiry)


def set_closed(seat: Seat, uid: str, *, closed: bool) -> None:
    """One that is still being prepared is discarded."""
    with recording(seat) as entry:
        inquiry = entry.find(Inquiry, uid, "inquiry")
        if not (closed and _is_theirs(entry, inquiry)):
            require_dean(seat)
        if inquiry.hidden:
            entry.set(inquiry, removed=True)
            entry.sealed_note(f"{inquiry.title} is discarded")
        elif Spell.objects.filter(table=entry.table, uid=inquiry.spell, removed=False).exists():
            raise Refusal(f"{inquiry.title} has been learned.")
        elif inquiry.closed != closed:
            entry.close_offers(*(slot.uid for slot in inquiry.slots.all()))
            entry.set(inquiry, closed=closed)
            end_searches(entry, *inquiry.slots.all())
            title = f"An inquiry is {'put aside' if closed else 'taken up again'}"
            entry.note(ICON, title, inquiry.title, undo=Entry.Undo.AUTHOR)


def end_searches(entry: Recording, *slots: Slot) -> None:
    """Nobody is left owing a guess for a slot that can no longer be searched."""
    for slot in slots:
        for attempt in slot.attempts.all():
            # Undoing an earlier hint or guess would otherwise open it again.
            entry.use(attempt, field="guess")
            entry.use(attempt, field="parts_paid")
            if not (attempt.guess or attempt.removed):
                entry.set(attempt, removed=True)
                entry.close_offers(attempt.uid)


def writable(entry: Recording, uid: str) -> Row | None:
    """The Dean rewrites any of an inquiry's words, and its Scholar the title and the Crux."""
    for model in (Inquiry, Slot, Sealed):
        row: Row | None = model.objects.filter(table=entry.table, uid=uid, removed=False).first()
        if row and entry.seat.is_dean:
            return row
        inquiry = row.inquiry if isinstance(row, Slot) and row.number == CRUX else row
        if isinstance(inquiry, Inquiry) and _is_theirs(entry, inquiry):
            return row
    return None


def _is_theirs(entry: Recording, inquiry: Inquiry) -> bool:
    return bool(not inquiry.hidden and inquiry.scholar and inquiry.scholar.is_held_by(entry.seat))


def _check_can_study(seat: Seat, scholar: Scholar | None, name: str) -> None:
    if scholar is None:
        raise Refusal("Pick whose Spell it will be.")
    if not (empty_slots(scholar) or seat.is_dean):
        raise Refusal(f"That takes an empty Spell Slot, which {scholar.name} can buy for 1 XP.")
    if len(name) > NAME_LENGTH:
        raise Refusal(f"A Spell’s name has room for {NAME_LENGTH} characters.", "title")


def _make(
    entry: Recording,
    inquiry: Inquiry,
    crux: str,
    answers: tuple[str, ...] = (),
    false_leads: tuple[str, ...] = (),
    notes: str = "",
) -> Inquiry:
    if Inquiry.objects.filter(table=entry.table, removed=False, closed=False).count() >= MOST_OPEN:
        raise Refusal(f"{MOST_OPEN} inquiries are open. Put one aside first.")
    entry.make(inquiry)
    entry.use(*filter(None, [inquiry.scholar]))
    first = entry.make(Slot(inquiry=inquiry, number=CRUX, fill=Fill.FOUND.value, text=crux))
    entry.make(Sealed(slot=first, notes=notes))
    numbers = range(CRUX + 1, LAST + 1)
    for number, answer, lead in zip_longest(numbers, answers, false_leads, fillvalue=""):
        slot = entry.make(Slot(inquiry=inquiry, number=number))
        entry.make(Sealed(slot=slot, answer=answer, false_lead=lead))
    return inquiry


def _announce(entry: Recording, inquiry: Inquiry) -> None:
    scholar, kind = inquiry.scholar, Kind(inquiry.kind)
    what = {Kind.MYSTERY: "a mystery", Kind.RESEARCH: "research", Kind.SPELL: "a Spell inquiry"}
    title = f"{scholar.name if scholar else 'The Dean'} opens {what[kind]}"
    subject = scholar.uid if scholar else ""
    entry.note(ICON, title, inquiry.title, undo=Entry.Undo.AUTHOR, subject=subject)
