"""Autosaving text, with no log entry, and resolving edit conflicts between two writers."""

from collections.abc import Sequence

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.dispatch import Signal

from rules import text_trail
from rules.engine.refusal import Refusal
from rules.forms import TOO_LONG
from rules.models import Rival, Row
from rules.prose import choices_for
from rules.recording import Recording
from rules.text_diff import Edit, typed_edits
from rules.text_merge import Merged, merge
from rules.text_trail import Splice

# Sent within a save, with its Recording, the `row`, the `field` and the text from `before`.
text_rewritten = Signal()
# These bound the cost of a merge. Past the second, further clashes start a new conflict.
LONGEST_MERGED = LONGEST_CONFLICT = 40_000


def merged_with_stored(
    row: Row, field: str, text: str, seen: str, *, splices: list[Splice], maybe_resent: bool
) -> Merged:
    """Merge the writer's change from `seen` to `text` with whatever others have saved since."""
    column, stored = _column(row, field), getattr(row, field)
    text, seen = _normalize_newlines(text), _normalize_newlines(seen)
    if max(len(text), len(seen)) > LONGEST_MERGED:
        raise Refusal(f"Text of over {LONGEST_MERGED:,} characters cannot be merged.", field)
    mine = text_trail.edits_from(seen, text, [splices])
    if stored == _normalize_spaces(column, seen):
        return Merged(text, text, text, from_theirs=mine or typed_edits(seen, text))
    if isinstance(column, models.TextField):
        theirs = text_trail.edits_since(row, field, seen)
        return merge(
            seen, text, stored, my_edits=mine, their_edits=theirs, maybe_resent=maybe_resent
        )
    # Two people who fill in one empty line, such as a name, conflict: do not join their words.
    if not seen.strip() and text.strip() and not (maybe_resent and text.startswith(stored)):
        return Merged(text, stored, f"{text} {stored}")
    # One-line fields are stored without trailing spaces. Do not mistake that for a deletion.
    stored += seen[len(seen.rstrip()) :]
    return merge(seen, text, stored, my_edits=mine, maybe_resent=maybe_resent)


def cleaned(row: Row, field: str, text: str) -> str:
    """Validate the text, and return it as it would be stored."""
    column = _column(row, field)
    messages = {
        "required": "This cannot be empty, so the old words still stand.",
        "max_length": TOO_LONG,
    }
    checker = forms.CharField(
        max_length=column.max_length,
        required=not column.blank,
        strip=False,
        error_messages=messages,
    )
    try:
        return str(checker.clean(_normalize_spaces(column, _normalize_newlines(text))))
    except ValidationError as error:
        raise Refusal(error.messages[0], field) from error


def store(recording: Recording, row: Row, field: str, text: str, edits: Sequence[Edit]) -> None:
    before = getattr(row, field)
    if text != before:
        # Skip one-line fields: normalising their spaces would shift the recorded positions.
        if edits and isinstance(_column(row, field), models.TextField):
            text_trail.extend(row, field, edits, recording.seat)
        recording.touch(row, **{field: text})
        text_rewritten.send(type(row), entry=recording, row=row, field=field, before=before)


def keep_conflict(recording: Recording, row: Row, field: str, merged: Merged) -> None:
    """Store the words that this writer overwrote, in their open conflict if they have one."""
    own = Rival.objects.filter(table=recording.table, removed=False, writer=recording.seat)
    rival = own.filter(row=row.uid, field=field).last()
    if rival and len(rival.text) <= LONGEST_CONFLICT:
        earlier = choices_for(merged.kept, rival.base, rival.text).other
        others = merge(merged.kept, earlier, merged.other, mine_wins=True).both
        recording.touch(rival, base=merged.kept, text=others)
    else:
        rival = Rival(row=row.uid, field=field, base=merged.kept, text=merged.other)
        rival.writer = recording.seat
        recording.create_unlogged(rival)
    recording.touch(row)


def swapped(recording: Recording, row: Row, rival: Rival) -> str:
    """Return the text with the other version swapped in. The conflict keeps the replaced one."""
    now = getattr(row, rival.field)
    text = cleaned(row, rival.field, choices_for(now, rival.base, rival.text).other)
    recording.touch(rival, base=text, text=now)
    return text


def joined(recording: Recording, row: Row, rival: Rival) -> str:
    """End the conflict, and return the text with both writers' words in it."""
    both = choices_for(getattr(row, rival.field), rival.base, rival.text).both
    dismiss(recording, row, rival)
    return cleaned(row, rival.field, both)


def dismiss(recording: Recording, row: Row, rival: Rival) -> None:
    recording.touch(row)
    recording.touch(rival, removed=True, base=None, text="")


def _column(row: Row, name: str) -> "models.CharField[str, str] | models.TextField[str, str]":
    if name not in row.autosaved_fields:
        raise Refusal("That cannot be rewritten.")
    column = row._meta.get_field(name)
    assert isinstance(column, models.CharField | models.TextField)
    return column


def _normalize_spaces(column: "models.Field[str, str]", text: str) -> str:
    """Collapse spaces in one-line fields only. In longer text, someone's caret may follow one."""
    if isinstance(column, models.CharField):
        return " ".join(text.split())
    return text


def _normalize_newlines(text: str) -> str:
    return text.replace("\r\n", "\n")
