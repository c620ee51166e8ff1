"""Filling and answering an inquiry's slots, buying its Conclusion, and learning a Spell."""

from campaigns import board
from campaigns.actions.inquiries import ICON
from campaigns.actions.inquiry_offers import ask_for_answer, end_searches, is_chosen, pause_searches
from campaigns.cards import Told
from campaigns.models import Inquiry, Slot
from rules.engine import tracks
from rules.engine.inquiries import CONCLUSION_REST, CRUX, LAST, Fill, Kind, Way
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.models import NAME_LENGTH, Card, Entry, Offer, Seat, Table
from rules.packs import pack_of
from rules.packs.schema import Row as TableRow
from rules.recording import AlreadyDone, Recording, recording, require_dean
from rules.seen import StaleTap, as_seen
from sheets.actions import spells
from sheets.grimoire import empty_slots
from sheets.party import Party


def fill(entry: Recording, slot: Slot, how: Fill, finder: str) -> None:
    """Mark the slot as filled, and give it its text if nobody has to choose that."""
    sealed, inquiry = slot.sealed, slot.inquiry
    is_spell = inquiry.kind == Kind.SPELL
    # Keep an unverified answer if it is true or, in a Spell, if it is not known to be false.
    text = slot.text if sealed.truth or (is_spell and sealed.truth is None) else ""
    if how is Fill.FOUND and sealed.answer and (is_spell or slot.number < LAST):
        text = sealed.answer
    elif is_spell and slot.rolled and not (text or sealed.answer):
        # If the pack's table is empty, the text stays blank and the Dean is asked for it.
        rows = element_table(entry.table, slot)
        text = rows[entry.dice.roll(len(rows), f"The {slot.label}") - 1].name if rows else ""
    entry.close_offers(slot.uid)
    entry.set(slot, fill=how.value, text=text, finder=finder, session=entry.table.session)
    entry.depend_on(inquiry, field="hidden")
    if how is Fill.FOUND:
        end_searches(entry, slot)


def element_table(table: Table, slot: Slot) -> tuple[TableRow, ...]:
    rows: tuple[TableRow, ...] = getattr(pack_of(table).elements, slot.element)
    return rows


def answer(
    seat: Seat,
    slot_uid: str,
    text: str = "",
    *,
    sealed: str = "",
    truth: bool | None = None,
    seen: str = "",
) -> Card:
    """Set a slot's text. `sealed` picks the Dean's prepared "answer" or "false_lead" instead.

    The Dean may also fill an empty slot this way. `seen` is the Fill that the form showed.
    """
    with recording(seat) as entry:
        slot = board.slot_in_play(entry.table, slot_uid)
        owner, needs_answer = slot.inquiry.scholar, slot.fill != Fill.EMPTY and not slot.text
        asked = Offer.objects.filter(table=entry.table, about=slot_uid, removed=False)
        chooses = owner and (is_chosen(slot) or asked.filter(subject=owner.uid).exists())
        may_choose = owner and chooses and owner.is_held_by(seat) and slot.number != CRUX
        if may_choose and slot.text and not seat.is_dean:
            raise AlreadyDone(None, f"The {slot.label} is {slot.text} already.")
        if sealed or truth is not None or not (may_choose and needs_answer):
            require_dean(seat)
        shown = as_seen(seat, slot)
        is_stale = (seen or shown.fill, shown.text) != (slot.fill, slot.text)
        if is_stale or (sealed == "false_lead" and slot.fill != Fill.UNVERIFIED):
            raise StaleTap(f"The {slot.label} has changed meanwhile. Look at it again.")
        if sealed:
            text, truth = getattr(slot.sealed, sealed), sealed == "answer"
        if not text:
            raise Refusal("Nothing is written there yet. Type the answer.", "text")
        if slot.fill == Fill.EMPTY:
            fill(entry, slot, Fill.FOUND, "the Dean")
        else:
            entry.close_offers(slot.uid)
            entry.depend_on(slot, field="fill")
        entry.set(slot, text=text)
        if slot.fill == Fill.UNVERIFIED and truth is not None:
            entry.set(slot.sealed, truth=truth)
        if slot.number == LAST and slot.inquiry.kind != Kind.SPELL:
            entry.set(slot.inquiry, closed=True)
            empty = (each for each in slot.inquiry.slots.all() if each.fill == Fill.EMPTY)
            pause_searches(entry, *empty)
        title = f"The {slot.label}{', unverified' if slot.fill == Fill.UNVERIFIED else ''}"
        told = Told(title, Named(slot.inquiry.uid, slot.inquiry.title), text)
        return entry.open_card(told, undo=Entry.Undo.AUTHOR)


