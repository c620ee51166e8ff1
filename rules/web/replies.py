"""`@tap` turns what a view returns or raises into the reply to a tap."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods

from rules.engine.dice import FaceNeeded
from rules.engine.refusal import Refusal
from rules.log.cards import CardState, card_to_show
from rules.log.recording import AlreadyDone
from rules.models import Card, Seat
from rules.web.forms import FacesForm
from rules.web.requests import read_form
from rules.web.trays import CLOSE_TRAY, keypad

# A view returns markup for the tray, a card to open there, or None to leave the tray alone.
Reply = str | Card | None
UNPROCESSABLE = 422


class Hooks:
    """Only `campaigns` knows what a page has missed, so it fills this in as it starts."""

    reply_with_news: Callable[[HttpRequest, Seat, Reply], str]


hooks = Hooks()


def tap(*methods: str) -> Callable[[Callable[..., Reply]], Callable[..., HttpResponse]]:
    def decorate(view: Callable[..., Reply]) -> Callable[..., HttpResponse]:
        @require_http_methods(list(methods))
        @wraps(view)
        def answer(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponse:
            notice, status = "", 200
            try:
                reply = view(request, seat, **kwargs)
                # A tap outside the tray opens no card there, and closes nothing.
                opens_card = isinstance(reply, Card) and request.method == "POST"
                if (opens_card or reply == CLOSE_TRAY) and not _from_tray(request):
                    reply = None
            except FaceNeeded as needed:
                return HttpResponse(
                    keypad(request, seat, needed, read_form(FacesForm, request.POST).typed_faces())
                )
            except AlreadyDone as done:
                reply, notice = _first_result(request, done), notice_of(done.message)
            except Refusal as refusal:
                reply, notice, status = None, _problem(refusal), UNPROCESSABLE
            if request.method == "POST" or isinstance(reply, Card):
                reply = hooks.reply_with_news(request, seat, reply)
            # Later taps in this tray send it back, so that the server knows what they had seen.
            headers = {"Revision": seat.table.revision}
            return HttpResponse(f"{reply or ''}{notice}", status=status, headers=headers)

        return answer

    return decorate


def _problem(refusal: Refusal) -> str:
    return format_html('<hx-problem data-field="{}">{}</hx-problem>', refusal.field, refusal.reason)


def _first_result(request: HttpRequest, done: AlreadyDone) -> Reply:
    """A late answer is shown the card. A repeat gets what the first request would have."""
    if done.message:
        return done.card
    if not _from_tray(request):
        return None
    card = done.card and card_to_show(done.card)
    return card if card and CardState.of(card).is_roll and not card.sealed else CLOSE_TRAY


def notice_of(message: str) -> str:
    """A reply that shows the message briefly, or nothing if it is blank."""
    return format_html("<hx-notice>{}</hx-notice>", message) if message else ""


def _from_tray(request: HttpRequest) -> bool:
    return "In-Tray" in request.headers
