"""The page that holds the book."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.context_processors import table_context
from rules.models import Seat
from rules.web.permissions import for_players


@for_players
@require_GET
def book(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "campaigns/printing/book/book.html", table_context(seat.table))
