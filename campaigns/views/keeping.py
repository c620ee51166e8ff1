"""A campaign's settings page: archiving, leaving and deleting it. It is not a live page."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.actions import founding, seating
from campaigns.actions.arrivals import names_waiting
from campaigns.files import storage
from campaigns.games import game_of
from campaigns.gate import for_players
from campaigns.links import new_key
from campaigns.views.reading import read
from campaigns.views.replies import UNPROCESSABLE
from rules.engine.refusal import Refusal
from rules.forms import NameForm
from rules.models import Seat, Table
from rules.recording import AlreadyDone


@for_players
@require_GET
def keeping(request: HttpRequest, seat: Seat) -> HttpResponse:
    return keeping_page(request, seat)


@require_POST
def archive(request: HttpRequest, seat: Seat) -> HttpResponse:
    archived = "back" not in request.POST
    message = f"{seat.table.campaign.name} is {'archived' if archived else 'back'}."
    return attempt(request, seat, lambda: founding.set_archived(seat, archived=archived), message)


@for_players
@require_POST
def leave(request: HttpRequest, seat: Seat) -> HttpResponse:
    message = f"You have left {seat.table.campaign.name}."
    return attempt(request, seat, lambda: seating.leave(seat), message)


@require_POST
def delete_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    def delete() -> None:
        founding.delete_campaign(seat, read(NameForm, request.POST).cleaned_data["name"])

    return attempt(request, seat, delete, f"{seat.table.campaign.name} is deleted.")


def seats_elsewhere(seat: Seat) -> QuerySet[Seat]:
    """The same user's Seats at other tables of the same game."""
    own = Seat.objects.filter(user=seat.user_id, removed=False, table__game=seat.table.game)
    return own.exclude(pk=seat.pk)


def attempt(
    request: HttpRequest, seat: Seat, act: Callable[[], None], message: str
) -> HttpResponse:
    try:
        act()
        messages.success(request, message)
    except AlreadyDone:
        pass
    except Refusal as refusal:
        return keeping_page(request, seat, refusal)
    return redirect("welcome")


def keeping_page(request: HttpRequest, seat: Seat, refusal: Refusal | None = None) -> HttpResponse:
    form = NameForm()
    if refusal and refusal.field == "name":
        form = NameForm(request.POST)
        if form.is_valid():
            form.add_error(refusal.field, refusal.reason)
    context = {
        "table": seat.table.uid,
        "terms": seat.table.terms,
        "campaign": seat.table.campaign.name,
        "archived": seat.table.campaign.archived,
        "dean": seat.is_dean,
        "last_dean": seating.is_last_dean(seat),
        "form": form,
        "waiting": names_waiting(seat),
        "tap": new_key(),
        "characters": [
            each.named
            for each in game_of(seat.table).characters(Table.objects.filter(pk=seat.table_id))
            if seat.is_dean or each.player_id == seat.pk
        ],
        "elsewhere": seats_elsewhere(seat).values_list("table__uid", "table__campaign__name"),
        "empty_seats": seating.members(seat.table).filter(user=None).values_list("name", flat=True),
        "sessions": range(seat.table.session, 0, -1),
        "stored": storage.bytes_stored(seat.table),
        "most_stored": storage.MOST_STORED,
        "problem": refusal.reason if refusal and refusal.field != "name" else "",
    }
    status = UNPROCESSABLE if refusal else 200
    return render(request, "campaigns/home/keeping.html", context, status=status)
