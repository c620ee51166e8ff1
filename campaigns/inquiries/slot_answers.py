"""Filling and answering an inquiry's slots, buying its Conclusion, and learning a Spell."""

from campaigns.inquiries import display
from campaigns.inquiries.actions import ICON
from campaigns.inquiries.cards import ClueCard
from campaigns.inquiries.offers import (
    ask_for_answer,
    end_searches,
    is_chosen_by_scholar,
    pause_searches,
)
from campaigns.models.inquiries import Inquiry, Slot
from rules.engine.ink.character import tracks
from rules.engine.ink.inquiries import (
    CONCLUSION_REST,
    CRUX,
    LAST,
    FillMethod,
    InquiryKind,
    SlotStatus,
)
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.log.stale_taps import StaleTap, as_seen
from rules.models import NAME_LENGTH, Card, Offer, Seat, Table, Undo
from rules.packs.ink.loading import pack_of
from rules.packs.ink.schema import RollTableRow
from sheets.ink.magic import actions as magic
from sheets.ink.magic.spellcasting import empty_slots
from sheets.ink.party import Party


def fill_slot(action: Recording, slot: Slot, how: SlotStatus, finder: str) -> None:
    """Mark the slot as filled, and give it its text if nobody has to choose that."""
    sealed, inquiry = slot.sealed, slot.inquiry
    is_spell = inquiry.kind == InquiryKind.SPELL
    # Keep an unverified answer if it is true or, in a Spell, if it is not known to be false.
    text = slot.text if sealed.truth or (is_spell and sealed.truth is None) else ""
    if how is SlotStatus.FOUND and sealed.answer and (is_spell or slot.number < LAST):
        text = sealed.answer
    elif is_spell and slot.rolled and not (text or sealed.answer):
        # If the pack's table is empty, the text stays blank and the Dean is asked for it.
        rows = element_table(action.table, slot)
        text = rows[action.dice.roll(len(rows), f"The {slot.label}") - 1].name if rows else ""
    action.close_offers(slot.uid)
    action.set(slot, fill=how.value, text=text, finder=finder, session=action.table.session)
    action.depend_on(inquiry, field="hidden")
    if how is SlotStatus.FOUND:
        end_searches(action, slot)


def element_table(table: Table, slot: Slot) -> tuple[RollTableRow, ...]:
    rows: tuple[RollTableRow, ...] = getattr(pack_of(table).elements, slot.element)
    return rows


def answer_slot(
    seat: Seat,
    slot_uid: str,
    text: str = "",
    *,
    sealed: str = "",
    truth: bool | None = None,
    seen: str = "",
) -> Card:
    """Set a slot's text. `sealed` picks the Dean's prepared "answer" or "false_lead" instead.

    The Dean may also fill an empty slot this way. `seen` is the `fill` as the form showed it.
    """
    with recording(seat) as action:
        slot = display.slot_in_play(action.table, slot_uid)
        owner, needs_answer = slot.inquiry.scholar, slot.fill != SlotStatus.EMPTY and not slot.text
        asked = Offer.objects.filter(table=action.table, about=slot_uid, removed=False)
        chooses = owner and (is_chosen_by_scholar(slot) or asked.filter(subject=owner.uid).exists())
        may_choose = owner and chooses and owner.is_held_by(seat) and slot.number != CRUX
        if may_choose and slot.text and not seat.is_dean:
            raise AlreadyDone(None, f"The {slot.label} is {slot.text} already.")
        if sealed or truth is not None or not (may_choose and needs_answer):
            require_dean(seat)
        shown = as_seen(seat, slot)
        is_stale = (seen or shown.fill, shown.text) != (slot.fill, slot.text)
        if is_stale or (sealed == "false_lead" and slot.fill != SlotStatus.UNVERIFIED):
            raise StaleTap(f"The {slot.label} has changed meanwhile. Look at it again.")
        if sealed:
            text, truth = getattr(slot.sealed, sealed), sealed == "answer"
        if not text:
            raise Refusal("Nothing is written there yet. Type the answer.", "text")
        if slot.fill == SlotStatus.EMPTY:
            fill_slot(action, slot, SlotStatus.FOUND, "the Dean")
        else:
            action.close_offers(slot.uid)
            action.depend_on(slot, field="fill")
        action.set(slot, text=text)
        if slot.fill == SlotStatus.UNVERIFIED and truth is not None:
            action.set(slot.sealed, truth=truth)
        if slot.number == LAST and slot.inquiry.kind != InquiryKind.SPELL:
            action.set(slot.inquiry, closed=True)
            empty = (each for each in slot.inquiry.slots.all() if each.fill == SlotStatus.EMPTY)
            pause_searches(action, *empty)
        title = f"The {slot.label}{', unverified' if slot.fill == SlotStatus.UNVERIFIED else ''}"
        told = ClueCard(title, Named(slot.inquiry.uid, slot.inquiry.title), text)
        return action.open_card(told, undo=Undo.AUTHOR)


