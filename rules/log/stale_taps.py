"""Guards against taps from an out-of-date page. The log tells what that page was showing."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from rules.engine.refusal import Refusal
from rules.models import Change, Row, Seat, Table, TapReceipt

R = TypeVar("R", bound=Row | Table)

_CHANGED_MEANWHILE = (
    "Someone else had just changed the same thing, so that was not counted. "
    "Open it again to see how it stands."
)


@dataclass(frozen=True)
class SeenRevision:
    # The revision at which the tapped page or tray was drawn.
    revision: int
    # The idempotency keys of the page's earlier taps on the same control. The user knows what those
    # did, even before the page shows it. None means everything that their Seat has done.
    own_taps: tuple[str, ...] | None = ()


class StaleTap(Refusal):
    """What the tap would change has changed since the user saw it."""


def seen_values(seat: Seat, row: Row | Table, *fields: str) -> dict[str, Any]:
    """What the user saw in each field that has changed since. Foreign keys are given as uids."""
    return _values_at(seat.seen, seat, row, fields)


def _values_at(
    seen: SeenRevision | None, seat: Seat, row: Row | Table, fields: tuple[str, ...]
) -> dict[str, Any]:
    if seen is None or seen.revision >= row.revision:
        return {}
    changes = _changes_to(seat, row).filter(entry__revision__gt=seen.revision)
    changes = changes.filter(field__in=fields) if fields else changes
    own_revisions = _own_revisions(seen, seat)
    values: dict[str, Any] = {}
    for field, before, after, revision, author in changes.values_list(
        "field", "before", "after", "entry__revision", "entry__seat"
    ):
        is_own = author == seat.pk and (seen.own_taps is None or revision in own_revisions)
        if values.setdefault(field, before) == before and is_own:
            values[field] = after
    return values


def as_seen(seat: Seat, row: R) -> R:
    """A copy of the row as the user saw it, except for foreign keys. Never save it."""
    then = copy(row)
    for field, value in seen_values(seat, row).items():
        if not row._meta.get_field(field).is_relation:
            setattr(then, field, value)
    return then


def should_write_field(shown: object, sent: object, now: object) -> bool:
    """Whether a form's value should be written. Refuse if someone else changed it as well."""
    if sent in (shown, now):
        return False
    if shown != now:
        raise StaleTap(_CHANGED_MEANWHILE)
    return True


def require_no_rows_added_or_removed(seat: Seat, rows: Iterable[Row]) -> None:
    """Guards a toggle, which would otherwise reverse what someone else had just done."""
    if (seen := seat.seen) is None:
        return
    changes = Change.objects.filter(
        Q(kind=Change.Kind.MADE) | Q(kind=Change.Kind.SET, field="removed"),
        row__in=[row.uid for row in rows],
        entry__table=seat.table_id,
        entry__revision__gt=seen.revision,
    )
    if changes.exclude(entry__revision__in=_own_revisions(seen, seat)).exists():
        raise StaleTap(_CHANGED_MEANWHILE)


def require_as_seen(
    seat: Seat, row: Row | Table, field: str, label: str, *, shown: int | None = None
) -> None:
    """Refuse the tap if this number has changed since the user saw it.

    `shown` is for a request that sends the value that it saw, and no revision.
    """
    now, seen = getattr(row, field), seat.seen
    if seen is None and shown not in (None, now):
        seen = _last_revision_with(seat, row, field, shown)
    if _values_at(seen, seat, row, (field,)).get(field, now) != now:
        raise StaleTap(f"{label} had just been moved to {now}, so that tap was not counted.")


def _last_revision_with(seat: Seat, row: Row | Table, field: str, value: Any) -> SeenRevision:
    changes_from_value = _changes_to(seat, row).filter(field=field, before=value)
    revision = changes_from_value.values_list("entry__revision", flat=True).last() or 1
    return SeenRevision(revision - 1, own_taps=None)


def _own_revisions(seen: SeenRevision, seat: Seat) -> set[int]:
    receipts = TapReceipt.objects.filter(table=seat.table_id, tap__in=seen.own_taps or ())
    return set(filter(None, receipts.values_list("revision", flat=True)))


def _changes_to(seat: Seat, row: Row | Table) -> QuerySet[Change]:
    changes = Change.objects.filter(row=row.uid, kind=Change.Kind.SET, entry__table=seat.table_id)
    return changes.order_by("pk")
