"""Views for text fields that save as they are typed, and for their edit conflicts."""

from dataclasses import astuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from campaigns.autosave import actions
from campaigns.autosave.forms import AutosaveForm, ConflictForm
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import EditConflict, Seat
from rules.text.display import autosaved_text
from rules.web.permissions import for_players
from rules.web.replies import UNPROCESSABLE, tap
from rules.web.requests import form_data
from rules.web.trays import render_for


@for_players
@require_POST
def save_text(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        data = form_data(AutosaveForm, request.POST)
        row, field, text, seen = data["row"], data["field"], data["text"], data["seen"]
        try:
            saved = actions.save_text(seat, row, field, text, seen=seen, splices=data["splices"])
        except AlreadyDone:
            # The save was a repeat, so only fetch the other writers' edits.
            seat.idempotency_key = ""
            saved = actions.save_text(seat, row, field, text, seen=text)
    except Refusal as refusal:
        return JsonResponse({"problem": refusal.reason}, status=UNPROCESSABLE)
    edit_conflicts = EditConflict.objects.filter(table=seat.table, row=saved.row.uid, removed=False)
    conflicts = render_for(
        seat,
        "rules/text/autosave_field.html#conflicts",
        autosaved=autosaved_text(saved.row, field, edit_conflicts),
        place=data["place"],
    )
    # Send the writer's own text, not the merged one: a page that cannot apply `edits` sends
    # `text` back as `seen`, and would seem to have deleted the others' words.
    edits = [astuple(each) for each in saved.edits]
    return JsonResponse({"text": saved.own, "edits": edits, "conflicts": conflicts})


@for_players
@tap("POST")
def resolve_conflict(request: HttpRequest, seat: Seat, uid: str) -> None:
    revision = form_data(ConflictForm, request.POST)["shown_at"]
    if "both" in request.POST:
        actions.keep_both_versions(seat, uid, revision=revision)
    else:
        actions.resolve_conflict(seat, uid, keep="keep" in request.POST, revision=revision)
