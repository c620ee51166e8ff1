"""The site's one service worker, which only loads the static scripts that do its work."""

import json
from contextlib import suppress

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.views.decorators.http import require_GET

SCRIPTS = ("js/notify/push-worker.js",)


def static_version() -> str:
    """It changes when any static file does."""
    return getattr(staticfiles_storage, "manifest_hash", "")


@require_GET
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser replaces its worker when this text changes. It is `no-store`, like every page."""
    lines = [
        f"self.VERSION = {json.dumps(static_version())};",
        'addEventListener("install", () => skipWaiting());',
        'addEventListener("activate", (event) => event.waitUntil(clients.claim()));',
    ]
    for name in SCRIPTS:
        with suppress(ValueError):
            if staticfiles_storage.exists(name):
                lines.append(f"importScripts({json.dumps(static(name))});")
    return HttpResponse("\n".join(lines), "text/javascript; charset=utf-8")
