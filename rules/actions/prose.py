"""Words that save as they are typed, with no log entry."""

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.dispatch import Signal

from rules.engine.refusal import Refusal
from rules.forms import TOO_LONG
from rules.models import Rival, Row
from rules.recording import Recording

# Sent within a save, with its `entry`, the `row`, the `field` and the text from `before`.
text_rewritten = Signal()


def rewrite(recording: Recording, row: Row, field: str, text: str, *, seen: str) -> str:
    """Save the text, and return it as stored.

    `seen` is the version that the writer started from. If the field has moved on since, the
    text found there is kept as a Rival, so that neither is lost.
    """
    if field not in row.prose:
        raise Refusal("That cannot be rewritten.")
    text = _cleaned(row, field, text)
    found = getattr(row, field)
    if found == text:
        return text
    if found != _newlines(seen) and not text.startswith(found):
        Rival.objects.create(table=recording.table, row=row.uid, field=field, text=found)
    recording.touch(row, **{field: text})
    text_rewritten.send(type(row), entry=recording, row=row, field=field, before=found)
    return text


def settle(recording: Recording, row: Row, rival: Rival, *, keep: bool) -> None:
    """Swap a Rival's text with the field's, or let it go."""
    if keep:
        found = getattr(row, rival.field)
        recording.touch(row, **{rival.field: rival.text})
        recording.touch(rival, text=found, removed=not found)
    else:
        recording.touch(row)
        recording.touch(rival, removed=True)


def join(recording: Recording, row: Row, rival: Rival) -> None:
    """Put a Rival's text after the field's."""
    both = f"{getattr(row, rival.field)}\n\n{rival.text}"
    recording.touch(row, **{rival.field: _cleaned(row, rival.field, both)})
    recording.touch(rival, removed=True)


def _cleaned(row: Row, name: str, text: str) -> str:
    field = row._meta.get_field(name)
    assert isinstance(field, models.CharField | models.TextField)
    if isinstance(field, models.CharField):
        text = " ".join(text.split())
    messages = {
        "required": "This cannot be empty, so the old words still stand.",
        "max_length": TOO_LONG,
    }
    try:
        return str(
            forms.CharField(
                max_length=field.max_length, required=not field.blank, error_messages=messages
            ).clean(_newlines(text))
        )
    except ValidationError as error:
        raise Refusal(error.messages[0], name) from error


def _newlines(text: str) -> str:
    return text.replace("\r\n", "\n")
