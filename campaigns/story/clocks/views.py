"""Views for the Dean's clocks."""

from django.http import HttpRequest

from campaigns.models import Clock
from campaigns.models.story import SEGMENTS
from campaigns.story.clocks import actions
from campaigns.story.clocks.display import uncovered
from campaigns.story.clocks.forms import ClockForm, TickForm
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray

TEMPLATE = "campaigns/story/clocks/clock.html"


@tap("GET", "POST")
def new_clock(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(seat, TEMPLATE, sizes=SEGMENTS)
    actions.start_clock(seat, **form_data(ClockForm, request.POST), sealed="sealed" in request.POST)
    return CLOSE_TRAY


@tap("GET", "POST")
def edit_clock(request: HttpRequest, seat: Seat, clock: str) -> Reply:
    if request.method == "POST":
        actions.change_clock(seat, clock, **form_data(ClockForm, request.POST))
        return CLOSE_TRAY
    if not (found := Clock.objects.filter(table=seat.table, uid=clock, removed=False).first()):
        raise Refusal("That clock is no longer in play.")
    return tray(seat, TEMPLATE, sizes=SEGMENTS, clock=uncovered(found))


@tap("POST")
def tick_clock(request: HttpRequest, seat: Seat, clock: str) -> None:
    actions.tick_clock(seat, clock, form_data(TickForm, request.POST)["by"])


@tap("POST")
def reveal_clock(request: HttpRequest, seat: Seat, clock: str) -> Reply:
    actions.reveal_clock(seat, clock)
    return CLOSE_TRAY


@tap("POST")
def put_away_clock(request: HttpRequest, seat: Seat, clock: str) -> Reply:
    actions.put_away_clock(seat, clock)
    return CLOSE_TRAY
