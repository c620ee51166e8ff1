"""Editing a Scholar's Skills, Flaws and items, who may write on them, and renames."""

from copy import copy
from typing import Any, TypeVar

from django.dispatch import receiver

from rules.engine.ink.rolls.spec import Tag, with_implied_tags
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.log.stale_taps import as_seen
from rules.models import Card, Row, Seat, Undo
from rules.text.actions import text_rewritten
from sheets.form_merge import merged_checkboxes
from sheets.ink.log.cards import who_may_write_on
from sheets.ink.making.scholar_builder import require_room_for_starting_flaw
from sheets.ink.party import Party
from sheets.models import Debt, Flaw, Item, Scholar, Skill, Spell, Talent, Trait
from sheets.rename_log import log_rename

T = TypeVar("T", bound=Trait)


def add_skill(
    seat: Seat, scholar_uid: str, name: str, die: int = 4, tags: tuple[Tag, ...] = ()
) -> Skill:
    require_dean(seat)
    skill = Skill(name=name, die=die, tags=list(with_implied_tags(set(tags))))
    return _add_trait(seat, scholar_uid, skill)


def add_flaw(seat: Seat, scholar_uid: str, name: str, note: str = "") -> Flaw:
    return _add_trait(seat, scholar_uid, Flaw(name=name, note=note))


def add_item(seat: Seat, scholar_uid: str, name: str) -> Item:
    return _add_trait(seat, scholar_uid, Item(name=name))


def change_skill(seat: Seat, skill_uid: str, die: int, tags: tuple[Tag, ...]) -> None:
    with recording(seat) as action:
        skill = action.find(Skill, skill_uid, "Skill")
        scholar = Party(action.table).played_by(seat, skill.scholar.uid)
        shown, was = as_seen(seat, skill), copy(skill)
        if die not in (shown.die, skill.die) and not seat.is_dean:
            raise Refusal("A larger die costs 1 XP.")
        ticked = merged_checkboxes(shown.tags, tags, skill.tags)
        action.set_from_form(skill, die=die)
        action.set(skill, tags=[tag.value for tag in with_implied_tags(set(map(Tag, ticked)))])
        details = [
            f"d{was.die} → d{skill.die}" if skill.die != was.die else "",
            f"Tags: {', '.join(skill.tags) or 'none'}" if skill.tags != was.tags else "",
        ]
        if action.has_changes:
            _note(action, scholar, f"{scholar.name}’s {skill.name} changes", *details)


def remove_trait(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        trait = writable_row(action, uid)
        if not isinstance(trait, Trait):
            raise Refusal("That is no longer on the sheet.")
        anyone_may = isinstance(trait, Item) or (isinstance(trait, Flaw) and trait.scholar.draft)
        if not (anyone_may or seat.is_dean):
            raise Refusal(f"Only the Dean can take {trait.name} off the sheet.")
        masteries = Talent.objects.filter(table=action.table, key=trait.uid, removed=False)
        for each in (trait, *masteries):
            action.set(each, removed=True)
        _note(action, trait.scholar, f"{trait.scholar.name} loses {trait.name}")


def writable_row(action: Recording, uid: str, field: str = "") -> Row:
    """The Scholar, Trait, Debt or card with this uid, if the Seat may write on it."""
    seat, party = action.seat, Party(action.table)
    if (scholar := party.get(uid)) and (field != "notes" or scholar.shares_notes_with(seat)):
        return party.played_by(seat, uid)
    played = party.uids_played_by(seat)
    for model in (Skill, Flaw, Item, Talent, Spell, Debt, Card):
        row: Row | None = model.objects.filter(table=action.table, uid=uid, removed=False).first()
        if isinstance(row, Trait):
            row.scholar = party.played_by(seat, row.scholar.uid)
            return row
        if isinstance(row, Debt) and {each.uid for each in row.scholars} & played:
            return row
        if isinstance(row, Card) and who_may_write_on(row) & played:
            return row
    raise Refusal("That is no longer yours to write on.")


def _add_trait(seat: Seat, scholar_uid: str, trait: T) -> T:
    with recording(seat) as action:
        trait.scholar = scholar = Party(action.table).played_by(seat, scholar_uid)
        if isinstance(trait, Flaw) and scholar.draft and not seat.is_dean:
            require_room_for_starting_flaw(len(scholar.flaws))
        action.create(trait)
        action.depend_on(scholar)
        _note(action, scholar, f"{scholar.name} gains {trait.name}", type(trait).__name__)
        return trait


def _note(action: Recording, scholar: Scholar, title: str, *details: str) -> None:
    action.note("feather", title, *details, undo=Undo.AUTHOR, subject=scholar.uid)


@receiver(text_rewritten)
def _log_rename(action: Recording, row: Row, field: str, before: str, **_: Any) -> None:
    match row, field:
        case Scholar(draft=False), "name":
            log_rename(action, row, field, before, "a Scholar", row.uid)
        case Scholar(draft=False, name=name), "background":
            log_rename(action, row, field, before, f"{name}’s Background", row.uid)
        case (Skill() | Flaw() | Spell() | Item()) as trait, "name" if not trait.scholar.draft:
            scholar, kind = trait.scholar, "item" if isinstance(row, Item) else type(row).__name__
            log_rename(action, row, field, before, f"{scholar.name}’s {kind}", scholar.uid)
