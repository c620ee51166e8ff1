"""Undoing an entry, by appending a new entry that reverses its changes."""

from collections import defaultdict
from collections.abc import Collection
from functools import reduce
from operator import or_

from django.apps import apps
from django.db.models import Q

from rules.engine.refusal import Refusal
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
    history = entries_on(card)
    target = next((entry for entry in history if entry.revision == revision), None)
    if target is None:
        raise Refusal("That is not on this card.")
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
    """Reads only each row's newest dependent change, so that a long log does not hold the lock."""
    later = Change.objects.filter(
        entry__gt=entries[0].pk,
        entry__table=entries[0].table_id,
        entry__undone_by=None,
        entry__undoes=None,
    ).exclude(entry__in=entries)
    dependents = (
        later.filter(_depends_on(own), row=row).order_by("-entry", "-pk").first()
        for row, own in _by_row(changes).items()
    )
    if newest := max(filter(None, dependents), key=lambda change: change.pk, default=None):
        raise Refusal(f"A later entry depends on it. First undo: {newest.entry.summary}")


def _depends_on(changes: list[Change]) -> Q:
    """Matches any later change to a row that these made, or to a field that they set."""
    # The changes come newest first, so this keeps the oldest to each field.
    oldest = {(change.kind, change.field): change.pk for change in changes}
    conditions = (
        Q(pk__gt=pk) if kind == Change.Kind.MADE else Q(pk__gt=pk, field=field)
        for (kind, field), pk in oldest.items()
    )
    return reduce(or_, conditions)


def _by_row(changes: list[Change]) -> dict[str, list[Change]]:
    """Group MADE and SET changes by their row's uid. USED changes nothing."""
    rows = defaultdict(list)
    for change in changes:
        if change.kind != Change.Kind.USED:
            rows[change.row].append(change)
    return rows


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
