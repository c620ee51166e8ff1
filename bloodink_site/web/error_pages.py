"""Error pages: rate limit, wrong method, full disk, database down and server error."""

import sys
from math import ceil

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from bloodink_site.hosting import sqlite_file
from campaigns.access.last_game import last_game
from rules.db.transactions import is_disk_full
from rules.rate_limits import RateLimitExceeded


class RateLimitPageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RateLimitExceeded):
            return None
        minutes = ceil(error.seconds / 60)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        response = _page(
            request, 429, "Too many at once", f"That was not done. Try again in {wait}."
        )
        response["Retry-After"] = error.seconds
        return response


class WrongMethodPageMiddleware(MiddlewareMixin):
    """Django's 405 is a blank page, which a bookmark or a restored tab can lead to."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        page = _page(
            request, 405, "Nothing to read here", "That address only answers a button. Go back."
        )
        page["Allow"] = response["Allow"]
        return page


class DiskFullSessionMiddleware(SessionMiddleware):
    """Django treats any failure to save a session as a sign-out, and answers 400."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except SessionInterrupted as error:
            if not is_disk_full(error):
                raise
            # A GET only renews the session, which can wait.
            return response if request.method == "GET" else _disk_full_page(request)


def server_error(request: HttpRequest) -> HttpResponse:
    """The 500 handler. Django calls it in an `except` block, so the exception is available."""
    error = sys.exception()
    if is_disk_full(error):
        return _disk_full_page(request, "done" if request.method == "GET" else "saved")
    if error and sqlite_file.is_corruption_error(error.__cause__):
        says = "The database is damaged. Ask the host to restart the server, which will say more."
        return _page(request, 503, "The archive is shut", says)
    if isinstance(error, OperationalError | InterfaceError):
        # A live page sends its tap again after a 503.
        return _page(
            request, 503, "The archive is shut", "The database does not answer. Try again soon."
        )
    says = "Something went wrong on the server. Its log says what."
    return _page(request, 500, last_game(request).mishap, says)


def _disk_full_page(request: HttpRequest, verb: str = "saved") -> HttpResponse:
    says = f"The server’s disk is full, so that was not {verb}. Ask the host to make room."
    return _page(request, 507, "No room left", says)


def _page(request: HttpRequest, status: int, title: str, says: str) -> HttpResponse:
    """Rendered without the request, since loading its user needs the database."""
    context = {"title": title, "says": says, "terms": last_game(request)}
    return HttpResponse(render_to_string("error_page.html", context), status=status)
