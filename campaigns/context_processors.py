"""What the template of a whole page is given: default `terms`, or its campaign's."""

from django.http import HttpRequest

from rules.models import Table
from rules.terms import INK, GameTerms


def terms(request: HttpRequest) -> dict[str, GameTerms]:
    """Pages outside any campaign use Blood & Ink's words."""
    return {"terms": INK}


def table_context(table: Table) -> dict[str, object]:
    return {"table": table.uid, "terms": table.terms, "campaign": table.campaign.name}
