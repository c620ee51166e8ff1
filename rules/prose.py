"""Text that saves as it is typed, as a page shows it, with any conflicts between its writers."""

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
    standing: str
    other: str


@dataclass(frozen=True)
class Prose:
    row: str
    field: str
    text: str
    # Each conflict's uid and passages.
    conflicts: tuple[tuple[str, tuple[Passage, ...]], ...] = ()


def prose(row: Row, field: str, rivals: Iterable[Rival]) -> Prose:
    text = getattr(row, field)
    own = (rival for rival in rivals if (rival.row, rival.field) == (row.uid, field))
    conflicts = ((rival.uid, _passages(text, rival.base, rival.text)) for rival in own)
    return Prose(row.uid, field, text, tuple(each for each in conflicts if each[1]))


def choices_for(now: str, base: str | None, other: str) -> Merged:
    """A conflict's words worked into the text as it is `now`. They are `with_mine`."""
    swapped = other if base is None else merge(base, other, now).with_mine
    additions = [
        Edit(edit.end, edit.end, f" {edit.text}" if edit.start < edit.end else edit.text)
        for edit in edits_between(now, swapped)
        if edit.text.strip()
    ]
    return Merged(swapped, now, applied(additions, now))


@lru_cache(maxsize=64)
def _passages(now: str, base: str | None, other: str) -> tuple[Passage, ...]:
    return tuple(
        Passage(_lead_in(now[: edit.start]), now[edit.start : edit.end], edit.text)
        for edit in edits_between(now, choices_for(now, base, other).with_mine)
        if edit.text.strip()
    )


def _lead_in(before: str) -> str:
    line = before.rpartition("\n")[2]
    if len(line) <= CONTEXT_LENGTH:
        return line
    return "…" + line[-CONTEXT_LENGTH:].split(" ", 1)[-1]
