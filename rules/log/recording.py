"""The write path. Every action runs in `recording`: one transaction, and at most one log entry."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.functional import cached_property
from django.utils.module_loading import import_string

from rules import rate_limits
from rules.db.prepared_queries import prepared
from rules.db.prepared_writes import insert, update
from rules.db.transactions import write_transaction
from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.log import search_index
from rules.log.cards import CardState, Note
from rules.log.stale_taps import seen_values, should_write_field
from rules.models import Card, Change, Entry, Offer, Row, Seat, Table, TapReceipt, Undo
from rules.models.table import KNOWN_FROM, label_of

R = TypeVar("R", bound=Row)

# Sent as the last step of an action's transaction, with `table`, its primary key.
table_changed = Signal()
# Sent within an action, with the `action` and the new `row`, so that other apps can react.
row_created = Signal()
# Sent before an action or an undo commits, for each Seat that it touched, with the `action`, its
# `card` (or None), the Seat as it was `before`, and the `seat` now.
seat_changed = Signal()
# Sent once an action's rows are written, if its Table `uses_outbox`, with the `action`, the `rows`
# that it touched, and its `entry` (or None).
action_written = Signal()


class AlreadyDone(Exception):
    """A repeated request or a late answer. The card holds the first result."""

    def __init__(self, card: Card | None, message: str = "") -> None:
        super().__init__(message)
        self.card = card
        self.message = message


@contextmanager
def recording(seat: Seat) -> Iterator["Recording"]:
    """Lock the Seat's Table and collect an action's changes. An exception rolls them all back."""
    try:
        with _recording(seat) as action:
            yield action
    except Refusal:
        # A refused action still counts towards the rate limit, but its count was rolled back.
        if seat.is_rate_limited:
            with write_transaction():
                rate_limits.ACTION_LIMIT.count(seat.pk)
        raise


@contextmanager
def _recording(seat: Seat) -> Iterator["Recording"]:
    with write_transaction():
        if not (table := _lock_table.first(seat.table_id)):
            raise Table.DoesNotExist
        if seat.idempotency_key and (first := _receipt.first(table.pk, seat.idempotency_key)):
            raise AlreadyDone(first.card)
        user = seat.user_id
        if table.setup_revision != seat.table.setup_revision:
            seat.refresh_from_db()
        # The Seat may have moved to another browser since the gate let this one in.
        has_moved = seat.is_rate_limited and seat.user_id != user
        if seat.removed or seat.is_screen or has_moved:
            raise Refusal("This seat cannot act at the table.")
        if seat.is_rate_limited:
            rate_limits.ACTION_LIMIT.count(seat.pk)
        seat.table = table
        action = Recording(table, seat)
        yield action
        action.commit()


@prepared
def _lock_table(table: int) -> QuerySet[Table]:
    return Table.objects.select_for_update().filter(pk=table)


@prepared
def _receipt(table: int, tap: str) -> QuerySet[TapReceipt]:
    return TapReceipt.objects.filter(table=table, tap=tap)


@cache
def _find_query(model: Any) -> prepared[[int, str], Any]:
    return prepared(lambda table, uid: model.objects.filter(table=table, uid=uid, removed=False))


@prepared
def _open_offers(card: int, subject: str, kind: str) -> QuerySet[Offer]:
    return Offer.objects.filter(card=card, subject=subject, kind=kind, removed=False)


def server_dice() -> Dice:
    dice: Dice = import_string(settings.DICE)()
    return dice


def require_dean(seat: Seat) -> None:
    if not seat.is_dean:
        raise Refusal(f"Only the {seat.table.terms.dean} can do that.")


def find_players(action: "Recording", uids: Iterable[str]) -> list[Seat]:
    seats = [action.find(Seat, uid, "player") for uid in dict.fromkeys(uids)]
    for seat in seats:
        if seat.role != Seat.Role.PLAYER:
            raise Refusal(f"{seat.name} is not a player.")
    return seats


class Recording:
    def __init__(self, table: Table, seat: Seat) -> None:
        self.table = table
        self.seat = seat
        self.revision = table.revision + 1
        self._entry: Entry | None = None
        self._undoes: list[Entry] = []
        self._changes: list[Change] = []
        self._dirty: dict[int, tuple[Row, set[str]]] = {}
        self._seats_before: dict[int, tuple[Seat, Seat]] = {}

    @cached_property
    def dice(self) -> Dice:
        return server_dice()

    @property
    def has_changes(self) -> bool:
        return bool(self._changes)

    def find(self, model: type[R], uid: str, what: str) -> R:
        """Fetch a row of this Table only, so that a uid cannot reach another campaign."""
        row: R | None = _find_query(model).first(self.table.pk, uid)
        if row is None:
            raise Refusal(f"That {what} is no longer in play.")
        return row

    def create(self, row: R) -> R:
        row.table, row.revision = self.table, self.revision
        insert(row)
        self._log_change(Change.Kind.MADE, row)
        self._mark_for_redraw(self.table if row.shown_everywhere else row)
        row_created.send(type(row), action=self, row=row)
        return row

    def create_unlogged(self, row: R) -> R:
        """Create a row outside the log, so that it needs no entry and cannot be undone."""
        row.table = self.table
        insert(row)
        self.touch(row)
        return row

    def set(self, row: Row | Table, **values: Any) -> None:
        """Change fields, keeping each value before and after so that undo can restore it."""
        for field, value in values.items():
            before = getattr(row, field)
            if before != value:
                stored = {"before": _as_stored(before), "after": _as_stored(value)}
                self._log_change(Change.Kind.SET, row, field=field, **stored)
                self.touch(row, **{field: value})

    def set_from_form(self, row: Row | Table, **values: Any) -> None:
        """Set only the fields that the user changed. Refuse if someone else also changed one."""
        seen = seen_values(self.seat, row, *values)
        for field, value in values.items():
            now = _as_stored(getattr(row, field))
            if should_write_field(seen.get(field, now), _as_stored(value), now):
                self.set(row, **{field: value})

    def touch(self, row: Row | Table, **values: Any) -> None:
        """Have every screen redraw the row. Fields set here are not logged, so undo skips them."""
        if isinstance(row, Seat):
            self._seats_before.setdefault(id(row), (copy(row), row))
        for field, value in values.items():
            setattr(row, field, value)
        if isinstance(row, Row):
            row.revision = self.revision
            self._dirty.setdefault(id(row), (row, {"revision"}))[1].update(values)
            if not row.shown_everywhere.isdisjoint(values):
                self.table.setup_revision = self.revision
        self._mark_for_redraw(row, values)

    def depend_on(self, *rows: Row | Table, field: str = "") -> None:
        """Block undoing the entries that made these rows, or set `field`, while this one stands."""
        for row in rows:
            self._log_change(Change.Kind.USED, row, field=field)

    def open_card(self, state: CardState, *, undo: Undo, **fields: Any) -> Card:
        """Put a new card in the log, with this action as its first entry."""
        card = Card(kind=state.kind, state=state.dump(), position=self.revision, **fields)
        card.session, card.scene_name = self.table.session, self.table.scene_name
        if state.is_roll and not card.sealed:
            card.spotlit = self.revision
        self.create(card)
        self.log(card, state.sealed_label if card.sealed else state.summary, undo=undo)
        return card

    def note(
        self,
        icon: str,
        title: str,
        *details: object,
        undo: Undo,
        subject: str = "",
        for_dean: Iterable[object] = (),
    ) -> Card:
        state = Note(icon, title, _lines(details), _lines(for_dean))
        return self.open_card(state, undo=undo, subject=subject)

    def sealed_note(self, title: str, *details: object) -> Card:
        """A note that only the Dean sees, for preparations."""
        state = Note("lock", title, _lines(details))
        return self.open_card(state, undo=Undo.DEAN, sealed=True)

    def log(self, card: Card, summary: str, *, undo: Undo, subject: str = "") -> None:
        """Make this action the next entry on the card."""
        assert self._entry is None, "one action makes one entry"
        if card.revision != self.revision:
            self.touch(card)
        self._entry = Entry(
            table=self.table,
            revision=self.revision,
            card=card,
            seat=self.seat,
            subject=subject or card.subject,
            summary=summary,
            undo=undo,
        )

    def forget_author(self) -> None:
        assert self._entry is not None
        self._entry.seat = None

    def mark_as_undo_of(self, entries: list[Entry]) -> None:
        self._undoes = entries

    def create_offers(self, card: Card, *subjects: str, kind: str = "", about: str = "") -> None:
        common = {"table": self.table, "revision": self.revision, "kind": kind, "about": about}
        for subject in subjects:
            self._log_change(Change.Kind.MADE, insert(Offer(card=card, subject=subject, **common)))
        self.table.model_revisions[label_of(Offer)] = self.revision

    def find_open_offer(self, card: Card, subject: str, kind: str = "") -> Offer | None:
        offer = _open_offers.first(card.pk, subject, kind)
        if offer:
            offer.card = card
        return offer

    def close_offers(self, *about: str) -> None:
        for offer in Offer.objects.filter(table=self.table, about__in=about, removed=False):
            self.set(offer, removed=True)

    def sync_offers(self, card: Card, was: CardState | None, now: CardState) -> None:
        """Open and close Offers, so that they are what the card now says is owed."""
        before = was.owed_offers if was else ()
        for subject, kind in before:
            if (subject, kind) in now.owed_offers:
                continue
            if offer := self.find_open_offer(card, subject, kind):
                self.set(offer, removed=True)
            else:
                # It is already closed. Block undoing that, which would reopen what is not owed.
                closed = Offer.objects.filter(card=card, subject=subject, kind=kind)
                self.depend_on(*closed, field="removed")
        for subject, kind in now.owed_offers:
            if (subject, kind) not in before:
                self.create_offers(card, subject, kind=kind)

    def commit(self) -> None:
        card = self._entry.card if self._entry else None
        for before, seat in list(self._seats_before.values()):
            seat_changed.send(Seat, action=self, card=card, before=before, seat=seat)
        if self.seat.idempotency_key:
            revision = self.revision if self._entry else None
            key = self.seat.idempotency_key
            insert(TapReceipt(table=self.table, tap=key, card=card, revision=revision))
        if not (self._entry or self._dirty or self.table.setup_revision == self.revision):
            return
        assert self._entry or not self._changes, "a change needs an entry to explain it"
        for row, fields in self._dirty.values():
            update(row, *sorted(fields))
        search_index.index_cards(self._changed_cards())
        if self._entry:
            self._entry.payload = self._entry.card.state
            insert(self._entry)
            if self._undoes:
                self._entry.undoes.add(*self._undoes)
            for change in self._changes:
                change.entry = self._entry
                insert(change)
        self.table.model_revisions.setdefault(KNOWN_FROM, self.table.revision)
        self.table.revision = self.revision
        if self.table.setup_revision == self.revision:
            self.table.save()
        else:
            update(self.table, "revision", "model_revisions")
        if self.table.uses_outbox:
            rows = [row for row, _ in self._dirty.values()]
            action_written.send(Table, action=self, rows=rows, entry=self._entry)
        table_changed.send(Table, table=self.table.pk)

    def _changed_cards(self) -> Iterable[Card]:
        rows = [row for row, _ in self._dirty.values()]
        if self._entry:
            rows.append(self._entry.card)
        cards = {id(row): row for row in rows if isinstance(row, Card)}.values()
        pks = {card.pk for card in cards}
        # If a card was loaded twice, each copy may lack the other's changes, so read it again.
        return cards if len(pks) == len(cards) else Card.objects.filter(pk__in=pks)

    def _log_change(self, kind: Change.Kind, row: Row | Table, **fields: Any) -> None:
        self._changes.append(Change(kind=kind, model=label_of(type(row)), row=row.uid, **fields))

    def _mark_for_redraw(self, row: Row | Table, fields: Collection[str] = ()) -> None:
        if isinstance(row, Table | Seat):
            self.table.setup_revision = self.revision
            return
        if label := row.counts_as(fields):
            self.table.model_revisions[label] = self.revision
        for parent in row.shown_on():
            self.touch(parent)


def _as_stored(value: Any) -> Any:
    return value.uid if isinstance(value, Row) else value


def _lines(details: Iterable[object]) -> tuple[str, ...]:
    return tuple(str(detail) for detail in details if detail)
