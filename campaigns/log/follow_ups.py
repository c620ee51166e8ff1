"""What the Dean is offered after a Failure."""

from django.urls import reverse

from campaigns.games.interface import FollowUp, game_of
from campaigns.live.snapshot import TableSnapshot
from campaigns.story.clocks.display import clocks_for
from campaigns.story.scenes.open_scenes import OpenScenes
from rules.log.cards import CardView
from rules.models import Seat

MAX_CLOCKS = 2


def follow_ups(snapshot: TableSnapshot, seat: Seat, card: CardView) -> tuple[FollowUp, ...]:
    if not (seat.is_dean and card.state.is_failure) or card.undone or card.sealed:
        return ()
    if card.position < snapshot.load(OpenScenes).on_screen.announced_at:
        return ()
    running = [each for each in clocks_for(snapshot, seat) if each.filled < each.segments]
    ticks = []
    for clock in running[:MAX_CLOCKS]:
        address = reverse("campaigns:tick_clock", args=[card.table, clock.uid])
        ticks.append(FollowUp("clock", clock.name, address, ticks=True))
    idea = f"{reverse('campaigns:improvise', args=[card.table])}?kind=complication"
    own = game_of(snapshot.table).follow_ups(snapshot, card)
    return (*ticks, *own, FollowUp("sparkles", "An idea", idea))
