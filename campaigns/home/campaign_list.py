"""The front page's list of a user's campaigns."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest
from django.urls import reverse

from campaigns.games.interface import PlayerCharacter, all_games, game_of
from campaigns.story.posts.unread import may_have_unread, unread_positions
from rules.log.cards import may_see
from rules.models import Offer, Seat, Table


@dataclass(frozen=True)
class CampaignSummary:
    table: str
    name: str
    kind: str
    archived: bool
    game: str
    role: str
    session: int
    # The address, name and any fate of each character that the user plays.
    scholars: tuple[tuple[str, str, str], ...]
    # Set only to tell apart campaigns with the same name, such as an imported copy.
    made_at: datetime | None
    unread: int
    # Whether the user owes a roll or an answer there.
    is_waiting: bool


def seats_of(request: HttpRequest) -> list[Seat]:
    """The user's Seats, newest first. Cached on the request, since one page asks twice."""
    if not request.user.is_authenticated:
        return []
    own = Seat.objects.filter(user=request.user.pk, removed=False)
    own = own.annotate(may_have_unread=may_have_unread())
    return list(vars(request).setdefault("_seats", own.select_related("table__campaign").reverse()))


def campaign_summaries(request: HttpRequest) -> list[CampaignSummary]:
    seats = seats_of(request)
    tables = Table.objects.filter(pk__in=[seat.table_id for seat in seats])
    everyone = [each for game in all_games().values() for each in game.characters(tables)]
    names = Counter(seat.table.campaign.name for seat in seats)
    waited_for = _waited_for(seats, everyone)
    return [
        CampaignSummary(
            seat.table.uid,
            seat.table.campaign.name,
            seat.table.campaign.kind,
            seat.table.campaign.archived,
            seat.table.terms.game,
            seat.role_name,
            seat.table.session,
            tuple(
                (_address(seat.table, each), each.name, each.fate)
                for each in everyone
                if each.is_held_by(seat)
            ),
            seat.table.made_at if names[seat.table.campaign.name] > 1 else None,
            len(unread_positions(seat)) if vars(seat)["may_have_unread"] else 0,
            seat.pk in waited_for,
        )
        for seat in seats
    ]


def _waited_for(seats: list[Seat], characters: list[PlayerCharacter]) -> set[int]:
    """The ids of the Seats with an open Offer. Nobody waits in a lesson or an archived campaign."""
    owing = {
        (seat.table_id, subject): seat
        for seat in seats
        if not (seat.table.campaign.archived or seat.table.campaign.is_lesson)
        for subject in (*seat.offer_subjects, *(c.uid for c in characters if c.is_held_by(seat)))
    }
    offers = Offer.objects.filter(
        table__in={table for table, _ in owing},
        subject__in={subject for _, subject in owing},
        removed=False,
    )
    return {
        seat.pk
        for offer in offers.select_related("card").defer("card__state")
        if (seat := owing.get((offer.table_id, offer.subject))) and may_see(seat, offer.card)
    }


def _address(table: Table, character: PlayerCharacter) -> str:
    game = game_of(table)
    route = game.memorial_route if character.fate else game.play_route
    return reverse(route, args=[table.uid, character.uid])
