"""The Dean's edits to a Table's pack. Sheets are unaffected, since they hold their own copies.

Each action returns a summary, or "" if nothing changed. `seen` is the pack version that the Dean's
form was drawn from, and is used to detect conflicts. With None, there is no such check.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules import packs
from rules.engine.refusal import Refusal
from rules.log.cards import Note
from rules.log.recording import Recording, recording, require_dean
from rules.models import Card, Entry, PackVersion, Seat, Undo
from rules.packs import conflicts
from rules.packs.chapters import Section, sections_in_group
from rules.packs.conflicts import current_name, values_of
from rules.packs.editing import PackDraft, emptied_lists, name_of
from rules.packs.files import check_fits, read_pack
from rules.packs.schema import AnyPack
from rules.terms import TERMS

TITLE = "The content changes"
MAX_CHANGES_PER_CARD = 12
RESTORED_PREFIX = "Back to: "

# Takes the current pack and the version that the Dean saw. Returns the new pack and a summary.
PackEdit = Callable[[AnyPack, PackDraft | None], tuple[AnyPack, str]]


def write_entry(
    seat: Seat, section_key: str, name: str, values: Mapping[str, Any], *, seen: int | None = None
) -> str:
    """Edit the entry called `name` or, if that is empty, add one."""

    def edit(pack: AnyPack, before: PackDraft | None) -> tuple[AnyPack, str]:
        draft = PackDraft(pack)
        section = draft.section(section_key)
        if section.singular and not name:
            added = name_of(dict(values))
            is_new = not values_of(before, section_key, added)
            if is_new and _has_values(pack, section, added, values):
                return pack, ""
            return draft.write(section, "", values), _summary(section, added, "added")
        called = _require_current_name(before, draft, section, name)
        old, current = values_of(before, section_key, name), values_of(draft, section_key, called)
        merged, theirs = conflicts.merge(section, old, current, values)
        if theirs and not _has_values(pack, section, called, merged):
            raise conflicts.EntryConflict(merged, theirs)
        summary = _summary(section, name_of(merged) or called, "edited")
        return draft.write(section, called, merged), summary

    return _apply_edit(seat, seen, edit, merges=True)


def hide_entry(
    seat: Seat, section_key: str, name: str, *, hidden: bool, seen: int | None = None
) -> str:
    def edit(pack: AnyPack, before: PackDraft | None) -> tuple[AnyPack, str]:
        draft = PackDraft(pack)
        section = draft.section(section_key)
        called = _require_current_name(before, draft, section, name)
        what = f": “{called}”" if section.singular else ""
        summary = f"{section.title}{what} is {'hidden' if hidden else 'on offer again'}"
        return draft.hide(section, called, hidden=hidden), summary

    return _apply_edit(seat, seen, edit, merges=True)


def remove_entry(seat: Seat, section_key: str, name: str, *, seen: int | None = None) -> str:
    def edit(pack: AnyPack, before: PackDraft | None) -> tuple[AnyPack, str]:
        draft = PackDraft(pack)
        section = draft.section(section_key)
        was_there = section.singular and values_of(before, section_key, name)
        if was_there and not current_name(before, draft, section, name):
            return pack, ""
        called = _require_current_name(before, draft, section, name)
        return draft.remove(section, called), _summary(section, called, "removed")

    return _apply_edit(seat, seen, edit)


def paste_outline(
    seat: Seat,
    section_key: str,
    text: str,
    *,
    replace: bool,
    together: bool,
    seen: int | None = None,
) -> str:
    """With `together`, the outline fills several related sections, each under its heading."""

    def edit(pack: AnyPack, _: PackDraft | None) -> tuple[AnyPack, str]:
        draft = PackDraft(pack)
        section = draft.section(section_key)
        group = sections_in_group(pack.chapters(), section)
        after, parts, _title = draft.paste(text, section, group, replace=replace, together=together)
        titles = ", ".join(each.title for each in parts)
        return after, f"{titles}: {'replaced' if replace else 'added to'} by pasting"

    return _apply_edit(seat, seen, edit)


def upload_pack(seat: Seat, data: bytes, *, seen: int | None = None) -> str:
    require_dean(seat)
    new = read_pack(data)
    if new.game != seat.table.game:
        theirs, ours = TERMS[new.game].game, seat.table.terms.game
        raise Refusal(f"That pack is for {theirs}, and this table plays {ours}.")

    def edit(pack: AnyPack, _: PackDraft | None) -> tuple[AnyPack, str]:
        summary = f"“{new.name}” is uploaded"
        if titles := emptied_lists(pack, new):
            summary += f". It leaves these empty: {'; '.join(titles)}"
        return new, summary

    return _apply_edit(seat, seen, edit)


def restore_pack(seat: Seat, version: int | None, *, seen: int | None = None) -> str:
    """Go back to the PackVersion whose id is `version` or, with None, to the starter pack."""

    def edit(pack: AnyPack, _: PackDraft | None) -> tuple[AnyPack, str]:
        if version is None:
            return pack.starter(), "Back to the starter pack"
        made_by = PackVersion.objects.filter(pk=version).values_list("summary", flat=True).first()
        if made_by is None or not (earlier := packs.pack_at(seat.table, version)):
            raise Refusal("That version is no longer among those that are kept.")
        summary = made_by.removeprefix(RESTORED_PREFIX) or "the first version"
        return earlier, RESTORED_PREFIX + summary

    return _apply_edit(seat, seen, edit)


def _apply_edit(seat: Seat, seen: int | None, edit: PackEdit, *, merges: bool = False) -> str:
    """Apply and log an edit. Unless it merges by itself, refuse one that undoes a newer change."""

    def try_edit() -> tuple[int, AnyPack | None, str]:
        version, pack = packs.latest_pack(seat.table)
        earlier = pack if seen is None or seen == version else packs.pack_at(seat.table, seen)
        before = PackDraft(earlier) if earlier else None
        after, summary = edit(pack, before)
        if after.model_dump() == pack.model_dump():
            return version, None, ""
        if earlier is not pack and not merges:
            conflicts.require_nothing_undone(before, PackDraft(pack), PackDraft(after))
        check_fits(after)
        return version, after, summary

    # Checking a large pack is slow, so do it before taking the lock, and again only if it changed.
    require_dean(seat)
    version, pack, summary = try_edit()
    with recording(seat) as action:
        require_dean(seat)
        if packs.version_of(action.table) != version:
            _, pack, summary = try_edit()
        if pack:
            packs.install(action.table, pack, summary)
            action.touch(action.table)
            _log_change(action, summary)
    return summary


def _require_current_name(
    before: PackDraft | None, draft: PackDraft, section: Section, name: str
) -> str:
    if not section.singular:
        return ""
    if called := current_name(before, draft, section, name):
        return called
    raise Refusal(f"“{name[:60]}” has been renamed or removed meanwhile.")


def _has_values(pack: AnyPack, section: Section, name: str, values: Mapping[str, Any]) -> bool:
    """Whether the entry has these values already, as it does when a form is sent twice."""
    with suppress(Refusal):
        return PackDraft(pack).write(section, name, values).model_dump() == pack.model_dump()
    return False


def _summary(section: Section, name: str, done: str) -> str:
    if not section.singular:
        return f"{section.title}: {done}"
    return f"{section.title}: “{' '.join(name.split())}” is {done}"


def _log_change(action: Recording, summary: str) -> None:
    """Add to the last card if that lists pack changes, so that a run of them makes one card."""
    last = Card.objects.filter(table=action.table).order_by("-position").first()
    note = _pack_note_on(last) if last else None
    if last and note and len(note.details) < MAX_CHANGES_PER_CARD:
        action.touch(last, state=replace(note, details=(*note.details, summary)).dump())
        action.log(last, note.sealed_label, undo=Undo.NOBODY)
    else:
        action.open_card(Note("lock", TITLE, (summary,)), undo=Undo.NOBODY, sealed=True)


def _pack_note_on(card: Card) -> Note | None:
    """The card's Note, if it lists pack changes. No other Dean-only note is beyond undo."""
    if card.kind != Note.kind or not card.sealed or card.confidants or card.removed:
        return None
    can_be_undone = Entry.objects.filter(card=card).exclude(undo=Undo.NOBODY).exists()
    return None if can_be_undone else Note.of(card)
