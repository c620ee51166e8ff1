"""Asking whether someone will run a mystery before showing its answers. A browser is asked once."""

from enum import StrEnum

from django.http import HttpRequest
from django.middleware.csrf import get_token

from rules.models import Seat
from rules.web.trays import tray

# The query parameter by which the question's own button says yes.
YES = "will_run"


class Spoiler(StrEnum):
    """Each value is the key under which the browser's session keeps its yes."""

    READY_MADE = "runs_ready_made"
    DEMO = "runs_demo"


def agree(request: HttpRequest, spoiler: Spoiler) -> None:
    request.session[spoiler.value] = True


def must_ask(request: HttpRequest, spoiler: Spoiler) -> bool:
    if YES in request.GET:
        agree(request, spoiler)
    return spoiler.value not in request.session


def yes_address(request: HttpRequest) -> str:
    query = request.GET.copy()
    query[YES] = "on"
    return f"{request.path}?{query.urlencode()}"


def question_tray(request: HttpRequest, seat: Seat, spoiler: Spoiler, mystery: str = "") -> str:
    """Yes repeats the request or, given the key of one of the pack's mysteries, prepares that."""
    return tray(
        seat,
        "campaigns/first_evening/spoiler_tray.html",
        yes=yes_address(request),
        mystery=mystery,
        demo=seat.table.campaign.is_demo and spoiler is Spoiler.DEMO,
        csrf=get_token(request),
    )
