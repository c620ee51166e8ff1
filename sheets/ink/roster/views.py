"""Views for a Scholar's fate, memorial and recall, and for changing who plays them."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.packs.ink.loading import pack_of
from rules.text.display import conflicts_at
from rules.web.forms import choice_field, uid_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data, read_field
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.debts.queries import debts_at
from sheets.ink.party import Party
from sheets.ink.roster import actions
from sheets.ink.sheet.display import sheet_for
from sheets.models import Scholar


class AssignPlayerForm(forms.Form):
    seat = uid_field()
    lend = forms.BooleanField(required=False)


@for_players
@tap("GET", "POST")
def set_fate(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        found = Party(seat.table).played_by(seat, scholar)
        if not found.shares_notes_with(seat):
            raise Refusal(f"{found.name} is only lent to you.")
        return tray(seat, "sheets/ink/roster/retire_or_die.html", scholar=found.named)
    fate = read_field(request.POST, "fate", choice_field(Scholar.Fate))
    actions.set_scholar_fate(seat, scholar, fate)
    return CLOSE_TRAY


@tap("POST")
def recall_scholar(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    actions.recall_scholar(seat, scholar)
    return CLOSE_TRAY


@tap("POST")
def set_claimable(request: HttpRequest, seat: Seat, scholar: str) -> None:
    actions.set_claimable(seat, scholar, claimable="withdraw" not in request.POST)


@for_players
@require_GET
def memorial(request: HttpRequest, seat: Seat, scholar: str) -> HttpResponse:
    table = seat.table
    gone = Scholar.objects.filter(table=table, removed=False).exclude(fate="")
    found = get_object_or_404(gone, uid=scholar)
    sheet = sheet_for(seat, found, pack_of(table), debts_at(table), conflicts_at(table))
    if sheet is None:
        raise Http404
    context = {"table": seat.table.uid, "sheet": sheet, "fate": found.fate}
    return render(request, "sheets/ink/roster/memorial.html", context)


@tap("POST")
def assign_player(request: HttpRequest, seat: Seat, scholar: str) -> None:
    data = form_data(AssignPlayerForm, request.POST)
    act = actions.lend_scholar if data["lend"] else actions.hand_over_scholar
    act(seat, scholar, data["seat"])


@tap("POST")
def remove_scholar(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    actions.remove_scholar(seat, scholar)
    return CLOSE_TRAY
