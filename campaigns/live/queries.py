"""What a Scene reads for nearly every action."""

from django.db.models import QuerySet

from campaigns.models import Inquiry, Knock, Page
from rules.cards import Note
from rules.models import Card, Offer, Rival, Seat, Table
from rules.prepared import prepared
from sheets.models import Scholar

# A page that has missed more cards than this reloads.
MOST_MISSED = 50
SEALS_SHOWN = 3


@prepared
def table(pk: int) -> QuerySet[Table]:
    return Table.objects.select_related("campaign").filter(pk=pk)


@prepared
def still_at(table: int, revision: int) -> QuerySet[Table]:
    return Table.objects.filter(pk=table, revision=revision).only("pk")


@prepared
def seats(table: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table=table, removed=False)


@prepared
def waiting(table: int) -> QuerySet[Offer]:
    return Offer.objects.filter(table=table, removed=False).select_related("card")


@prepared
def rivals(table: int) -> QuerySet[Rival]:
    return Rival.objects.filter(table=table, removed=False)


@prepared
def knocks(table: int) -> QuerySet[Knock]:
    return Knock.objects.filter(table=table, removed=False)


@prepared
def seals(table: int) -> QuerySet[Card]:
    cards = Card.objects.filter(table=table, sealed=True, removed=False, confidant=None)
    return cards.exclude(kind=Note.kind).order_by("-position")[:SEALS_SHOWN]


@prepared
def cards_changed(table: int, since: int) -> QuerySet[Card]:
    cards = Card.objects.filter(table=table, revision__gt=since)
    return cards.order_by("-revision")[: MOST_MISSED + 1]


@prepared
def inquiries_changed(table: int, since: int) -> QuerySet[Inquiry]:
    return Inquiry.objects.filter(table=table, revision__gt=since)


@prepared
def pages_changed(table: int, since: int) -> QuerySet[Page]:
    return Page.objects.filter(table=table, revision__gt=since).defer("text")


@prepared
def a_scholar_changed(table: int, since: int) -> QuerySet[Scholar]:
    """Including those who have just left the party."""
    return Scholar.objects.filter(table=table, revision__gt=since).only("pk")[:1]
