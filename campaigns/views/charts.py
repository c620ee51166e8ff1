"""The view of the campaign's charts and dice statistics."""

from django.http import HttpRequest

from campaigns.charts import charts_of
from campaigns.gate import for_players
from campaigns.luck import MOST_TESTS, luck_of
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import leaf
from rules.models import Seat


@for_players
@tap("GET")
def charts(request: HttpRequest, seat: Seat) -> Reply:
    context = {"charts": charts_of(seat.table), "luck": luck_of(seat.table)}
    return leaf(seat, "campaigns/home/charts.html", most_tests=f"{MOST_TESTS:,}", **context)