def set_truth(seat: Seat, slot_uid: str, *, truth: bool) -> None:
    """Unlogged, since players could see even a sealed card appear for the Dean (rule C4)."""
    with recording(seat) as action:
        require_dean(seat)
        action.touch(display.slot_in_play(action.table, slot_uid).sealed, truth=truth)


def set_rolled(seat: Seat, slot_uid: str, *, rolled: bool) -> None:
    with recording(seat) as action:
        require_dean(seat)
        slot = display.slot_in_play(action.table, slot_uid)
        if slot.inquiry.kind != InquiryKind.SPELL or slot.number == CRUX or slot.text:
            raise Refusal("Only an element that is still unknown is chosen or rolled.")
        action.set(slot, rolled=rolled)
        if rolled and slot.fill != SlotStatus.EMPTY:
            fill_slot(action, slot, SlotStatus(slot.fill), slot.finder)
        title = f"The {slot.label} of {slot.inquiry.title} is {'rolled' if rolled else 'chosen'}"
        card = action.note(ICON, title, slot.text, undo=Undo.DEAN)
        if rolled and slot.fill != SlotStatus.EMPTY:
            ask_for_answer(action, Party(action.table), card, slot)


def fill_element_for_free(seat: Seat, slot_uid: str) -> Card:
    """Use an ability such as Spellweaver, once for each inquiry."""
    with recording(seat) as action:
        party, slot = Party(action.table), display.slot_in_play(action.table, slot_uid)
        inquiry, ability = slot.inquiry, display.free_element_ability(slot.inquiry)
        way = display.way_to_fill_slot(slot, action.table)
        if not (ability and inquiry.scholar) or way is FillMethod.NONE:
            raise Refusal("Nothing can fill that element for free.")
        scholar = party.played_by(seat, inquiry.scholar.uid)
        action.set(inquiry, woven=True)
        fill_slot(action, slot, SlotStatus.FOUND, ability)
        title = f"{ability} gives {scholar.name} the {slot.label}"
        card = action.note(ICON, title, undo=Undo.DEAN, subject=scholar.uid)
        ask_for_answer(action, party, card, slot)
        return card


def buy_last_slot(seat: Seat, slot_uid: str, scholar_uid: str) -> Card:
    """Spend a Scholar's Rest on the Conclusion or on a Spell's last element (rule C1)."""
    with recording(seat) as action:
        party, slot = Party(action.table), display.slot_in_play(action.table, slot_uid)
        scholar = party.played_by(seat, scholar_uid)
        if display.way_to_fill_slot(slot, action.table) is not FillMethod.REST:
            raise Refusal(f"The {slot.label} cannot be bought now. Every other slot comes first.")
        after = tracks.spend_rest(scholar.stats, CONCLUSION_REST)
        action.set(slot.inquiry, paid=True)
        action.depend_on(*slot.inquiry.slots.all(), field="fill")
        fill_slot(action, slot, SlotStatus.FOUND, scholar.name)
        what = slot.label if slot.inquiry.kind == InquiryKind.SPELL else "Conclusion"
        title = f"{scholar.name} reaches the {what}"
        details = [slot.inquiry.title]
        card = party.record(action, ICON, title, after, details=details, undo=Undo.DEAN)
        ask_for_answer(action, party, card, slot)
        return card


def learn_spell(seat: Seat, inquiry_uid: str, *, harms: bool) -> Card:
    with recording(seat) as action:
        party, inquiry = Party(action.table), action.find(Inquiry, inquiry_uid, "inquiry")
        shown = display.board_of(inquiry, action.table)
        if inquiry.hidden or not (shown.can_be_learned and shown.owner):
            raise Refusal("A Spell is learned once, when all four of its elements are known.")
        scholar = party.played_by(seat, shown.owner.key)
        if not empty_slots(scholar):
            raise Refusal(f"{scholar.name} has no empty Spell Slot.")
        after = tracks.spend_rest(scholar.stats, inquiry.rest_to_learn)
        slots = list(inquiry.slots.all())
        elements = {slot.element: slot.text for slot in slots[1:]}
        name, crux = inquiry.title[:NAME_LENGTH], slots[0].text
        spell = magic.create_spell(action, scholar, name, text=crux, harms=harms, **elements)
        action.set(inquiry, closed=True, paid=True, spell=spell.uid)
        action.depend_on(*slots, field="text")
        end_searches(action, *slots)
        title = f"{scholar.name} learns {name}"
        return party.record(action, magic.ICON, title, after, details=[str(spell.elements)])
