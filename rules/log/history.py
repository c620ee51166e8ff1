"""Reading the log: pages of cards, a card's entries, open Offers and one field's history."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from rules.db.prepared_queries import prepared
from rules.log.cards import CardView, card_for
from rules.models import Card, Change, Entry, Offer, Row, Seat

PAGE_SIZE = 30
HISTORY_SIZE = 200


@dataclass(frozen=True)
class LogPage:
    cards: tuple[CardView, ...]
    # The position to ask for next, if there are older cards.
    before: int | None


def visible_cards(seat: Seat) -> QuerySet[Card]:
    cards = Card.objects.filter(table=seat.table_id)
    if seat.is_dean:
        return cards
    return cards.filter(Q(sealed=False) | Q(confidants__contains=seat.uid))


def card_views(seat: Seat, cards: Collection[Card]) -> tuple[CardView, ...]:
    return tuple(view for card in cards if (view := card_for(seat, card)))


def log_page(seat: Seat, before: int | None = None, size: int = PAGE_SIZE) -> LogPage:
    """Newest first. Paging by position, not by count, means that new cards shift nothing."""
    cards = visible_cards(seat).order_by("-position")
    if before is not None:
        cards = cards.filter(position__lt=before)
    found = list(cards[: size + 1])
    page = found[:size]
    return LogPage(card_views(seat, page), page[-1].position if len(found) > size else None)


@prepared
def newest_roll(table: int) -> QuerySet[Card]:
    rolls = Card.objects.filter(table=table, spotlit__isnull=False, removed=False)
    return rolls.order_by("-spotlit")[:1]


def entries_on(card: Card) -> list[Entry]:
    """A card's entries, oldest first, with those of its child cards, such as late Help."""
    cards = (card, *_child_cards(card.pk, card.position))
    entries = (entry for each in cards for entry in _entries(each.pk))
    return sorted(entries, key=lambda entry: entry.revision)


@prepared
def _child_cards(card: int, position: int) -> QuerySet[Card]:
    return Card.objects.filter(parent=card, position__gt=position).only("pk")


@prepared
def _entries(card: int) -> QuerySet[Entry]:
    return Entry.objects.filter(card=card).select_related("seat").defer("payload")


def history_of(row: Row, field: str) -> list[Change]:
    """The latest changes to one field, newest first."""
    changes = Change.objects.filter(row=row.uid, field=field, entry__table=row.table_id)
    return list(changes.select_related("entry__seat").order_by("-entry", "-pk")[:HISTORY_SIZE])


@prepared
def open_offers(table: int) -> QuerySet[Offer]:
    return Offer.objects.filter(table=table, removed=False).select_related("card")
