"""Logging renames on a finished sheet. A name saves as it is typed, so saves share a note."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from rules.log.cards import CardState, Note
from rules.log.recording import Recording
from rules.models import Card, Entry, Row, Undo

MERGE_WINDOW = timedelta(minutes=10)
# Bounds the search for a Seat's last entry. Each save takes a revision.
MAX_REVISIONS_BACK = 2000


def log_rename(
    action: Recording, row: Row, field: str, before: str, what: str, character_uid: str
) -> None:
    """Each game calls this from its `text_rewritten` receiver, with words for `what` it renamed."""
    name = getattr(row, field)
    now, merge_key = f"Now {name or 'blank'}", f"{row.uid}:{field}:{name}"
    card = _last_card(action)
    note = CardState.of(card) if card else None
    if card and isinstance(note, Note) and note.merge_key == f"{row.uid}:{field}:{before}":
        note = replace(note, details=(note.details[0], now), merge_key=merge_key)
        action.touch(card, state=note.dump())
    else:
        title, was = f"{action.seat.title} renames {what}", f"Was {before or 'blank'}"
        note = Note("feather", title, (was, now), merge_key=merge_key)
        action.open_card(note, undo=Undo.NOBODY, subject=character_uid)


def _last_card(action: Recording) -> Card | None:
    """The card of the Seat's last entry, if that entry is recent."""
    recent = Entry.objects.filter(
        table=action.table,
        revision__gt=action.revision - MAX_REVISIONS_BACK,
        seat=action.seat,
        at__gt=timezone.now() - MERGE_WINDOW,
    )
    last = recent.select_related("card").order_by("revision").last()
    return last.card if last else None
