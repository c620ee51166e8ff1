"""What the template of a whole page is given: default `terms`, or its campaign's."""

from django.http import HttpRequest

from campaigns.access.last_game import last_game
from rules.models import Table
from rules.terms import INK, GameTerms

# The routes of pages that are reached from a table of either game, but are given no Table.
SHARED_NAMESPACES = ("accounts", "campaigns", "screen")


def terms(request: HttpRequest) -> dict[str, GameTerms]:
    """Account and error pages use the words of the last table. The rest use Blood & Ink's."""
    route = request.resolver_match
    is_shared = route is None or route.namespace in SHARED_NAMESPACES
    return {"terms": last_game(request) if is_shared else INK}


def table_context(table: Table) -> dict[str, object]:
    return {"table": table.uid, "terms": table.terms, "campaign": table.campaign.name}
