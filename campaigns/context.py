from django.http import HttpRequest

from rules.terms import INK, Terms


def terms(request: HttpRequest) -> dict[str, Terms]:
    """A page outside any campaign speaks as the product's first game does."""
    return {"terms": INK}
