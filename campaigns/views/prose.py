"""Words that save as they are typed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from campaigns.actions import writing
from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import UNPROCESSABLE, Reply, tap
from rules.engine.refusal import Refusal
from rules.forms import ProseForm
from rules.models import Seat


@for_players
@require_POST
def write(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        data = read(ProseForm, request.POST).cleaned_data
        text = writing.rewrite(seat, data["row"], data["field"], data["text"], seen=data["seen"])
    except Refusal as refusal:
        return JsonResponse({"problem": refusal.reason}, status=UNPROCESSABLE)
    return JsonResponse({"text": text})


@for_players
@tap("POST")
def rival(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if "both" in request.POST:
        writing.join_rival(seat, uid)
    else:
        writing.settle_rival(seat, uid, keep="keep" in request.POST)
    return None
