"""Views for uploading and serving a Scholar's portrait."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET

from campaigns.gate import for_players
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.engine.refusal import Refusal
from rules.models import Seat
from sheets.actions import portraits
from sheets.models import Portrait
from sheets.party import Party


@for_players
@tap("GET", "POST")
def sit_for_portrait(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        found = Party(seat.table).played_by(seat, scholar)
        return tray(
            seat, "sheets/trays/portrait.html", scholar=found.named, portrait=found.portrait
        )
    upload = request.FILES.get("picture")
    if not (upload or "remove" in request.POST):
        raise Refusal("Pick a picture first.")
    portraits.set_portrait(seat, scholar, upload)
    return CLOSE_TRAY


@for_players
@require_GET
@cache_control(private=True, max_age=24 * 3600)
def portrait(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    found = get_object_or_404(Portrait, table=seat.table, uid=uid, removed=False)
    return HttpResponse(bytes(found.image), content_type="image/webp")
