"""One Table at one revision, read once however many pages are drawn from it."""

import threading
from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.db import connection
from django.db.models import QuerySet
from django.utils.functional import cached_property

from rules import scheduling
from rules.db.prepared_queries import prepared
from rules.db.transactions import read_snapshot
from rules.log.history import newest_roll, open_offers
from rules.models import Card, Offer, Row, Seat, Table

T = TypeVar("T")
P = ParamSpec("P")
MAX_LOADED = 200


@prepared
def _table(pk: int) -> QuerySet[Table]:
    return Table.objects.select_related("campaign").filter(pk=pk)


@prepared
def _seats(table: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table=table, removed=False)


def depends_on(*models: type[Row]) -> Callable[[T], T]:
    """Lets what a function loads outlive its snapshot, until a Seat or one of these changes."""

    def declare(read: T) -> T:
        vars(read)["depends_on"] = models
        return read

    return declare


@depends_on()
def _seats_at(table: Table) -> dict[int, Seat]:
    seats = _seats(table.pk)
    for seat in seats:
        seat.table = table
    return {seat.pk: seat for seat in seats}


class TableSnapshot:
    def __init__(self, table_id: int) -> None:
        if not (table := _table.first(table_id)):
            raise Table.DoesNotExist
        self.table = table
        # For each open page, the hashes of its regions, at this revision and at the one before.
        self.drawn: dict[Hashable, dict[str, int]] = {}
        self.drawn_before: dict[Hashable, dict[str, int]] = {}
        # The news since the revision before, for a page that has had it in a reply but no push.
        self.kept_news: dict[Hashable, str] = {}
        self._loaded: dict[tuple[Any, ...], Any] = {}
        self._cards: WeakValueDictionary[str, Card] = WeakValueDictionary()

    def follow(self, earlier: "TableSnapshot") -> None:
        """Keep what an earlier snapshot loaded, if nothing that it `depends_on` has changed."""
        since = earlier.table.revision
        if since == self.table.revision - 1:
            self.drawn_before = earlier.drawn
        for key, value in earlier._loaded.items():
            models = getattr(key[0], "depends_on", None)
            if models is not None and not self.table.changed_since(since, *models):
                self._loaded[key] = value

    def load(
        self, read: Callable[Concatenate[Table, P], T], *arguments: P.args, **_: P.kwargs
    ) -> T:
        """Return `read(table, *arguments)`, which is called only for the first page to ask."""
        key = (read, *arguments)
        if key not in self._loaded:
            # Browsers choose the revisions that are asked about, so this must be bounded.
            if len(self._loaded) >= MAX_LOADED:
                self._loaded.clear()
            self._loaded[key] = read(self.table, *arguments, **_)
        result: T = self._loaded[key]
        return result

    @property
    def seats(self) -> dict[int, Seat]:
        return self.load(_seats_at)

    @cached_property
    def open_offers(self) -> list[Offer]:
        offers = open_offers(self.table.pk)
        for offer in offers:
            offer.card = self.shared(offer.card)
        return offers

    @cached_property
    def newest_roll(self) -> Card | None:
        card = newest_roll.first(self.table.pk)
        return self.shared(card) if card else None

    def card(self, uid: str) -> Card:
        return self._cards.get(uid) or self.shared(Card.objects.get(table=self.table, uid=uid))

    def shared(self, card: Card) -> Card:
        """The snapshot's one copy of this card, so that its state is parsed only once."""
        return self._cards.setdefault(card.uid, card)

    def seat_like(self, was: Seat) -> Seat:
        """The Seat as it is now, for the same browser."""
        seat = self.seats[was.pk]
        if was.sees_sealed and seat.is_dean:
            seat = copy(seat)
            seat.sees_sealed = True
        return seat

    def has_seat(self, was: Seat) -> bool:
        """False once the Seat is removed, or has moved to another user."""
        return was.pk in self.seats and self.seats[was.pk].user_id == was.user_id


@dataclass
class _Newest:
    """A Table's newest snapshot, kept so that a reply and the push after it read the same one."""

    snapshot: TableSnapshot | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=128)
def _newest_of(table_id: int) -> _Newest:
    return _Newest()


def render_consistently(table_id: int, draw: Callable[[TableSnapshot], T]) -> T:
    """Draw within one read transaction, so that an action meanwhile cannot mix two revisions."""
    # What is read within a write transaction may yet be rolled back, so it is not kept.
    newest = _Newest() if connection.in_atomic_block else _newest_of(table_id)
    # A pause would hold up the Table's replies, which wait for this lock.
    with scheduling.without_pauses(), newest.lock, read_snapshot():
        kept, snapshot = newest.snapshot, TableSnapshot(table_id)
        if kept and kept.table.revision == snapshot.table.revision:
            snapshot = kept
        elif kept and kept.table.revision < snapshot.table.revision:
            snapshot.follow(kept)
        newest.snapshot = snapshot
        return draw(snapshot)
