"""A live page's guide, which is the Dean's steps or a demo's hints, and whether it is put away."""

from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.chronicle.maps.display import MapLink, maps_for
from campaigns.first_evening.steps import is_first_evening
from rules.models import Seat


@dataclass(frozen=True)
class Guide:
    is_demo: bool
    # The steps are empty after session one. The Table keeps their element, since undo refills it.
    is_empty: bool
    # The page sets this cookie to put the guide away, so the choice is one browser's alone.
    cookie: str
    is_put_away: bool
    # What a demo's hint opens, unless a visitor has deleted it.
    map: MapLink | None

    @property
    def title(self) -> str:
        return "Things to try" if self.is_demo else "First evening"


def guide_for(request: HttpRequest, seat: Seat, character: str) -> Guide | None:
    """`character` is the uid of the one whom the page shows, if it shows one."""
    is_demo = seat.table.campaign.is_demo
    is_deans_table = seat.is_dean and not character
    if not (is_deans_table or (is_demo and character and not seat.is_dean)):
        return None
    cookie = f"bloodink_no_guide_{seat.uid}"
    is_empty = not (is_demo or is_first_evening(seat.table))
    maps = maps_for(seat) if is_demo else []
    return Guide(is_demo, is_empty, cookie, cookie in request.COOKIES, maps[0] if maps else None)
