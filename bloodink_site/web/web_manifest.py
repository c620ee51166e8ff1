"""The web app manifest and favicon, for adding the site to a phone's home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control

from rules.terms import INK, TERMS

ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    terms = TERMS.get(request.GET.get("game", ""), INK)
    icons = [
        {"src": static(f"{terms.home_icons}/{name}.png"), "sizes": f"{side}x{side}", "purpose": use}
        for name, side, use in ICONS
    ]
    about = {
        "name": terms.game,
        "description": "Every sheet on its own phone, and every roll on every screen.",
        # The app may open with no cookie to say which game it is for.
        "start_url": reverse("welcome", query=None if terms is INK else {"game": terms.key}),
        # An installed app is known by this, or else by its `start_url`.
        "id": reverse("welcome"),
        # iOS gives notifications only to a standalone app. Such an app has no Back button, so every
        # page needs a link out. It may not share the browser's cookie: see accounts/app_codes.py.
        "display": "standalone",
        "background_color": terms.theme_color,
        "theme_color": terms.theme_color,
        "icons": icons,
    }
    return JsonResponse(about, content_type="application/manifest+json")


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("art/home/favicon.ico"))
