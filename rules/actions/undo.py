"""Undo appends the reverse of an entry."""

from collections.abc import Collection

from django.apps import apps

from rules.engine.refusal import Refusal
from rules.log import entries_on
from rules.models import Card, Change, Entry, Row, Seat, Table
from rules.recording import AlreadyDone, Recording


def may_undo(seat: Seat, entry: Entry, plays: Collection[str]) -> bool:
    """`plays` holds the uids of the characters that the Seat may act for."""
    if entry.undo == Entry.Undo.NOBODY:
        return False
    own = entry.seat_id == seat.pk and (not entry.subject or entry.subject in plays)
    return seat.is_dean or (entry.undo == Entry.Undo.AUTHOR and own)


def undo(recording: Recording, card: Card, revision: int, plays: Collection[str]) -> Card:
    """Undo one entry on the card. Undoing a card's first entry undoes all of that card."""
    history = entries_on(card)
    target = next((entry for entry in history if entry.revision == revision), None)
    if target is None:
        raise Refusal("That is not on this card.")
    if target.undone:
        raise AlreadyDone(card, "That was already undone.")
    whole = entries_on(target.card)
    entries = [target]
    if target == whole[0]:
        entries += [each for each in whole[1:] if not each.undone]
    if target.undo == Entry.Undo.NOBODY:
        raise Refusal("That cannot be undone.")
    seat = recording.seat
    if not (seat.is_dean or all(may_undo(seat, entry, plays) for entry in entries)):
        raise Refusal(f"Only the {seat.table.terms.dean} can undo that.")

    changes = list(Change.objects.filter(entry__in=entries).select_related("entry").order_by("-pk"))
    _refuse_if_built_on(entries, changes)
    _reverse(recording, changes)
    recording.reverses(entries)
    if card.sealed:
        recording.log(card, "Undone", undo=Entry.Undo.NOBODY)
    else:
        title = f"{seat.title} undoes an entry"
        recording.note("undo-2", title, target.summary, undo=Entry.Undo.NOBODY)
    return card


def _refuse_if_built_on(entries: list[Entry], changes: list[Change]) -> None:
    later = (
        Change.objects.filter(
            row__in={change.row for change in changes if change.kind != Change.Kind.USED},
            entry__gt=entries[0].pk,
            entry__table=entries[0].table_id,
            entry__undone_by=None,
            entry__undoes=None,
        )
        .exclude(entry__in=entries)
        .select_related("entry")
        .order_by("-pk")
    )
    for newer in later:
        if any(_builds_on(newer, change) for change in changes):
            raise Refusal(f"A later entry depends on it. First undo: {newer.entry.summary}")


def _builds_on(newer: Change, change: Change) -> bool:
    if newer.pk < change.pk or newer.row != change.row:
        return False
    same_field = change.kind == Change.Kind.SET and newer.field == change.field
    return same_field or change.kind == Change.Kind.MADE


def _reverse(recording: Recording, changes: list[Change]) -> None:
    table = recording.table
    rows: dict[str, Row | Table] = {table.uid: table}
    for change in changes:
        if change.kind == Change.Kind.USED:
            continue
        if change.row not in rows:
            rows[change.row] = apps.get_model(change.model).objects.get(table=table, uid=change.row)
        row = rows[change.row]
        if change.kind == Change.Kind.MADE:
            recording.set(row, removed=True)
            continue
        value = change.before
        related = row._meta.get_field(change.field).related_model
        if value and isinstance(related, type) and issubclass(related, Row):
            value = related.objects.get(table=table, uid=value)
        recording.set(row, **{change.field: value})
    for row in rows.values():
        if isinstance(row, Row):
            own = [change for change in changes if change.row == row.uid]
            row.check_restored(own)
            recording.touch(row, **row.drawn_afresh(own, recording.dice))
