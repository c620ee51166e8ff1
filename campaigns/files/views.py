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

from campaigns.access import actions as access
from campaigns.access.entry_limits import limit_new_campaigns
from campaigns.access.guests import as_user_or_new_guest
from campaigns.access.share_links import share_link
from campaigns.access.single_use_links import LONG_LIFETIME, digest
from campaigns.context_processors import table_context
from campaigns.files import character_imports, characters
from campaigns.files.character_imports import character_name
from campaigns.files.exporting import export_campaign
from campaigns.files.importing import import_campaign
from campaigns.files.markdown_export import log_for, markdown_for
from campaigns.files.quota import MB
from campaigns.files.unpacking import MAX_BYTES
from campaigns.games.interface import game_of
from campaigns.home.settings_views import render_settings, seats_at_other_tables
from campaigns.models import CharacterImportRequest
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Seat
from rules.web.forms import uid_field
from rules.web.permissions import for_players
from rules.web.replies import UNPROCESSABLE, Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray


class SessionForm(forms.Form):
    session = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)


class DestinationForm(forms.Form):
    to = uid_field()


@for_players
@require_GET
def export_markdown(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    return _markdown_download(seat, markdown_for(seat), "sealed" if seat.is_dean else "")


@for_players
@require_GET
def export_log(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    form = SessionForm(request.GET)
    if not form.is_valid():
        raise Http404
    session = form.cleaned_data["session"]
    part = "log" if session is None else f"session {session}"
    return _markdown_download(seat, log_for(seat, session), part)


@require_GET
def export_campaign_file(request: HttpRequest, seat: Seat) -> FileResponse:
    # Write it all before sending, so that a slow download holds no transaction open.
    file = TemporaryFile()  # noqa: SIM115
    export_campaign(seat, file)
    file.seek(0)
    name = f"{_file_name(seat.table.campaign.name)}.bloodink"
    return FileResponse(file, as_attachment=True, filename=name)


@require_http_methods(["GET", "POST"])
@limit_new_campaigns
def import_campaign_file(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"most_bytes": MAX_BYTES, "most_megabytes": MAX_BYTES // MB}
    if request.method == "GET":
        return render(request, "campaigns/files/import.html", context)
    try:
        seat = import_campaign(
            _uploaded_file(request), lambda sit: as_user_or_new_guest(request, "Guest", sit)
        )
    except Refusal as refusal:
        context["problem"] = refusal.reason
        return render(request, "campaigns/files/import.html", context, status=UNPROCESSABLE)
    messages.success(request, f"{seat.table.campaign.name} is imported. You sit as {seat.name}.")
    return redirect("campaigns:keeping", seat.table.uid)


@require_POST
def issue_seat_links(request: HttpRequest, seat: Seat) -> HttpResponse:
    links = [
        (name, share_link(request, reverse("seat_link", args=[key])))
        for name, key in access.issue_links_to_empty_seats(seat)
    ]
    context = table_context(seat.table) | {"links": links, "days": LONG_LIFETIME.days}
    return render(request, "campaigns/files/seat_links.html", context)


@for_players
@require_http_methods(["GET", "POST"])
def export_character(request: HttpRequest, seat: Seat, scholar: str) -> HttpResponse:
    """A GET downloads the file. A POST imports it at another of this user's tables."""
    try:
        exported = game_of(seat.table).export_character(seat, scholar)
    except Refusal as refusal:
        raise Http404 from refusal
    data = characters.write_character(seat.table, exported)
    if request.method == "GET":
        headers = _attachment_headers(f"{_file_name(character_name(exported))}.json")
        return HttpResponse(data, content_type="application/json", headers=headers)

    def copy() -> str:
        to = form_data(DestinationForm, request.POST)["to"]
        if not (there := seats_at_other_tables(seat).filter(table__uid=to).first()):
            raise Refusal("You have no seat at that table.")
        return character_imports.import_character(_with_idempotency_key(request, there), data)

    return _run_import(request, seat, copy)


@for_players
@require_POST
def import_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    def upload() -> str:
        data = _uploaded_file(request).read(characters.MAX_BYTES + 1)
        return character_imports.import_character(_with_idempotency_key(request, seat), data)

    return _run_import(request, seat, upload)


@tap("GET", "POST")
def review_character_import(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        character_imports.answer_import_request(seat, uid, admit="admit" in request.POST)
        return CLOSE_TRAY
    found = CharacterImportRequest.objects.filter(table=seat.table, uid=uid, removed=False).first()
    if not found:
        raise Refusal("That request is no longer in play.")
    exported = characters.read_character(found.content.encode(), seat.table)
    return tray(
        seat,
        "campaigns/files/character_import.html",
        uid=uid,
        name=character_name(exported),
        player=found.seat.name,
        lines=game_of(seat.table).check_and_describe(exported),
    )


def _with_idempotency_key(request: HttpRequest, seat: Seat) -> Seat:
    """Give the Seat an idempotency key and a rate limit. A plain form sends its key in a field."""
    key = request.POST.get("tap") or request.headers.get("Idempotency-Key")
    seat.idempotency_key = digest(f"{request.path} {key}") if key else ""
    seat.is_rate_limited = True
    return seat


def _run_import(request: HttpRequest, seat: Seat, importer: Callable[[], str]) -> HttpResponse:
    try:
        messages.success(request, importer())
    except AlreadyDone:
        pass
    except Refusal as refusal:
        return render_settings(request, seat, refusal)
    return redirect("campaigns:keeping", seat.table.uid)


def _uploaded_file(request: HttpRequest) -> IO[bytes]:
    if "file" not in request.FILES:
        raise Refusal("Pick a file first.", "file")
    return request.FILES["file"]  # type: ignore[return-value]


def _markdown_download(seat: Seat, text: Iterator[str], part: str) -> StreamingHttpResponse:
    name = f"{seat.table.campaign.name} {part}"
    headers = _attachment_headers(f"{_file_name(name)}.md")
    return StreamingHttpResponse(text, content_type="text/markdown; charset=utf-8", headers=headers)


def _attachment_headers(name: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, name))}


def _file_name(name: str) -> str:
    return slugify(name, allow_unicode=True) or "campaign"
