"""What the template of a whole page is given: default `terms`, or its campaign's."""

from django.http import HttpRequest

from campaigns.access.last_game import last_game
from campaigns.home.campaign_list import seats_of
from rules.models import Table
from rules.terms import INK, TERMS, GameTerms

# The routes of pages that are reached from a table of either game, but are given no Table.
SHARED_NAMESPACES = ("accounts", "campaigns", "screen")
# The front page, and the pages that it leads to for either game.
FRONT_ROUTES = ("welcome", "start", "demo", "import", "help")


def terms(request: HttpRequest) -> dict[str, GameTerms]:
    """Account and error pages use the words of the last table."""
    route = request.resolver_match
    if route is None or route.namespace in SHARED_NAMESPACES:
        return {"terms": last_game(request)}
    return {"terms": own_game(request) if route.url_name in FRONT_ROUTES else INK}


def own_game(request: HttpRequest) -> GameTerms:
    """The game that the address names, or else that of all the user's tables."""
    if named := TERMS.get(request.GET.get("game", "")):
        return named
    games = {seat.table.game for seat in seats_of(request)}
    if not games:
        return last_game(request)
    return TERMS[games.pop()] if len(games) == 1 else INK


def table_context(table: Table) -> dict[str, object]:
    return {"table": table.uid, "terms": table.terms, "campaign": table.campaign.name}
