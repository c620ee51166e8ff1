"""How far each Seat has read the Story. It is no part of the game, so it is never logged."""

from django.db.models import Exists, OuterRef, Q
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.live import bus
from campaigns.story.posts.cards import Post
from campaigns.story.scenes.cards import SceneCard
from rules.db.transactions import write_transaction
from rules.log.cards import CardState
from rules.log.history import PAGE_SIZE, LogPage, log_page, visible_cards
from rules.models import Card, Seat, Table

# Counts stop here.
MAX_UNREAD = 99
# The most rows that a page loads at once to reach its first unread post.
MAX_FIRST_ROWS = 150
ROWS_OF_CONTEXT = 3
_MAY_COUNT = Q(kind__in=(Post.kind, SceneCard.kind), removed=False, subject="")


def counts_as_unread(seat: Seat, state: CardState) -> bool:
    """Other people's posts count, and for a player so do scenes. Dice and bookkeeping do not."""
    if isinstance(state, Post):
        return state.author != seat.uid and not state.withdrawn
    return isinstance(state, SceneCard) and not seat.is_dean


def unread_positions(seat: Seat) -> list[int]:
    """Oldest first."""
    cards = visible_cards(seat).filter(removed=False, subject="", position__gt=seat.read_to)
    # Asked for both kinds at once, SQLite reads the whole log in order instead of using the index.
    posts, scenes = (
        cards.filter(kind=kind).order_by("-position").values("pk")[: 2 * MAX_UNREAD]
        for kind in (Post.kind, SceneCard.kind)
    )
    newest = Card.objects.filter(Q(pk__in=posts) | Q(pk__in=scenes)).order_by("-position")
    unread = [card.position for card in newest if counts_as_unread(seat, CardState.of(card))]
    return unread[:MAX_UNREAD][::-1]


def may_have_unread() -> Exists:
    """For a query of Seats, to spare a query for each one that is up to date."""
    newer = Card.objects.filter(table=OuterRef("table"), position__gt=OuterRef("read_to"))
    return Exists(newer.filter(_MAY_COUNT))


def first_rows(seat: Seat, revision: int, unread: list[int]) -> LogPage:
    """The newest rows, with enough for a page to open on the first of these positions."""
    if not unread:
        return log_page(seat)
    # A revision makes one card at most, so this is enough without counting them first.
    enough = revision - unread[0] + 1 + ROWS_OF_CONTEXT
    page = log_page(seat, size=min(max(PAGE_SIZE, enough), MAX_FIRST_ROWS))
    size = max(PAGE_SIZE, sum(card.position >= unread[0] for card in page.cards) + ROWS_OF_CONTEXT)
    if len(page.cards) <= size:
        return page
    return LogPage(page.cards[:size], page.cards[size - 1].position)


def mark_read(seat: Seat, position: int) -> None:
    """The mark only moves on, so a device that is behind cannot put it back."""
    position = min(position, seat.table.revision)
    with write_transaction():
        if Seat.objects.filter(pk=seat.pk, read_to__lt=position).update(read_to=position):
            bus.publish(bus.TO_SEAT, seat.table_id, seat.pk, mark_message(position))


def mark_all_read(table: Table) -> None:
    """For a demo, whose Seats have seen what was played before anyone sat in them."""
    with write_transaction():
        Seat.objects.filter(table=table).update(read_to=table.revision)


def mark_message(position: int) -> SafeString:
    return format_html('<hx-read data-to="{}"></hx-read>', position)
