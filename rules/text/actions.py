"""Autosaving text, with no log entry, and resolving edit conflicts between two writers."""

from collections.abc import Sequence

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.dispatch import Signal

from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from rules.models import EditConflict, Row
from rules.text import recent_edits
from rules.text.diff import TextEdit, typed_edits
from rules.text.display import conflict_resolutions
from rules.text.merge import MergeResult, merge
from rules.text.recent_edits import Splice
from rules.web.forms import TOO_LONG

# Sent within a save, with the `action`, the `row`, the `field` and the text from `before`.
text_rewritten = Signal()
# These bound the cost of a merge. Once a conflict's text is this long, a clash starts a new one.
MAX_MERGE_LENGTH = MAX_CONFLICT_LENGTH = 40_000


def merged_with_stored(
    row: Row, field: str, text: str, seen: str, *, splices: list[Splice], maybe_resent: bool
) -> MergeResult:
    """Merge the writer's change from `seen` to `text` with whatever others have saved since."""
    column, stored = _column(row, field), getattr(row, field)
    text, seen = _normalize_newlines(text), _normalize_newlines(seen)
    if max(len(text), len(seen)) > MAX_MERGE_LENGTH:
        raise Refusal(f"Text of over {MAX_MERGE_LENGTH:,} characters cannot be merged.", field)
    mine = recent_edits.edits_from_splices(seen, text, [splices])
    if stored == _normalize_spaces(column, seen):
        return MergeResult(text, text, text, from_theirs=mine or typed_edits(seen, text))
    if isinstance(column, models.TextField):
        theirs = recent_edits.edits_since(row, field, seen)
        return merge(
            seen, text, stored, my_edits=mine, their_edits=theirs, maybe_resent=maybe_resent
        )
    # Two people who fill in one empty line, such as a name, conflict: do not join their words.
    if not seen.strip() and text.strip() and not (maybe_resent and text.startswith(stored)):
        return MergeResult(text, stored, f"{text} {stored}")
    # One-line fields are stored without trailing spaces. Do not mistake that for a deletion.
    stored += seen[len(seen.rstrip()) :]
    return merge(seen, text, stored, my_edits=mine, maybe_resent=maybe_resent)


def clean_text(row: Row, field: str, text: str) -> str:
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


def store_text(
    action: Recording, row: Row, field: str, text: str, edits: Sequence[TextEdit]
) -> None:
    before = getattr(row, field)
    if text != before:
        # Skip one-line fields: normalising their spaces would shift the recorded positions.
        if edits and isinstance(_column(row, field), models.TextField):
            recent_edits.record_save(row, field, edits, action.seat)
        action.touch(row, **{field: text})
        text_rewritten.send(type(row), action=action, row=row, field=field, before=before)


def record_conflict(action: Recording, row: Row, field: str, merged: MergeResult) -> None:
    """Store the words that this writer overwrote, in their open conflict if they have one."""
    own = EditConflict.objects.filter(table=action.table, removed=False, writer=action.seat)
    conflict = own.filter(row=row.uid, field=field).last()
    if conflict and len(conflict.text) <= MAX_CONFLICT_LENGTH:
        earlier = conflict_resolutions(merged.kept, conflict.base, conflict.text).other
        others = merge(merged.kept, earlier, merged.other, mine_wins=True).both
        action.touch(conflict, base=merged.kept, text=others)
    else:
        conflict = EditConflict(row=row.uid, field=field, base=merged.kept, text=merged.other)
        conflict.writer = action.seat
        action.create_unlogged(conflict)
    action.touch(row)


def swap_conflict(action: Recording, row: Row, conflict: EditConflict) -> str:
    """Return the text with the other version swapped in. The conflict keeps the replaced one."""
    now = getattr(row, conflict.field)
    other = conflict_resolutions(now, conflict.base, conflict.text).other
    text = clean_text(row, conflict.field, other)
    action.touch(conflict, base=text, text=now)
    return text


def keep_both_versions(action: Recording, row: Row, conflict: EditConflict) -> str:
    """End the conflict, and return the text with both writers' words in it."""
    both = conflict_resolutions(getattr(row, conflict.field), conflict.base, conflict.text).both
    dismiss_conflict(action, row, conflict)
    return clean_text(row, conflict.field, both)


def dismiss_conflict(action: Recording, row: Row, conflict: EditConflict) -> None:
    action.touch(row)
    action.touch(conflict, removed=True, base=None, text="")


def _column(row: Row, name: str) -> "models.CharField[str, str] | models.TextField[str, str]":
    if name not in row.autosaved_fields:
        raise Refusal("That cannot be rewritten.")
    column = row._meta.get_field(name)
    assert isinstance(column, models.CharField | models.TextField)
    return column


def _normalize_spaces(column: "models.Field[str, str]", text: str) -> str:
    """Collapse spaces in one-line fields only. In longer text, someone's caret may follow one."""
    return " ".join(text.split()) if isinstance(column, models.CharField) else text


def _normalize_newlines(text: str) -> str:
    return text.replace("\r\n", "\n")
