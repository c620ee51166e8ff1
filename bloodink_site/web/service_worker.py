"""The site's one service worker, which only loads the static scripts that do its work."""

import json

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_GET

from rules.web.static_version import static_version

SCRIPTS = ("js/pocket/worker.js", "js/notify/push-worker.js")
# What the page that says "No connection" is drawn with.
STYLESHEETS = ("vendor/fonts/fonts.css", "css/base/bundle.css", "css/base/plain-page.css")
FONTS = (
    "vendor/fonts/im-fell-english-5.3.0/im-fell-english-latin-400-normal.woff2",
    "vendor/fonts/alegreya-5.3.0/alegreya-latin-400-italic.woff2",
    "vendor/fonts/alegreya-sans-5.3.0/alegreya-sans-latin-500-normal.woff2",
    "vendor/fonts/alegreya-sans-5.3.0/alegreya-sans-latin-700-normal.woff2",
)


@require_GET
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser replaces its worker when this text changes. It is `no-store`, like every page."""
    stylesheets = [static(name) for name in STYLESHEETS]
    light = static("css/base/light.css")
    site = {
        "version": static_version(),
        "files": [*stylesheets, light, *map(static, FONTS)],
        "offlinePage": render_to_string(
            "campaigns/pocket/offline.html", {"stylesheets": stylesheets, "light": light}
        ),
        "allowedCopies": reverse("allowed_copies"),
        "health": reverse("healthz"),
        "signOut": reverse("accounts:sign_out"),
    }
    lines = [
        f"self.SITE = {json.dumps(site)};",
        'addEventListener("install", () => skipWaiting());',
        'addEventListener("activate", (event) => event.waitUntil(clients.claim()));',
        *(f"importScripts({json.dumps(static(name))});" for name in SCRIPTS),
    ]
    return HttpResponse("\n".join(lines), "text/javascript; charset=utf-8")
