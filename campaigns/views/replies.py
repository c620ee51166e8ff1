"""How a tap is answered: the news since the page last heard, then what its tray should show."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.module_loading import import_string
from django.utils.timesince import timesince
from django.views.decorators.http import require_http_methods

from campaigns.live import regions
from campaigns.live.changes import BookmarkForm, changes_since
from campaigns.live.scene import Scene, steadily
from rules.actions.undo import may_undo
from rules.cards import card_for
from rules.engine.dice import Dice, FaceNeeded, TypedDice
from rules.engine.refusal import Refusal
from rules.forms import FacesForm
from rules.log import entries_on
from rules.models import Card, Seat
from rules.recording import AlreadyDone
from sheets.actions.editing import storytellers
from sheets.sheet import prose

F = TypeVar("F", bound=forms.Form)

# A view returns markup for the tray, a card to open there, or None to leave the tray alone.
Reply = str | Card | None
CLOSE_TRAY = "<hx-tray></hx-tray>"
UNPROCESSABLE = 422


def tap(*methods: str) -> Callable[[Callable[..., Reply]], Callable[..., HttpResponse]]:
    def decorate(view: Callable[..., Reply]) -> Callable[..., HttpResponse]:
        @require_http_methods(list(methods))
        @wraps(view)
        def answer(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponse:
            notice, status = "", 200
            try:
                reply = view(request, seat, **kwargs)
                if isinstance(reply, Card) and not _from_tray(request):
                    reply = None
            except FaceNeeded as needed:
                return HttpResponse(_keypad(request, seat, needed))
            except AlreadyDone as done:
                reply, notice = _first_result(request, done), _notice(done.message)
            except Refusal as refusal:
                reply, notice, status = None, problem(refusal), UNPROCESSABLE
            if request.method == "GET":
                return HttpResponse(f"{reply or ''}{notice}", status=status)
            return HttpResponse(_news(request, seat, reply) + notice, status=status)

        return answer

    return decorate


def read(form_class: type[F], data: QueryDict) -> F:
    form = form_class(data)
    for field, errors in form.errors.items():
        raise Refusal(str(errors[0]), field)
    return form


def problem(refusal: Refusal) -> str:
    return format_html('<hx-problem data-field="{}">{}</hx-problem>', refusal.field, refusal.reason)


def tray(seat: Seat, template: str, **context: Any) -> str:
    context = {"table": seat.table.uid, "dean": seat.is_dean, **context}
    return format_html("<hx-tray>{}</hx-tray>", render_to_string(template, context))


def server_dice() -> Dice:
    dice: Dice = import_string(settings.DICE)()
    return dice


def dice_for(request: HttpRequest) -> Dice:
    form = read(FacesForm, request.POST)
    return TypedDice(*form.typed_faces()) if form.cleaned_data["typed"] else server_dice()


def visible_card(seat: Seat, uid: str) -> Card:
    card: Card | None = Card.objects.filter(table=seat.table_id, uid=uid).first()
    if card is None or card_for(seat, card) is None:
        raise Http404
    return card


def card_tray(scene: Scene, seat: Seat, card: Card, *, peek: bool = False) -> str:
    view = card_for(seat, card, peek=peek)
    if view is None:
        return CLOSE_TRAY
    plays = scene.party.plays(seat)
    writes = not view.sealed and storytellers(card) & plays
    return tray(
        seat,
        "campaigns/trays/card.html",
        card=view,
        offers=regions.offers(scene, seat, card, view),
        peeking=peek and view.sealed,
        story=prose(card, "words", scene.rivals) if writes else None,
        history=[
            {
                "revision": entry.revision,
                "summary": entry.summary,
                "by": entry.seat.name if entry.seat else "",
                "when": _how_long_ago(entry.at),
                "undone": entry.undone,
                "undoable": not entry.undone and may_undo(seat, entry, plays),
            }
            for entry in entries_on(card)
        ],
    )


def _how_long_ago(moment: datetime) -> str:
    """Relative, since the server does not know a table's time zone."""
    recent = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if recent else f"{timesince(moment, depth=1)} ago"


def _from_tray(request: HttpRequest) -> bool:
    return "In-Tray" in request.headers


def _first_result(request: HttpRequest, done: AlreadyDone) -> Reply:
    """A late answer is shown the card. A repeat gets what the first request would have."""
    if done.message:
        return done.card
    if not _from_tray(request):
        return None
    return done.card if done.card.spotlit else CLOSE_TRAY


def _notice(message: str) -> str:
    return format_html("<hx-notice>{}</hx-notice>", message) if message else ""


def _news(request: HttpRequest, seat: Seat, reply: Reply) -> str:
    bookmark = BookmarkForm(QueryDict(request.headers.get("Bookmark", ""))).bookmark()

    def draw(scene: Scene) -> str:
        news = changes_since(scene, seat, bookmark) if bookmark else ""
        if isinstance(reply, Card):
            card = Card.objects.get(pk=reply.pk)
            return f"{news}{card_tray(scene, seat, card)}"
        return f"{news}{reply or ''}"

    return steadily(seat.table_id, draw)


def _keypad(request: HttpRequest, seat: Seat, needed: FaceNeeded) -> str:
    """T8: ask for the next face. Everything chosen so far rides along in the form."""
    own = FacesForm.base_fields
    return tray(
        seat,
        "rules/keypad.html",
        url=request.path,
        needed=needed,
        keys=range(1, needed.sides + 1),
        faces=read(FacesForm, request.POST).typed_faces(),
        carried=[
            (name, value)
            for name, values in request.POST.lists()
            if name not in own
            for value in values
        ],
    )
