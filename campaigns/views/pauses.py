"""Views that pages without a socket poll, to learn whether the X-card is raised."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.gate import for_players
from campaigns.pauses import watch_all_tables, watch_table
from rules.models import Seat

BANNER = "campaigns/x_card.html#pauses"


@for_players
@require_GET
def pause(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, BANNER, {"watch": watch_table(seat)})


@require_GET
def pauses(request: HttpRequest) -> HttpResponse:
    return render(request, BANNER, {"watch": watch_all_tables(request)})
