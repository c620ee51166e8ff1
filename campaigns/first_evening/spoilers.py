"""Asking whether someone will run a mystery before showing its answers. A yes is remembered."""

from django.http import HttpRequest
from django.middleware.csrf import get_token

from campaigns.games.interface import Spoiler, game_of
from rules.models import Seat
from rules.web.trays import tray

# The query parameter by which the question's own button says yes.
YES = "will_run"


def agree(request: HttpRequest, spoiler: Spoiler) -> None:
    request.session[spoiler.value] = True


def must_ask(request: HttpRequest, seat: Seat, spoiler: Spoiler) -> bool:
    """A browser remembers its yes. Preparing a mystery is a yes on every device."""
    if YES in request.GET:
        agree(request, spoiler)
    if spoiler.value in request.session:
        return False
    return not (spoiler is Spoiler.READY_MADE and game_of(seat.table).has_prepared_mystery(seat))


def yes_address(request: HttpRequest) -> str:
    query = request.GET.copy()
    query[YES] = "on"
    return f"{request.path}?{query.urlencode()}"


def spoiler_to_ask(request: HttpRequest, seat: Seat, uid: str) -> Spoiler | None:
    spoiler = game_of(seat.table).spoiler_in(seat.table, uid)
    return spoiler if spoiler and must_ask(request, seat, spoiler) else None


def any_spoiler_to_ask(request: HttpRequest, seat: Seat) -> Spoiler | None:
    at_table = game_of(seat.table).spoilers_at(seat.table)
    return next((each for each in at_table if must_ask(request, seat, each)), None)


def question_before(request: HttpRequest, seat: Seat, uid: str) -> str | None:
    """The question, if it must be asked before this inquiry, prepared scene or page is shown."""
    spoiler = spoiler_to_ask(request, seat, uid)
    return question_tray(request, seat, spoiler) if spoiler else None


def question_tray(request: HttpRequest, seat: Seat, spoiler: Spoiler, mystery: str = "") -> str:
    """Yes repeats the request or, given the key of one of the pack's mysteries, prepares that."""
    return tray(
        seat,
        "campaigns/first_evening/spoiler_tray.html",
        yes=yes_address(request),
        mystery=mystery,
        demo=spoiler is Spoiler.DEMO,
        csrf=get_token(request),
    )
