"""Draws a view's template into the tray, or into the Chronicle's panel."""

from datetime import datetime, timedelta
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.timesince import timesince

from rules.engine.dice import FaceNeeded
from rules.models import Seat
from rules.templatetags.fragments import render
from rules.web.forms import FacesForm

CLOSE_TRAY = "<hx-tray></hx-tray>"


def tray(seat: Seat, template: str, **context: Any) -> str:
    return format_html("<hx-tray>{}</hx-tray>", render_for(seat, template, **context))


def panel(seat: Seat, template: str, **context: Any) -> str:
    """Something to read at length. It opens in the Chronicle, and not in the tray."""
    return format_html("<hx-leaf>{}</hx-leaf>", render_for(seat, template, **context))


def go_to(seat: Seat, route: str, character: str, tab: str) -> str:
    page = reverse(route, args=[seat.table.uid, character])
    return format_html('<hx-leave data-to="{}#{}"></hx-leave>', page, tab)


def render_for(seat: Seat, template: str, **context: Any) -> str:
    shared = {"table": seat.table.uid, "terms": seat.table.terms, "dean": seat.is_dean}
    shared["private"] = seat.sees_sealed
    return render(template, **shared | context)


def keypad(request: HttpRequest, seat: Seat, needed: FaceNeeded, faces: list[int]) -> str:
    """Ask for the next face. The form carries every earlier choice, so none is stored."""
    own = FacesForm.base_fields
    return tray(
        seat,
        "rules/web/keypad.html",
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
