"""What pages without live updates poll for: a raised X-card, and a change of viewer."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse

from campaigns.home.campaign_list import seats_of
from rules.models import Seat


@dataclass(frozen=True)
class PausedTable:
    table: str
    campaign: str
    dean: str
    may_lift: bool


@dataclass(frozen=True)
class PauseStatus:
    # The URL that the page polls.
    address: str
    # Identifies the viewer. If it changes, the page empties itself.
    viewer: str
    pauses: list[PausedTable]


def pause_status_of_table(seat: Seat) -> PauseStatus:
    address = reverse("campaigns:pause", args=[seat.table.uid])
    pauses = [_pause(seat)] if seat.table.paused else []
    return PauseStatus(address, f"{seat.uid} {seat.role}", pauses)


def pause_status_of_user(request: HttpRequest) -> PauseStatus:
    """For a page outside any campaign. Archived ones and lessons may stay paused for good."""
    seats = [seat for seat in seats_of(request) if not seat.table.campaign.archived]
    seats = [seat for seat in seats if not seat.table.campaign.is_lesson]
    pauses = [_pause(seat) for seat in seats if seat.table.paused]
    return PauseStatus(reverse("pauses"), str(request.user.pk), pauses)


def _pause(seat: Seat) -> PausedTable:
    table = seat.table
    return PausedTable(table.uid, table.campaign.name, table.terms.dean, seat.is_dean)
