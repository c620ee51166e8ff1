"""A campaign's settings page: renaming, archiving, leaving and deleting it. It is not live."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import actions as access
from campaigns.access.single_use_links import new_key
from campaigns.context_processors import table_context
from campaigns.files import quota
from campaigns.files.character_imports import pending_character_names
from campaigns.games.interface import game_of
from campaigns.home import actions
from campaigns.models import Campaign
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Seat
from rules.web.forms import NameForm
from rules.web.permissions import for_players
from rules.web.replies import UNPROCESSABLE, tap
from rules.web.requests import form_data


@for_players
@require_GET
def show_settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render_settings(request, seat)


@tap("POST")
def rename_campaign(request: HttpRequest, seat: Seat) -> None:
    actions.rename_campaign(seat, form_data(NameForm, request.POST)["name"])


@require_POST
def archive_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    archived = "back" not in request.POST
    message = f"{seat.table.campaign.name} is {'archived' if archived else 'back'}."
    archive = partial(actions.set_archived, seat, archived=archived)
    return run_and_go_home(request, seat, archive, message)


@for_players
@require_POST
def leave_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.table.campaign
    message = f"You have left {campaign.name}."
    if campaign.is_lesson:
        # Nobody could open it again, and keeping it would let one visitor store any number.
        return run_and_go_home(request, seat, lambda: actions.delete_as_its_dean(campaign), message)
    return run_and_go_home(request, seat, lambda: access.leave_table(seat), message)


@require_POST
def delete_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    def delete() -> None:
        actions.delete_campaign(seat, form_data(NameForm, request.POST)["name"])

    return run_and_go_home(request, seat, delete, f"{seat.table.campaign.name} is deleted.")


def seats_at_other_tables(seat: Seat) -> QuerySet[Seat]:
    """The same user's Seats at other tables of the same game."""
    own = Seat.objects.filter(user=seat.user_id, removed=False, table__game=seat.table.game)
    return own.exclude(pk=seat.pk).exclude(table__campaign__kind=Campaign.Kind.LESSON)


def run_and_go_home(
    request: HttpRequest, seat: Seat, act: Callable[[], None], message: str
) -> HttpResponse:
    try:
        act()
        messages.success(request, message)
    except AlreadyDone:
        pass
    except Refusal as refusal:
        return render_settings(request, seat, refusal)
    return redirect("welcome")


def render_settings(
    request: HttpRequest, seat: Seat, refusal: Refusal | None = None
) -> HttpResponse:
    form = NameForm()
    if refusal and refusal.field == "name":
        form = NameForm(request.POST)
        if form.is_valid():
            form.add_error(refusal.field, refusal.reason)
    context = table_context(seat.table) | {
        "archived": seat.table.campaign.archived,
        "dean": seat.is_dean,
        "lesson": seat.table.campaign.is_lesson,
        "last_dean": access.is_last_dean(seat),
        "form": form,
        "waiting": pending_character_names(seat),
        "tap": new_key(),
        "characters": [
            each.named
            for each in game_of(seat.table).characters([seat.table_id])
            if seat.is_dean or each.player_id == seat.pk
        ],
        "elsewhere": seats_at_other_tables(seat).values_list("table__uid", "table__campaign__name"),
        "empty_seats": seat.table.members().filter(user=None).values_list("name", flat=True),
        "sessions": range(seat.table.session, 0, -1),
        "stored": quota.bytes_stored(seat.table),
        "most_stored": quota.MAX_STORED_BYTES,
        "problem": refusal.reason if refusal and refusal.field != "name" else "",
    }
    status = UNPROCESSABLE if refusal else 200
    return render(request, "campaigns/home/settings.html", context, status=status)
