"""The game that a browser last played, for naming pages that have no Table, such as errors.

It is a cookie, so that it needs no database, and says nothing of a table that is not one's own.
"""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from rules.terms import INK, TERMS, GameTerms

COOKIE = "bloodink_game"


def last_game(request: HttpRequest) -> GameTerms:
    return TERMS.get(request.COOKIES.get(COOKIE, ""), INK)


def remember_game(request: HttpRequest, response: HttpResponse, terms: GameTerms) -> None:
    if terms != last_game(request):
        response.set_cookie(
            COOKIE,
            terms.key,
            max_age=timedelta(days=365),
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
