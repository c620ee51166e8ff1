"""Middleware that finds the Seat for each request within a campaign, or answers 404."""

import re
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from campaigns.access.single_use_links import digest
from rules.db.prepared_queries import prepared
from rules.log.stale_taps import SeenRevision
from rules.models import Seat
from rules.web.permissions import PLAYER_VIEWS

MAX_OWN_TAPS = 30
# The page sets it to the Seat's uid. It shows a Dean nothing that Peek would not.
PRIVATE_SCREEN_COOKIE = "bloodink_private"


def seat_of(request: HttpRequest, *, table: str = "", screen_key: str = "") -> Seat | None:
    if screen_key:
        return _screen.first(screen_key)
    seat = _member.first(table, request.user.pk) if request.user.is_authenticated else None
    if seat and seat.is_dean:
        seat.sees_sealed = request.COOKIES.get(PRIVATE_SCREEN_COOKIE) == seat.uid
    return seat


class GateMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: dict[str, Any]
    ) -> None:
        keys = {name: kwargs.pop(name) for name in ("table", "screen_key") if name in kwargs}
        if not keys:
            return
        seat = seat_of(request, **keys)
        # A route that belongs to one game is not there at the other's table.
        if seat is None or kwargs.pop("game", seat.table.game) != seat.table.game:
            raise Http404
        if seat.role == Seat.Role.PLAYER and view not in PLAYER_VIEWS:
            raise Http404
        seat.is_rate_limited = True
        if key := request.headers.get("Idempotency-Key"):
            seat.idempotency_key = digest(key)
        seat.seen = _seen(request)
        if not seat.is_screen:
            _stay_signed_in(request)
        kwargs["seat"] = seat


def _seen(request: HttpRequest) -> SeenRevision | None:
    revision = request.headers.get("Seen-Revision", "")
    if not re.fullmatch(r"[0-9]{1,15}", revision):
        return None
    own_taps = request.headers.get("Own-Taps", "").split()[-MAX_OWN_TAPS:]
    return SeenRevision(int(revision), tuple(map(digest, own_taps)))


def _stay_signed_in(request: HttpRequest) -> None:
    """Saving the session renews its cookie. Once a day keeps that off the path of a roll."""
    today = timezone.now().date().isoformat()
    if request.session.get("played") != today:
        request.session["played"] = today


@prepared
def _screen(key: str) -> QuerySet[Seat]:
    return _seats().filter(table__campaign__screen_key=key, role=Seat.Role.SCREEN)


@prepared
def _member(table: str, user: int) -> QuerySet[Seat]:
    return _seats().filter(table__uid=table, user=user)


def _seats() -> QuerySet[Seat]:
    return Seat.objects.filter(removed=False).select_related("table__campaign")
