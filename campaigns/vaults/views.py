"""The Dean's pages for importing notes, and anyone's download of the Chronicle as a vault."""

from collections import defaultdict
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import get_text_list
from django.views.decorators.http import require_GET, require_POST

from campaigns.access.single_use_links import digest
from campaigns.chronicle.actions import MAX_PAGES
from campaigns.context_processors import table_context
from campaigns.files.quota import MB
from campaigns.models import VaultImport
from campaigns.vaults import uploads
from campaigns.vaults.exporting import file_name, write_zip
from campaigns.vaults.importing import import_vault
from campaigns.vaults.planning import ImportPlan, PlannedPage, plan_import
from campaigns.vaults.reading import files
from campaigns.vaults.staging import settle_stalled_imports
from campaigns.vaults.taking_back import take_back
from campaigns.vaults.updating import would_change_what_players_read
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Seat, TapReceipt
from rules.pictures import MAX_PICTURE_BYTES
from rules.web.forms import text_field
from rules.web.permissions import for_players
from rules.web.replies import UNPROCESSABLE
from rules.web.requests import form_data
from rules.web.trays import how_long_ago

TEMPLATES = "campaigns/vaults"
IMPORTS_LISTED, TITLES_LISTED = 10, 20
Stage = VaultImport.Stage


class UploadForm(forms.Form):
    upload = text_field()
    update_shown = forms.BooleanField(required=False)


@require_GET
def show_imports(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _imports_page(request, seat)


@require_POST
def upload_notes(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        sent = request.FILES
        key = uploads.store_upload(seat.table, sent.getlist("files"), sent.get("listing"))
    except Refusal as refusal:
        return _imports_page(request, seat, refusal)
    return redirect(f"{reverse('campaigns:preview_notes', args=[seat.table.uid])}?upload={key}")


@require_GET
def preview_notes(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        key = form_data(UploadForm, request.GET)["upload"]
        with uploads.open_upload(seat.table, key) as vault:
            plan = plan_import(seat, vault)
    except Refusal as refusal:
        return _imports_page(request, seat, refusal)
    context = table_context(seat.table) | _preview_context(plan) | {"upload": key}
    return render(request, f"{TEMPLATES}/preview.html", context)


@require_POST
def confirm_notes(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The import goes on if the browser gives up waiting, and `import_progress` tells how far."""
    try:
        data = form_data(UploadForm, request.POST)
        seat.idempotency_key = digest(f"{request.path} {data['upload']}")
        with suppress(AlreadyDone), uploads.open_upload(seat.table, data["upload"]) as vault:
            import_vault(seat, vault, update_shown=data["update_shown"])
    except Refusal as refusal:
        # A second tap finds that the first has used the upload.
        if refusal.reason != uploads.GONE or not _was_confirmed(seat):
            return _imports_page(request, seat, refusal)
    uploads.discard_upload(seat.table, data["upload"])
    return redirect("campaigns:import_notes", seat.table.uid)


@require_GET
def import_progress(request: HttpRequest, seat: Seat) -> HttpResponse:
    imports = VaultImport.objects.filter(table=seat.table)
    settle_stalled_imports(imports)
    newest = imports.values("uid", "stage", "percent").last() or {}
    return JsonResponse({**newest, "running": newest.get("stage") in VaultImport.RUNNING})


@require_POST
def take_back_notes(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    with suppress(Refusal):
        left = take_back(seat, uid)
        titles: list[Any] = left[:TITLES_LISTED]
        if len(left) > TITLES_LISTED:
            titles.append(f"{len(left) - TITLES_LISTED} more")
        why = " These have been changed, used or revealed since, and so stay"
        stay = f"{why}: {get_text_list(titles, 'and')}." if left else ""
        messages.success(request, f"The import is taken back.{stay}")
    return redirect("campaigns:import_notes", seat.table.uid)


@for_players
@require_GET
def export_notes(request: HttpRequest, seat: Seat) -> FileResponse:
    # Write it all before sending, so that a slow download holds no transaction open.
    file = TemporaryFile()  # noqa: SIM115
    write_zip(seat, file)
    file.seek(0)
    name = file_name(seat.table.campaign.name) + (" sealed" if seat.is_dean else "")
    return FileResponse(file, as_attachment=True, filename=f"{name}.zip")


def _was_confirmed(seat: Seat) -> bool:
    return TapReceipt.objects.filter(table=seat.table, tap=seat.idempotency_key).exists()


def _imports_page(request: HttpRequest, seat: Seat, refusal: Refusal | None = None) -> HttpResponse:
    imports = VaultImport.objects.filter(table=seat.table)
    settle_stalled_imports(imports)
    listed = list(imports.order_by("-pk")[:IMPORTS_LISTED])
    # A failure is news only until the next attempt.
    failure = listed[0].problem if listed else ""
    context = table_context(seat.table) | {
        "problem": refusal.reason if refusal else failure,
        "running": next((each for each in listed if each.stage in VaultImport.RUNNING), None),
        "imports": [
            vars(each) | {"when": how_long_ago(each.at)}
            for each in listed
            if each.stage == Stage.DONE
        ],
        "most_bytes": files.MAX_VAULT_BYTES,
        "limits": {
            "pages": f"{MAX_PAGES:,}",
            "files": f"{files.MAX_FILES:,}",
            "vault": files.MAX_VAULT_BYTES // MB,
            "note": files.MAX_NOTE_BYTES // MB,
            "picture": MAX_PICTURE_BYTES // MB,
        },
    }
    status = UNPROCESSABLE if refusal else 200
    return render(request, f"{TEMPLATES}/import.html", context, status=status)


def _preview_context(plan: ImportPlan) -> dict[str, Any]:
    folders: dict[str, list[PlannedPage]] = defaultdict(list)
    for page in plan.new:
        folders[page.content["folder"]].append(page)
    report = plan.report()
    return {
        "name": plan.vault.name,
        "report": report,
        "unchanged": report["pages"] - report["new"] - report["updated"],
        "sealed": sum(bool(page.content["sealed"]) for page in plan.new),
        "folders": sorted(folders.items(), key=lambda each: each[0].casefold()),
        "changed": plan.changed,
        "shown": [page.title for page in plan.changed if would_change_what_players_read(page)],
    }
