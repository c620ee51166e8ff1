"""A Scholar's likeness, the history of their numbers, and their end."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET

from campaigns.gate import for_players
from campaigns.live.scene import Scene
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, how_long_ago, tray
from rules.engine.refusal import Refusal
from rules.engine.tracks import SHOWN_TRACKS
from rules.log import history_of
from rules.models import Seat
from sheets.actions import portraits, scholars
from sheets.forms import FateForm, HistoryForm
from sheets.models import Portrait, Scholar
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


@for_players
@tap("GET")
def history(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    found = Party(seat.table).played_by(seat, scholar)
    track = read(HistoryForm, request.GET).cleaned_data["track"] or "stress"
    return tray(
        seat,
        "sheets/trays/history.html",
        scholar=found.named,
        track=track,
        tracks=[(key, each.label, getattr(found, key)) for key, each in SHOWN_TRACKS.items()],
        changes=[
            {
                "before": change.before,
                "after": change.after,
                "why": change.entry.summary,
                "by": change.entry.seat.name if change.entry.seat else "",
                "when": how_long_ago(change.entry.at),
            }
            for change in history_of(found, track)
        ],
    )


@for_players
@tap("GET", "POST")
def fate(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        return tray(
            seat, "sheets/trays/fate.html", scholar=Party(seat.table).played_by(seat, scholar).named
        )
    scholars.seal_fate(seat, scholar, read(FateForm, request.POST).cleaned_data["fate"])
    return CLOSE_TRAY


@tap("POST")
def recall(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    scholars.recall_scholar(seat, scholar)
    return CLOSE_TRAY


@tap("POST")
def offer(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    scholars.offer_scholar(seat, scholar, claimable="withdraw" not in request.POST)
    return None


@for_players
@require_GET
def memorial(request: HttpRequest, seat: Seat, scholar: str) -> HttpResponse:
    gone = Scholar.objects.filter(table=seat.table, removed=False).exclude(fate="")
    found = get_object_or_404(gone, uid=scholar)
    sheet = Scene(seat.table_id).sheet(seat, found)
    if sheet is None:
        raise Http404
    return render(
        request,
        "sheets/memorial.html",
        {"table": seat.table.uid, "sheet": sheet, "fate": found.fate},
    )
