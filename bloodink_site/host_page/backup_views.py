"""Making, downloading and restoring backups on the host's page."""

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from bloodink_site.host_page import saved_backups
from bloodink_site.host_page.control import Control
from bloodink_site.host_page.gate import for_the_host
from bloodink_site.hosting import sqlite_file
from rules.engine.refusal import Refusal


@for_the_host
@require_POST
def make_backup(request: HttpRequest, control: Control) -> HttpResponse:
    _require_sqlite()
    saved_backups.make()
    messages.success(request, "The backup is made. Download it to keep a copy somewhere else.")
    return redirect("host_page")


@for_the_host
@require_GET
def download_backup(request: HttpRequest, control: Control) -> FileResponse:
    backup = saved_backups.named(request.GET.get("name", ""))
    name = f"bloodink-{backup.made_at:%Y-%m-%d-%H%M}.db"
    return FileResponse(backup.file.open("rb"), as_attachment=True, filename=name)


@for_the_host
@require_POST
def upload_backup(request: HttpRequest, control: Control) -> HttpResponse:
    _require_sqlite()
    if not (upload := request.FILES.get("file")):
        raise Refusal("Pick a backup’s file first.")
    backup = saved_backups.save_upload(upload)
    return redirect(reverse("host_restore", query={"name": backup.name}))


@for_the_host
@require_http_methods(["GET", "POST"])
def restore_backup(request: HttpRequest, control: Control) -> HttpResponse:
    _require_sqlite()
    backup = saved_backups.named(request.GET.get("name", ""))
    campaigns = saved_backups.campaigns_in(backup.file)
    if request.method == "POST":
        # Otherwise Back, or a reload, could restore it again over the play that has followed.
        if request.POST.get("run") != control.run:
            raise Refusal("That page was out of date, so nothing was restored.")
        control.quit(to_restore=backup.file)
        return HttpResponse("Restoring. Open the host’s page again.", "text/plain; charset=utf-8")
    context = {
        "backup": backup,
        "campaigns": campaigns,
        "run": control.run,
        "changes_address": control.tunnel and not control.tunnel.client.lasts,
    }
    return render(request, "host_page/restore.html", context)


def _require_sqlite() -> None:
    if not sqlite_file.is_configured():
        raise Refusal("On PostgreSQL, use pg_dump and pg_restore.")
