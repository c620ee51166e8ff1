"""The template context processor that supplies default `terms`."""

from django.http import HttpRequest

from rules.terms import INK, Terms


def terms(request: HttpRequest) -> dict[str, Terms]:
    """Pages outside any campaign use Blood & Ink's words."""
    return {"terms": INK}
