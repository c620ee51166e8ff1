"""Views for exporting and importing campaigns and characters."""

from collections.abc import Callable, Iterator
from tempfile import TemporaryFile
from typing import IO

from django import forms
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.actions import arrivals, seating
from campaigns.addresses import shareable
from campaigns.files import characters, markdown
from campaigns.files.exporting import export_campaign
from campaigns.files.importing import import_campaign
from campaigns.files.storage import MB
from campaigns.files.unpacking import MOST_BYTES
from campaigns.games import game_of
from campaigns.gate import for_players
from campaigns.guests import as_someone
from campaigns.links import LONG_LIFETIME, digest
from campaigns.models import Arrival
from campaigns.porter import founds_a_table
from campaigns.views.keeping import keeping_page, seats_elsewhere
from campaigns.views.reading import read
from campaigns.views.replies import UNPROCESSABLE, Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.engine.refusal import Refusal
from rules.forms import uid_field
from rules.models import Seat
from rules.recording import AlreadyDone


class SessionForm(forms.Form):
    session = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)


class DestinationForm(forms.Form):
    to = uid_field()


@for_players
@require_GET
def export(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    name = seat.table.campaign.name
    return _markdown_download(
        markdown.markdown_for(seat), f"{name} sealed" if seat.is_dean else name
    )


@for_players
@require_GET
def export_log(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    form = SessionForm(request.GET)
    if not form.is_valid():
        raise Http404
    session = form.cleaned_data["session"]
    part = "log" if session is None else f"session {session}"
    return _markdown_download(markdown.log_for(seat, session), f"{seat.table.campaign.name} {part}")


@require_GET
def export_whole(request: HttpRequest, seat: Seat) -> FileResponse:
    # Write it all before sending, so that a slow download holds no transaction open.
    file = TemporaryFile()  # noqa: SIM115
    export_campaign(seat, file)
    file.seek(0)
    name = f"{_file_name(seat.table.campaign.name)}.bloodink"
    return FileResponse(file, as_attachment=True, filename=name)


@require_http_methods(["GET", "POST"])
@founds_a_table
def import_whole(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"most_bytes": MOST_BYTES, "most_megabytes": MOST_BYTES // MB}
    if request.method == "GET":
        return render(request, "campaigns/import.html", context)
    try:
        seat = import_campaign(
            _uploaded_file(request), lambda sit: as_someone(request, "Guest", sit)
        )
    except Refusal as refusal:
        context["problem"] = refusal.reason
        return render(request, "campaigns/import.html", context, status=UNPROCESSABLE)
    messages.success(request, f"{seat.table.campaign.name} is imported. You sit as {seat.name}.")
    return redirect("campaigns:keeping", seat.table.uid)


@require_POST
def seat_links(request: HttpRequest, seat: Seat) -> HttpResponse:
    links = [
        (name, shareable(request, reverse("seat_link", args=[key])))
        for name, key in seating.issue_links_to_empty_seats(seat)
    ]
    context = {"links": links, "days": LONG_LIFETIME.days, "table": seat.table.uid}
    return render(request, "campaigns/home/links.html", context | {"terms": seat.table.terms})


@for_players
@require_http_methods(["GET", "POST"])
def character_file(request: HttpRequest, seat: Seat, scholar: str) -> HttpResponse:
    """A GET downloads the file. A POST imports it at another of this user's tables."""
    try:
        luggage = game_of(seat.table).luggage(seat, scholar)
    except Refusal as refusal:
        raise Http404 from refusal
    data = characters.write_character(seat.table, luggage)
    if request.method == "GET":
        headers = _attachment_headers(f"{_file_name(arrivals.name_of(luggage))}.json")
        return HttpResponse(data, content_type="application/json", headers=headers)

    def copy() -> str:
        to = read(DestinationForm, request.POST).cleaned_data["to"]
        if not (there := seats_elsewhere(seat).filter(table__uid=to).first()):
            raise Refusal("You have no seat at that table.")
        return arrivals.bring(_with_idempotency_key(request, there), data)

    return _run_import(request, seat, copy)


@for_players
@require_POST
def bring_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    most = characters.MOST_BYTES + 1
    _with_idempotency_key(request, seat)
    return _run_import(
        request, seat, lambda: arrivals.bring(seat, _uploaded_file(request).read(most))
    )


@tap("GET", "POST")
def arrival(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        arrivals.decide(seat, uid, admit="admit" in request.POST)
        return CLOSE_TRAY
    if not (found := Arrival.objects.filter(table=seat.table, uid=uid, removed=False).first()):
        raise Refusal("That request is no longer in play.")
    luggage = characters.read_character(found.content.encode(), seat.table)
    return tray(
        seat,
        "campaigns/trays/arrival.html",
        uid=uid,
        name=arrivals.name_of(luggage),
        player=found.seat.name,
        lines=game_of(seat.table).declare(luggage),
    )


def _with_idempotency_key(request: HttpRequest, seat: Seat) -> Seat:
    """Give the Seat an idempotency key and a rate limit. A plain form sends its key in a field."""
    key = request.POST.get("tap") or request.headers.get("Idempotency-Key")
    seat.idempotency_key = digest(f"{request.path} {key}") if key else ""
    seat.is_rate_limited = True
    return seat


def _run_import(request: HttpRequest, seat: Seat, bring: Callable[[], str]) -> HttpResponse:
    try:
        messages.success(request, bring())
    except AlreadyDone:
        pass
    except Refusal as refusal:
        return keeping_page(request, seat, refusal)
    return redirect("campaigns:keeping", seat.table.uid)


def _uploaded_file(request: HttpRequest) -> IO[bytes]:
    if "file" not in request.FILES:
        raise Refusal("Pick a file first.", "file")
    return request.FILES["file"]  # type: ignore[return-value]


def _markdown_download(text: Iterator[str], name: str) -> StreamingHttpResponse:
    headers = _attachment_headers(f"{_file_name(name)}.md")
    return StreamingHttpResponse(text, content_type="text/markdown; charset=utf-8", headers=headers)


def _attachment_headers(name: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, name))}


def _file_name(name: str) -> str:
    return slugify(name, allow_unicode=True) or "campaign"
