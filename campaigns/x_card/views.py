"""The X-card’s buttons, and what pages that are not live poll to hear of it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.x_card import actions
from campaigns.x_card.polling import pause_status_of_table, pause_status_of_user
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import tap

BANNER = "campaigns/x_card/banner.html#pauses"


@for_players
@require_GET
def poll_table(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, BANNER, {"watch": pause_status_of_table(seat)})


@require_GET
def poll_all_tables(request: HttpRequest) -> HttpResponse:
    return render(request, BANNER, {"watch": pause_status_of_user(request)})


@for_players
@tap("POST")
def raise_x_card(request: HttpRequest, seat: Seat) -> None:
    actions.raise_x_card(seat)


@tap("POST")
def lift_x_card(request: HttpRequest, seat: Seat) -> None:
    actions.lift_x_card(seat)
