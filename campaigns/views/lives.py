"""Views for a Scholar's fate, memorial and recall, and for offering one to the players."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from campaigns.gate import for_players
from campaigns.live.scene import Scene
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.engine.refusal import Refusal
from rules.models import Seat
from sheets.actions import scholars
from sheets.forms import FateForm
from sheets.models import Scholar
from sheets.party import Party


@for_players
@tap("GET", "POST")
def fate(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        found = Party(seat.table).played_by(seat, scholar)
        if not found.shares_notes_with(seat):
            raise Refusal(f"{found.name} is only lent to you.")
        return tray(seat, "sheets/trays/fate.html", scholar=found.named)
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
    context = {"table": seat.table.uid, "sheet": sheet, "fate": found.fate}
    return render(request, "sheets/memorial.html", context)
