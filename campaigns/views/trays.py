"""What a reply puts in the tray."""

from datetime import datetime, timedelta
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.timesince import timesince

from campaigns.games import game_of
from campaigns.live.scene import Scene
from rules.actions.undo import may_undo
from rules.cards import card_for
from rules.engine.dice import FaceNeeded
from rules.forms import FacesForm
from rules.log import entries_on
from rules.models import Card, Seat
from rules.prose import prose

CLOSE_TRAY = "<hx-tray></hx-tray>"


def tray(seat: Seat, template: str, **context: Any) -> str:
    return format_html("<hx-tray>{}</hx-tray>", drawn(seat, template, **context))


def leaf(seat: Seat, template: str, **context: Any) -> str:
    """Something to read at length. It opens in the Chronicle, and not in the tray."""
    return format_html("<hx-leaf>{}</hx-leaf>", drawn(seat, template, **context))


def go_to(seat: Seat, character: str, tab: str) -> str:
    page = reverse(game_of(seat.table).play_route, args=[seat.table.uid, character])
    return format_html('<hx-leave data-to="{}#{}"></hx-leave>', page, tab)


def drawn(seat: Seat, template: str, **context: Any) -> str:
    shared = {"table": seat.table.uid, "terms": seat.table.terms, "dean": seat.is_dean}
    return render_to_string(template, shared | context)


def card_tray(scene: Scene, seat: Seat, card: Card, *, peek: bool = False) -> str:
    view = card_for(seat, card, peek=peek)
    if view is None:
        return CLOSE_TRAY
    plays = scene.company.uids_played_by(seat)
    writes = not view.sealed and scene.game.storytellers(card) & plays
    return tray(
        seat,
        "campaigns/trays/card.html",
        card=view,
        offers=scene.game.offers(scene, seat, card, view),
        peeking=peek and view.sealed,
        story=prose(card, "words", scene.rivals) if writes else None,
        history=[
            {
                "revision": entry.revision,
                "summary": entry.summary,
                "by": entry.seat.name if entry.seat else "",
                "when": how_long_ago(entry.at),
                "undone": (undone := entry.undone),
                "undoable": not undone and may_undo(seat, entry, plays),
            }
            for entry in entries_on(card)
        ],
    )


def keypad(request: HttpRequest, seat: Seat, needed: FaceNeeded, faces: list[int]) -> str:
    """T8: ask for the next face. Everything chosen so far rides along in the form."""
    own = FacesForm.base_fields
    return tray(
        seat,
        "rules/keypad.html",
        url=request.path,
        needed=needed,
        keys=range(1, needed.sides + 1),
        faces=faces,
        carried=[
            (name, value)
            for name, values in request.POST.lists()
            if name not in own
            for value in values
        ],
    )


def how_long_ago(moment: datetime) -> str:
    """Relative, since the server does not know a table's time zone."""
    recent = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if recent else f"{timesince(moment, depth=1)} ago"
