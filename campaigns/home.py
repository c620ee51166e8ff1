"""What the front page says of each campaign that a user sits at."""

from dataclasses import dataclass

from django.db.models import Q

from rules.engine.named import Named
from rules.models import Seat
from sheets.models import Scholar


@dataclass(frozen=True)
class Place:
    table: str
    name: str
    kind: str
    archived: bool
    role: str
    session: int
    # Each with their fate, if they have met one.
    scholars: tuple[tuple[Named, str], ...]


def places_of(user_id: int) -> list[Place]:
    """The most recently joined first."""
    own = Seat.objects.filter(user=user_id, removed=False)
    held = Scholar.objects.filter(Q(player__in=own) | Q(borrower__in=own), removed=False)
    scholars = list(held.only("uid", "name", "fate", "player", "borrower").order_by("fate", "pk"))
    return [
        Place(
            seat.table.uid,
            seat.table.campaign.name,
            seat.table.campaign.kind,
            seat.table.campaign.archived,
            seat.role,
            seat.table.session,
            tuple((each.named, each.fate) for each in scholars if each.is_held_by(seat)),
        )
        for seat in own.select_related("table__campaign").order_by("-pk")
    ]
