"""The odds explorer’s panel."""

from django.http import HttpRequest

from rules.engine.odds import chances_with
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import read_form
from rules.web.trays import panel
from sheets.ink.odds.forms import OddsForm


@for_players
@tap("GET")
def odds_explorer(request: HttpRequest, seat: Seat) -> Reply:
    form = read_form(OddsForm, request.GET)
    chances = chances_with(**form.cleaned_data)
    return panel(seat, "sheets/ink/odds/odds.html", rows=form.rows(), chances=chances)
