"""The view of the campaign's charts and dice statistics."""

from django.http import HttpRequest

from campaigns.games.ink.charts.dice_statistics import MAX_TESTS, dice_statistics_of
from campaigns.games.ink.charts.track_charts import charts_of
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.trays import panel


@for_players
@tap("GET")
def charts(request: HttpRequest, seat: Seat) -> Reply:
    context = {"charts": charts_of(seat.table), "luck": dice_statistics_of(seat.table)}
    template = "campaigns/games/ink/charts/charts.html"
    return panel(seat, template, most_tests=f"{MAX_TESTS:,}", **context)
