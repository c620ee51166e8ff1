"""Autosaved text fields as a page shows them, with any edit conflicts between their writers."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import QuerySet

from rules.db.prepared_queries import prepared
from rules.models import EditConflict, Row, Table
from rules.text.diff import TextEdit, apply_edits, edits_between
from rules.text.merge import MergeResult, merge

CONTEXT_LENGTH = 30


@dataclass(frozen=True)
class ConflictPassage:
    """One place where two writers differ."""

    lead_in: str
    current: str
    other: str


@dataclass(frozen=True)
class EditConflictView:
    uid: str
    revision: int
    passages: tuple[ConflictPassage, ...]


@dataclass(frozen=True)
class AutosavedText:
    row: str
    field: str
    text: str
    conflicts: tuple[EditConflictView, ...] = ()


def autosaved_text(row: Row, field: str, conflicts: Iterable[EditConflict]) -> AutosavedText:
    text = getattr(row, field)
    own = (each for each in conflicts if (each.row, each.field) == (row.uid, field))
    views = (EditConflictView(c.uid, c.revision, _passages(text, c.base, c.text)) for c in own)
    return AutosavedText(row.uid, field, text, tuple(each for each in views if each.passages))


def conflict_resolutions(now: str, base: str | None, other: str) -> MergeResult:
    """The current text as it is, with the conflict's other version swapped in, and with both."""
    swapped = other if base is None else merge(base, other, now, mine_wins=True).kept
    additions = [
        TextEdit(edit.end, edit.end, f" {edit.text}" if edit.start < edit.end else edit.text)
        for edit in edits_between(now, swapped)
        if edit.text.strip()
    ]
    return MergeResult(now, swapped, apply_edits(additions, now))


@lru_cache(maxsize=64)
def _passages(now: str, base: str | None, other: str) -> tuple[ConflictPassage, ...]:
    return tuple(
        ConflictPassage(_lead_in(now[: edit.start]), now[edit.start : edit.end], edit.text)
        for edit in edits_between(now, conflict_resolutions(now, base, other).other)
        if edit.text.strip()
    )


def _lead_in(before: str) -> str:
    line = before.rpartition("\n")[2]
    if len(line) <= CONTEXT_LENGTH:
        return line
    return "…" + line[-CONTEXT_LENGTH:].split(" ", 1)[-1]


@prepared
def _conflicts(table: int) -> QuerySet[EditConflict]:
    return EditConflict.objects.filter(table=table, removed=False)


def conflicts_at(table: Table) -> list[EditConflict]:
    return _conflicts(table.pk)
