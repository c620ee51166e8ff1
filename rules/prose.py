"""Autosaved text fields as a page shows them, with any edit conflicts between their writers."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rules.models import Rival, Row
from rules.text_diff import Edit, applied, edits_between
from rules.text_merge import Merged, merge

CONTEXT_LENGTH = 30


@dataclass(frozen=True)
class Passage:
    """One place where two writers differ."""

    lead_in: str
    current: str
    other: str


@dataclass(frozen=True)
class Conflict:
    uid: str
    revision: int
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Prose:
    row: str
    field: str
    text: str
    conflicts: tuple[Conflict, ...] = ()


def prose(row: Row, field: str, rivals: Iterable[Rival]) -> Prose:
    text = getattr(row, field)
    own = (rival for rival in rivals if (rival.row, rival.field) == (row.uid, field))
    conflicts = (Conflict(r.uid, r.revision, _passages(text, r.base, r.text)) for r in own)
    return Prose(row.uid, field, text, tuple(each for each in conflicts if each.passages))


def choices_for(now: str, base: str | None, other: str) -> Merged:
    """The current text as it is, with the conflict's other version swapped in, and with both."""
    swapped = other if base is None else merge(base, other, now, mine_wins=True).kept
    additions = [
        Edit(edit.end, edit.end, f" {edit.text}" if edit.start < edit.end else edit.text)
        for edit in edits_between(now, swapped)
        if edit.text.strip()
    ]
    return Merged(now, swapped, applied(additions, now))


@lru_cache(maxsize=64)
def _passages(now: str, base: str | None, other: str) -> tuple[Passage, ...]:
    return tuple(
        Passage(_lead_in(now[: edit.start]), now[edit.start : edit.end], edit.text)
        for edit in edits_between(now, choices_for(now, base, other).other)
        if edit.text.strip()
    )


def _lead_in(before: str) -> str:
    line = before.rpartition("\n")[2]
    if len(line) <= CONTEXT_LENGTH:
        return line
    return "…" + line[-CONTEXT_LENGTH:].split(" ", 1)[-1]
