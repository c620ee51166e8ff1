"""One Table at one revision, read once however many pages are drawn from it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.db import connection
from django.db.models import QuerySet
from django.utils.functional import cached_property

from rules.db.prepared_queries import prepared
from rules.log.history import newest_roll, open_offers
from rules.models import Card, Offer, Seat, Table

T = TypeVar("T")
P = ParamSpec("P")


@prepared
def _table(pk: int) -> QuerySet[Table]:
    return Table.objects.select_related("campaign").filter(pk=pk)


@prepared
def _table_at(table: int, revision: int) -> QuerySet[Table]:
    return Table.objects.filter(pk=table, revision=revision).only("pk")


@prepared
def _seats(table: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table=table, removed=False)


class TableSnapshot:
    def __init__(self, table_id: int) -> None:
        if not (table := _table.first(table_id)):
            raise Table.DoesNotExist
        self.table = table
        # Bounded, since browsers choose the revisions that are asked about.
        self._load: Any = lru_cache(maxsize=64)(lambda read, *arguments: read(table, *arguments))
        self._cards: WeakValueDictionary[str, Card] = WeakValueDictionary()

    def load(
        self, read: Callable[Concatenate[Table, P], T], *arguments: P.args, **_: P.kwargs
    ) -> T:
        """Return `read(table, *arguments)`, which is called only for the first page to ask."""
        result: T = self._load(read, *arguments)
        return result

    @cached_property
    def seats(self) -> dict[int, Seat]:
        seats = _seats(self.table.pk)
        for seat in seats:
            seat.table = self.table
        return {seat.pk: seat for seat in seats}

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

    def has_seat(self, was: Seat) -> bool:
        """False once the Seat is removed, or has moved to another user."""
        return was.pk in self.seats and self.seats[was.pk].user_id == was.user_id

    def is_up_to_date(self) -> bool:
        return bool(_table_at(self.table.pk, self.table.revision))


@dataclass
class _Newest:
    """A Table's newest snapshot, kept so that a reply and the push after it read the same one."""

    snapshot: TableSnapshot | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=32)
def _newest_of(table_id: int) -> _Newest:
    return _Newest()


def render_consistently(table_id: int, draw: Callable[[TableSnapshot], T]) -> T:
    """Draw from a snapshot, and again if an action landed meanwhile and may have mixed revisions.

    After three tries the result stands, since the push for the newer action will correct it.
    """
    # What is read within a transaction may yet be rolled back, so it is not kept.
    newest = _Newest() if connection.in_atomic_block else _newest_of(table_id)
    with newest.lock:
        if newest.snapshot and not newest.snapshot.is_up_to_date():
            newest.snapshot = None
        for _ in range(3):
            newest.snapshot = newest.snapshot or TableSnapshot(table_id)
            drawn = draw(newest.snapshot)
            if newest.snapshot.is_up_to_date():
                break
            newest.snapshot = None
    return drawn