def set_truth(seat: Seat, slot_uid: str, *, truth: bool) -> None:
    """Unlogged, since players could see even a sealed card appear for the Dean (rule C4)."""
    with recording(seat) as entry:
        require_dean(seat)
        entry.touch(board.slot_in_play(entry.table, slot_uid).sealed, truth=truth)


def set_rolled(seat: Seat, slot_uid: str, *, rolled: bool) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        slot = board.slot_in_play(entry.table, slot_uid)
        if slot.inquiry.kind != Kind.SPELL or slot.number == CRUX or slot.text:
            raise Refusal("Only an element that is still unknown is chosen or rolled.")
        entry.set(slot, rolled=rolled)
        if rolled and slot.fill != Fill.EMPTY:
            fill(entry, slot, Fill(slot.fill), slot.finder)
        title = f"The {slot.label} of {slot.inquiry.title} is {'rolled' if rolled else 'chosen'}"
        card = entry.note(ICON, title, slot.text, undo=Entry.Undo.DEAN)
        if rolled and slot.fill != Fill.EMPTY:
            ask_for_answer(entry, Party(entry.table), card, slot)


def weave(seat: Seat, slot_uid: str) -> Card:
    """Use an ability such as Spellweaver, once for each inquiry."""
    with recording(seat) as entry:
        party, slot = Party(entry.table), board.slot_in_play(entry.table, slot_uid)
        inquiry, ability = slot.inquiry, board.weaver(slot.inquiry)
        if not (ability and inquiry.scholar) or board.way_of(slot, entry.table) is Way.NONE:
            raise Refusal("Nothing can fill that element for free.")
        scholar = party.played_by(seat, inquiry.scholar.uid)
        entry.set(inquiry, woven=True)
        fill(entry, slot, Fill.FOUND, ability)
        title = f"{ability} gives {scholar.name} the {slot.label}"
        card = entry.note(ICON, title, undo=Entry.Undo.DEAN, subject=scholar.uid)
        ask_for_answer(entry, party, card, slot)
        return card


def conclude(seat: Seat, slot_uid: str, scholar_uid: str) -> Card:
    """Spend a Scholar's Rest on the Conclusion or on a Spell's last element (rule C1)."""
    with recording(seat) as entry:
        party, slot = Party(entry.table), board.slot_in_play(entry.table, slot_uid)
        scholar = party.played_by(seat, scholar_uid)
        if board.way_of(slot, entry.table) is not Way.REST:
            raise Refusal(f"The {slot.label} cannot be bought now. Every other slot comes first.")
        after = tracks.spend_rest(scholar.standing, CONCLUSION_REST)
        entry.set(slot.inquiry, paid=True)
        entry.depend_on(*slot.inquiry.slots.all(), field="fill")
        fill(entry, slot, Fill.FOUND, scholar.name)
        what = slot.label if slot.inquiry.kind == Kind.SPELL else "Conclusion"
        title = f"{scholar.name} reaches the {what}"
        details = [slot.inquiry.title]
        card = party.record(entry, ICON, title, after, details=details, undo=Entry.Undo.DEAN)
        ask_for_answer(entry, party, card, slot)
        return card


def learn(seat: Seat, inquiry_uid: str, *, harms: bool) -> Card:
    with recording(seat) as entry:
        party, inquiry = Party(entry.table), entry.find(Inquiry, inquiry_uid, "inquiry")
        shown = board.board_of(inquiry, entry.table)
        if inquiry.hidden or not (shown.can_be_learned and shown.owner):
            raise Refusal("A Spell is learned once, when all four of its elements are known.")
        scholar = party.played_by(seat, shown.owner.key)
        if not empty_slots(scholar):
            raise Refusal(f"{scholar.name} has no empty Spell Slot.")
        after = tracks.spend_rest(scholar.standing, inquiry.rest_to_learn)
        slots = list(inquiry.slots.all())
        elements = {slot.element: slot.text for slot in slots[1:]}
        name = inquiry.title[:NAME_LENGTH]
        spell = spells.inscribe(entry, scholar, name, text=slots[0].text, harms=harms, **elements)
        entry.set(inquiry, closed=True, paid=True, spell=spell.uid)
        entry.depend_on(*slots, field="text")
        end_searches(entry, *slots)
        title = f"{scholar.name} learns {name}"
        return party.record(entry, spells.ICON, title, after, details=[str(spell.elements)])
