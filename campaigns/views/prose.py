"""Views for text fields that save as they are typed, and for their edit conflicts."""

from dataclasses import astuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from campaigns.actions import writing
from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import UNPROCESSABLE, Reply, tap
from campaigns.views.trays import drawn
from rules.engine.refusal import Refusal
from rules.forms import ConflictForm, ProseForm
from rules.models import Rival, Seat
from rules.prose import prose
from rules.recording import AlreadyDone


@for_players
@require_POST
def write(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        data = read(ProseForm, request.POST).cleaned_data
        row, field, text = data["row"], data["field"], data["text"]
        try:
            saved = writing.save(seat, row, field, text, seen=data["seen"], splices=data["splices"])
        except AlreadyDone:
            # The save was a repeat, so only fetch the other writers' edits.
            seat.idempotency_key = ""
            saved = writing.save(seat, row, field, text, seen=text)
    except Refusal as refusal:
        return JsonResponse({"problem": refusal.reason}, status=UNPROCESSABLE)
    rivals = Rival.objects.filter(table=seat.table, row=saved.row.uid, removed=False)
    conflicts = drawn(
        seat,
        "rules/prose.html#conflicts",
        prose=prose(saved.row, field, rivals),
        place=data["place"],
    )
    # Send the writer's own text, not the merged one: a page that cannot apply `edits` sends
    # `text` back as `seen`, and would seem to have deleted the others' words.
    edits = [astuple(each) for each in saved.edits]
    return JsonResponse({"text": saved.own, "edits": edits, "conflicts": conflicts})


@for_players
@tap("POST")
def rival(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    revision = read(ConflictForm, request.POST).cleaned_data["shown_at"]
    if "both" in request.POST:
        writing.join_rival(seat, uid, revision=revision)
    else:
        writing.settle_rival(seat, uid, keep="keep" in request.POST, revision=revision)
    return None
