"""Words that save as they are typed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from campaigns.actions import writing
from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import UNPROCESSABLE, Reply, tap
from campaigns.views.trays import drawn
from rules.engine.refusal import Refusal
from rules.forms import ProseForm
from rules.models import Rival, Seat
from rules.prose import prose
from rules.recording import AlreadyDone
from rules.text_diff import edits_between, same_end, same_start


@for_players
@require_POST
def write(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        data = read(ProseForm, request.POST).cleaned_data
        row, field, text = data["row"], data["field"], data["text"]
        try:
            saved = writing.save(seat, row, field, text, seen=data["seen"])
        except AlreadyDone:
            seat.tap = ""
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
    # A page that cannot apply `edits` quotes `text` as what it has seen, so that is not the merge.
    return JsonResponse(
        {"text": saved.own, "edits": _for_javascript(text, saved.merged), "conflicts": conflicts}
    )


def _for_javascript(old: str, new: str) -> list[tuple[int, int, str]]:
    """Each edit, narrowed to the letters that differ, and counted as a browser counts them."""
    edits = []
    done = place = 0
    for edit in edits_between(old, new):
        was = old[edit.start : edit.end]
        head = same_start(was, edit.text)
        tail = same_end(was[head:], edit.text[head:])
        start = place + _utf16_length(old[done : edit.start + head])
        done, place = edit.end - tail, start + _utf16_length(was[head : len(was) - tail])
        edits.append((start, place, edit.text[head : len(edit.text) - tail]))
    return edits


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


@for_players
@tap("POST")
def rival(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if "both" in request.POST:
        writing.join_rival(seat, uid)
    else:
        writing.settle_rival(seat, uid, keep="keep" in request.POST)
    return None
