"""Undoing an entry, by appending a new entry that reverses its changes."""

from collections.abc import Collection

from django.apps import apps
from django.db.models import QuerySet

from rules.db.prepared_queries import prepared
from rules.engine.refusal import Refusal, first_or_refuse
from rules.log.history import entries_on
from rules.log.recording import AlreadyDone, Recording
from rules.models import Card, Change, Entry, Row, Seat, Table, Undo


def may_undo(seat: Seat, entry: Entry, plays: Collection[str]) -> bool:
    """`plays` holds the uids of the characters that the Seat may act for."""
    if entry.undo == Undo.NOBODY:
        return False
    own = entry.seat_id == seat.pk and (not entry.subject or entry.subject in plays)
    return seat.is_dean or (entry.undo == Undo.AUTHOR and own)


def undo(action: Recording, card: Card, revision: int, plays: Collection[str]) -> Card:
    """Undo one entry on the card. Undoing a card's first entry undoes all of that card."""
    matches = (entry for entry in entries_on(card) if entry.revision == revision)
    target = first_or_refuse(matches, "That is not on this card.")
    if target.undone:
        raise AlreadyDone(card, "That was already undone.")
    card_entries = entries_on(target.card)
    entries = [target]
    if target == card_entries[0]:
        cards = {each.card_id for each in card_entries}
        active = Entry.objects.filter(card__in=cards, undone_by=None).values_list("pk", flat=True)
        not_undone = set(active)
        entries = [each for each in card_entries if each.pk in not_undone]
    if target.undo == Undo.NOBODY:
        raise Refusal("That cannot be undone.")
    seat = action.seat
    if not (seat.is_dean or all(may_undo(seat, entry, plays) for entry in entries)):
        raise Refusal(f"Only the {seat.table.terms.dean} can undo that.")

    changes = list(Change.objects.filter(entry__in=entries).order_by("-pk"))
    _refuse_if_depended_on(entries, changes)
    _reverse(action, changes)
    action.mark_as_undo_of(entries)
    if card.sealed:
        action.log(card, "Undone", undo=Undo.NOBODY)
    else:
        title = f"{seat.title} undoes an entry"
        action.note("undo-2", title, target.summary, undo=Undo.NOBODY)
    return card


def _refuse_if_depended_on(entries: list[Entry], changes: list[Change]) -> None:
    # The changes come newest first, so this keeps the oldest to each field. USED changes nothing.
    oldest = {(each.row, each.field): each for each in changes if each.kind != Change.Kind.USED}
    made = {each.row for each in changes if each.kind == Change.Kind.MADE}
    undone = {entry.pk for entry in entries}
    dependents = (
        _newest_dependent(entries[0].table_id, change, undone)
        for change in oldest.values()
        if change.kind == Change.Kind.MADE or change.row not in made
    )
    if newest := max(filter(None, dependents), key=lambda change: change.pk, default=None):
        raise Refusal(f"A later entry depends on it. First undo: {newest.entry.summary}")


def _newest_dependent(table: int, change: Change, undone: set[int]) -> Change | None:
    """The newest change to the row that this one made, or to the field that it set."""
    is_made = change.kind == Change.Kind.MADE
    if is_made:
        newest = _last_to_row.first(table, change.row, change.entry_id)
    else:
        newest = _last_to_field.first(table, change.row, change.entry_id, change.field)
    if newest is None or newest.entry_id not in undone:
        return newest
    # A prepared query cannot take a list.
    others = _later_changes(table, change.row, change.entry_id).exclude(entry__in=undone)
    return others.first() if is_made else others.filter(field=change.field).first()


@prepared
def _last_to_row(table: int, row: str, entry: int) -> QuerySet[Change]:
    return _later_changes(table, row, entry)[:1]


@prepared
def _last_to_field(table: int, row: str, entry: int, field: str) -> QuerySet[Change]:
    return _later_changes(table, row, entry).filter(field=field)[:1]


def _later_changes(table: int, row: str, entry: int) -> QuerySet[Change]:
    """Those not undone. The order is an index's, so that a long log is not sorted under lock."""
    changes = Change.objects.filter(row=row, entry__gt=entry, entry__table=table)
    return changes.filter(entry__undone_by=None, entry__undoes=None).order_by("-entry", "-pk")


def _reverse(action: Recording, changes: list[Change]) -> None:
    table = action.table
    rows: dict[str, Row | Table] = {table.uid: table}
    for change in changes:
        if change.kind == Change.Kind.USED:
            continue
        if change.row not in rows:
            rows[change.row] = apps.get_model(change.model).objects.get(table=table, uid=change.row)
        row = rows[change.row]
        if change.kind == Change.Kind.MADE:
            action.set(row, removed=True)
            continue
        value = change.before
        related = row._meta.get_field(change.field).related_model
        if value and isinstance(related, type) and issubclass(related, Row):
            value = related.objects.get(table=table, uid=value)
        action.set(row, **{change.field: value})
    for row in rows.values():
        if isinstance(row, Row):
            own = [change for change in changes if change.row == row.uid]
            row.check_restored(own)
            action.touch(row, **row.rerolled_secrets(own, action.dice))
