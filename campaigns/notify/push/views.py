"""Views for turning notifications on and off, and the address that a notification opens."""

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.access.reach import is_lasting_https
from campaigns.notify.push import actions
from campaigns.notify.push.forms import PushForm
from campaigns.notify.views import notifications_tray
from rules.engine.refusal import Refusal
from rules.log.cards import CardState
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data, visible_card


@for_players
@tap("POST")
def set_push(request: HttpRequest, seat: Seat) -> Reply:
    data, session_key = form_data(PushForm, request.POST), request.session.session_key or ""
    if not data["endpoint"]:
        actions.choose_reasons(seat, session_key, data["reasons"])
    elif is_lasting_https(request):
        site, _port = split_domain_port(request.get_host())
        actions.subscribe(seat, session_key, site=site, **data)
    else:
        raise Refusal("Notifications need an HTTPS address that stays the same.")
    return notifications_tray(request, seat)


@for_players
@require_GET
def open_card(request: HttpRequest, seat: Seat, card: str) -> HttpResponse:
    """Going through a redirect loads the live page afresh, even in a window that is on it."""
    is_whisper = CardState.of(visible_card(seat, card)).is_whisper
    home = reverse("campaigns:door", args=[seat.table.uid])
    return redirect(f"{home}#card/{card}{'/read' if is_whisper else ''}")
