"""The Dean changes the Table's pack. No sheet is touched, since each keeps what it has taken.

Each action returns what was done, or "" if the pack was like that already. Its `seen` is the
version that the Dean's page was drawn from. Without one, it acts on the pack as it is.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from campaigns.games import game_of
from rules import packs
from rules.cards import CardState, Note
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, PackCopy, Seat
from rules.packs.chapters import Section, chapters_of, kin_of
from rules.packs.checking import AnyPack
from rules.packs.conflicts import (
    EntryConflict,
    current_name,
    merge,
    require_nothing_undone,
    values_of,
)
from rules.packs.editing import Draft, emptied, name_of
from rules.packs.files import check_fits, read_pack
from rules.recording import Recording, recording, require_dean
from rules.terms import TERMS

TITLE = "The content changes"
MOST_ON_A_CARD = 12

# Takes the pack and the version that was seen, and gives the new pack and a summary.
Edit = Callable[[AnyPack, Draft | None], tuple[AnyPack, str]]


def write_entry(
    seat: Seat, section_key: str, name: str, values: Mapping[str, Any], *, seen: int | None = None
) -> str:
    """With no `name` it is a new one."""

    def written(pack: AnyPack, before: Draft | None) -> tuple[AnyPack, str]:
        draft = Draft(pack)
        section = draft.section(section_key)
        if section.one and not name:
            added = name_of(dict(values))
            if not values_of(before, section_key, added) and _holds(pack, section, added, values):
                return pack, ""
            return draft.write(section, "", values), _summary(section, added, "added")
        called = _called(before, draft, section, name)
        merged, theirs = merge(
            values_of(before, section_key, name), values_of(draft, section_key, called), values
        )
        if theirs and not _holds(pack, section, called, merged):
            raise EntryConflict(merged, theirs)
        summary = _summary(section, name_of(merged) or called, "edited")
        return draft.write(section, called, merged), summary

    return _change(seat, seen, written, has_merged=True)


def hide_entry(
    seat: Seat, section_key: str, name: str, *, hidden: bool, seen: int | None = None
) -> str:
    def shown(pack: AnyPack, before: Draft | None) -> tuple[AnyPack, str]:
        draft = Draft(pack)
        section = draft.section(section_key)
        called = _called(before, draft, section, name)
        what = f": “{called}”" if section.one else ""
        summary = f"{section.title}{what} is {'hidden' if hidden else 'on offer again'}"
        return draft.hide(section, called, hidden=hidden), summary

    return _change(seat, seen, shown, has_merged=True)


def remove_entry(seat: Seat, section_key: str, name: str, *, seen: int | None = None) -> str:
    def removed(pack: AnyPack, before: Draft | None) -> tuple[AnyPack, str]:
        draft = Draft(pack)
        section = draft.section(section_key)
        was_there = section.one and values_of(before, section_key, name)
        if was_there and not current_name(before, draft, section, name):
            return pack, ""
        called = _called(before, draft, section, name)
        return draft.remove(section, called), _summary(section, called, "removed")

    return _change(seat, seen, removed)


def paste_outline(
    seat: Seat,
    section_key: str,
    text: str,
    *,
    replace: bool,
    together: bool,
    seen: int | None = None,
) -> str:
    """`together`, the outline is for the section's whole kin, and must begin with a heading."""

    def pasted(pack: AnyPack, _: Draft | None) -> tuple[AnyPack, str]:
        draft = Draft(pack)
        section = draft.section(section_key)
        kin = kin_of(chapters_of(pack), section)
        after, parts, _title = draft.paste(text, section, kin, replace=replace, together=together)
        titles = ", ".join(each.title for each in parts)
        return after, f"{titles}: {'replaced' if replace else 'added to'} by pasting"

    return _change(seat, seen, pasted)


def upload_pack(seat: Seat, data: bytes, *, seen: int | None = None) -> str:
    require_dean(seat)
    new = read_pack(data)
    if new.game != seat.table.game:
        theirs, ours = TERMS[new.game].game, seat.table.terms.game
        raise Refusal(f"That pack is for {theirs}, and this table plays {ours}.")

    def uploaded(pack: AnyPack, _: Draft | None) -> tuple[AnyPack, str]:
        summary = f"“{new.name}” is uploaded"
        if titles := emptied(pack, new):
            summary += f". It leaves these empty: {'; '.join(titles)}"
        return new, summary

    return _change(seat, seen, uploaded)


def restore_pack(seat: Seat, version: int | None, *, seen: int | None = None) -> str:
    """An earlier version by its key, or with none, the starter pack."""

    def restored(*_: object) -> tuple[AnyPack, str]:
        if version is None:
            return game_of(seat.table).starter_pack(), "Back to the starter pack"
        made_by = PackCopy.objects.filter(pk=version).values_list("summary", flat=True).first()
        if made_by is None or not (earlier := packs.pack_at(seat.table, version)):
            raise Refusal("That version is no longer among those that are kept.")
        return earlier, f"Back to: {made_by.removeprefix('Back to: ') or 'the first version'}"

    return _change(seat, seen, restored)


def _change(seat: Seat, seen: int | None, edit: Edit, *, has_merged: bool = False) -> str:
    """An `edit` that `has_merged` has itself kept whatever was changed after `seen`."""

    def edited() -> tuple[int, AnyPack | None, str]:
        version, pack = packs.latest(seat.table)
        earlier = pack if seen is None or seen == version else packs.pack_at(seat.table, seen)
        before = Draft(earlier) if earlier else None
        after, summary = edit(pack, before)
        if after.model_dump() == pack.model_dump():
            return version, None, ""
        if earlier is not pack and not has_merged:
            require_nothing_undone(before, Draft(pack), Draft(after))
        check_fits(after)
        return version, after, summary

    # A large pack is slow to check, so that is done under the lock only if it changed meanwhile.
    require_dean(seat)
    version, pack, summary = edited()
    with recording(seat) as entry:
        require_dean(seat)
        if packs.version_of(entry.table) != version:
            _, pack, summary = edited()
        if pack:
            packs.install(entry.table, pack, summary)
            entry.touch(entry.table)
            _note(entry, summary)
    return summary


def _called(before: Draft | None, draft: Draft, section: Section, name: str) -> str:
    if not section.one:
        return ""
    if called := current_name(before, draft, section, name):
        return called
    raise Refusal(f"“{name[:60]}” has been renamed or removed meanwhile.")


def _holds(pack: AnyPack, section: Section, name: str, values: Mapping[str, Any]) -> bool:
    """Whether the entry has these values already, as it does when a form is sent twice."""
    with suppress(Refusal):
        return Draft(pack).write(section, name, values).model_dump() == pack.model_dump()
    return False


def _summary(section: Section, name: str, done: str) -> str:
    if not section.one:
        return f"{section.title}: {done}"
    return f"{section.title}: “{' '.join(name.split())}” is {done}"


def _note(entry: Recording, summary: str) -> None:
    """A run of changes gathers on one card. Earlier versions are its undo."""
    last = Card.objects.filter(table=entry.table).order_by("-position").first()
    note = CardState.of(last) if last and last.sealed and not last.removed else None
    if (
        last
        and isinstance(note, Note)
        and note.title == TITLE
        and len(note.details) < MOST_ON_A_CARD
    ):
        entry.touch(last, state=replace(note, details=(*note.details, summary)).dump())
        entry.log(last, note.cover, undo=Entry.Undo.NOBODY)
    else:
        entry.open_card(Note("lock", TITLE, (summary,)), undo=Entry.Undo.NOBODY, sealed=True)
