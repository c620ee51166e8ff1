"""How a tap is answered: the news since the page last heard, then what its tray should show."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods

from campaigns.live.changes import BookmarkForm, changes_since
from campaigns.live.scene import Scene, steadily
from campaigns.views.reading import read
from campaigns.views.trays import CLOSE_TRAY, card_tray, keypad
from rules.cards import CardState
from rules.engine.dice import FaceNeeded
from rules.engine.refusal import Refusal
from rules.forms import FacesForm
from rules.models import Card, Seat
from rules.recording import AlreadyDone
from sheets.actions.aftermath import shown_with

# A view returns markup for the tray, a card to open there, or None to leave the tray alone.
Reply = str | Card | None
UNPROCESSABLE = 422


def tap(*methods: str) -> Callable[[Callable[..., Reply]], Callable[..., HttpResponse]]:
    def decorate(view: Callable[..., Reply]) -> Callable[..., HttpResponse]:
        @require_http_methods(list(methods))
        @wraps(view)
        def answer(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponse:
            notice, status = "", 200
            try:
                reply = view(request, seat, **kwargs)
                # A tap outside the tray opens no card there, and closes nothing.
                if (isinstance(reply, Card) or reply == CLOSE_TRAY) and not _from_tray(request):
                    reply = None
            except FaceNeeded as needed:
                return HttpResponse(
                    keypad(request, seat, needed, read(FacesForm, request.POST).typed_faces())
                )
            except AlreadyDone as done:
                reply, notice = _first_result(request, done), _notice(done.message)
            except Refusal as refusal:
                reply, notice, status = None, _problem(refusal), UNPROCESSABLE
            body = f"{reply or ''}" if request.method == "GET" else _news(request, seat, reply)
            # A tray's taps quote this, to say what their person was looking at.
            headers = {"Revision": seat.table.revision}
            return HttpResponse(body + notice, status=status, headers=headers)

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
    card = done.card and shown_with(done.card)
    return card if card and CardState.of(card).is_roll and not card.sealed else CLOSE_TRAY


def _notice(message: str) -> str:
    return format_html("<hx-notice>{}</hx-notice>", message) if message else ""


def _news(request: HttpRequest, seat: Seat, reply: Reply) -> str:
    bookmark = BookmarkForm(QueryDict(request.headers.get("Bookmark", ""))).bookmark()

    def draw(scene: Scene) -> str:
        news = changes_since(scene, seat, bookmark) if bookmark else ""
        if isinstance(reply, Card):
            return f"{news}{card_tray(scene, seat, scene.card(reply.uid))}"
        return f"{news}{reply or ''}"

    return steadily(seat.table_id, draw)


def _from_tray(request: HttpRequest) -> bool:
    return "In-Tray" in request.headers
