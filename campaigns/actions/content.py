"""The Dean changes the Table's pack. No sheet is touched, since each keeps what it has taken."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from campaigns.games import game_of
from rules import packs
from rules.cards import CardState, Note
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, PackCopy, Seat, Table
from rules.packs.chapters import Section, chapters_of, find_section, kin_of
from rules.packs.checking import MODELS, AnyPack
from rules.packs.editing import Draft, emptied, name_of
from rules.packs.files import check_fits, read_pack
from rules.recording import Recording, recording, require_dean
from rules.terms import TERMS

TITLE = "The content changes"
MOST_ON_A_CARD = 12


def write_entry(seat: Seat, section_key: str, name: str, values: Mapping[str, Any]) -> str:
    """With no `name` it is a new one. Like each action here, this returns what was done."""
    with _editing(seat, section_key) as (entry, draft, section):
        pack = draft.write(section, name, values)
        if not section.one:
            return _install(entry, pack, f"{section.title}: edited")
        written = " ".join(name_of(dict(values)).split())
        return _install(
            entry, pack, f"{section.title}: “{written}” is {'edited' if name else 'added'}"
        )


def hide_entry(seat: Seat, section_key: str, name: str, *, hidden: bool) -> str:
    with _editing(seat, section_key) as (entry, draft, section):
        what = f": “{name_of(draft.entry(section, name))}”" if section.one else ""
        summary = f"{section.title}{what} is {'hidden' if hidden else 'on offer again'}"
        return _install(entry, draft.hide(section, name, hidden=hidden), summary)


def remove_entry(seat: Seat, section_key: str, name: str) -> str:
    with _editing(seat, section_key) as (entry, draft, section):
        summary = f"{section.title}: “{name_of(draft.entry(section, name))}” is removed"
        return _install(entry, draft.remove(section, name), summary)


def paste_outline(seat: Seat, section_key: str, text: str, *, replace: bool, together: bool) -> str:
    """`together`, the outline is for the section's whole kin, and must begin with a heading."""

    def pasted(table: Table) -> tuple[AnyPack, str]:
        was = packs.whole_pack_of(table)
        chapters = chapters_of(was)
        _, section = find_section(chapters, section_key)
        kin = kin_of(chapters, section)
        pack, changed = Draft(was).paste(text, section, kin, replace=replace, together=together)
        check_fits(pack)
        titles = ", ".join(each.title for each in changed)
        return pack, f"{titles}: {'replaced' if replace else 'added to'} by pasting"

    # A long outline is read before the lock, and under it only if the pack changed meanwhile.
    require_dean(seat)
    version = packs.version_of(seat.table)
    pack, summary = pasted(seat.table)
    with recording(seat) as entry:
        require_dean(seat)
        if packs.version_of(entry.table) != version:
            pack, summary = pasted(entry.table)
        return _adopt(entry, pack, summary)


def upload_pack(seat: Seat, data: bytes) -> str:
    pack = read_pack(data)
    check_fits(pack)
    with recording(seat) as entry:
        require_dean(seat)
        if pack.game != entry.table.game:
            theirs, ours = TERMS[pack.game].game, entry.table.terms.game
            raise Refusal(f"That pack is for {theirs}, and this table plays {ours}.")
        summary = f"“{pack.name}” is uploaded"
        if titles := emptied(packs.whole_pack_of(entry.table), pack):
            summary += f". It leaves these empty: {'; '.join(titles)}"
        return _adopt(entry, pack, summary)


def restore_pack(seat: Seat, version: int | None) -> str:
    """An earlier version by its key, or with none, the starter pack."""
    with recording(seat) as entry:
        require_dean(seat)
        table = entry.table
        if version is None:
            return _install(entry, game_of(table).starter_pack(), "Back to the starter pack")
        if not (copy := PackCopy.objects.filter(table=table, pk=version).first()):
            raise Refusal(f"That version is no longer among the {packs.COPIES_KEPT} that are kept.")
        summary = f"Back to: {copy.summary.removeprefix('Back to: ') or 'the first version'}"
        return _install(entry, MODELS[table.game].model_validate_json(copy.content), summary)


@contextmanager
def _editing(seat: Seat, section_key: str) -> Iterator[tuple[Recording, Draft, Section]]:
    with recording(seat) as entry:
        require_dean(seat)
        _, section = find_section(game_of(entry.table).chapters(entry.table), section_key)
        yield entry, Draft(packs.whole_pack_of(entry.table)), section


def _install(entry: Recording, pack: AnyPack, summary: str) -> str:
    check_fits(pack)
    return _adopt(entry, pack, summary)


def _adopt(entry: Recording, pack: AnyPack, summary: str) -> str:
    if pack.model_dump() == packs.whole_pack_of(entry.table).model_dump():
        return ""
    packs.install(entry.table, pack, summary)
    entry.touch(entry.table)
    _note(entry, summary)
    return summary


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
