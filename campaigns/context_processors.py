"""The template context processor that supplies default `terms`."""

from django.http import HttpRequest

from rules.terms import INK, GameTerms


def terms(request: HttpRequest) -> dict[str, GameTerms]:
    """Pages outside any campaign use Blood & Ink's words."""
    return {"terms": INK}
