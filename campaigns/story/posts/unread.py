"""How far each Seat has read the Story. It is no part of the game, so it is never logged."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.live import bus
from campaigns.story.posts.cards import Post
from campaigns.story.scenes.cards import SceneCard
from rules.db.transactions import write_transaction
from rules.log.cards import CardState
from rules.log.history import PAGE_SIZE, visible_cards
from rules.models import Seat, Table

# Counts stop here.
MAX_UNREAD = 99
# The most rows that a page loads at once to reach its first unread post.
MAX_FIRST_ROWS = 150
ROWS_OF_CONTEXT = 3


def counts_as_unread(seat: Seat, state: CardState) -> bool:
    """Other people's posts count, and for a player so do scenes. Dice and bookkeeping do not."""
    if isinstance(state, Post):
        return state.author != seat.uid and not state.withdrawn
    return isinstance(state, SceneCard) and not seat.is_dean


def unread_positions(seat: Seat) -> list[int]:
    """Oldest first."""
    cards = visible_cards(seat).filter(position__gt=seat.read_to, removed=False, subject="")
    cards = cards.filter(kind__in=(Post.kind, SceneCard.kind))
    newest = cards.order_by("-position")[: 2 * MAX_UNREAD]
    unread = [card.position for card in newest if counts_as_unread(seat, CardState.of(card))]
    return unread[:MAX_UNREAD][::-1]


def rows_to_reach(seat: Seat, unread: list[int]) -> int:
    """How many rows a page needs, to open on the first of these positions."""
    since = visible_cards(seat).filter(position__gte=unread[0]).count() if unread else 0
    return min(max(PAGE_SIZE, since + ROWS_OF_CONTEXT), MAX_FIRST_ROWS)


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
