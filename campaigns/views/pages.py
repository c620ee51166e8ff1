"""Views for the three live pages (player, Dean and TV), their polling and their older log."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET

from campaigns.games import game_of
from campaigns.gate import for_players
from campaigns.live import presence, regions
from campaigns.live.changes import BookmarkForm, changes_since, rows
from campaigns.live.page import Page
from campaigns.live.scene import Scene, steadily
from campaigns.models import Campaign
from rules.log import log_page
from rules.models import Seat, Table


@for_players
@require_GET
@ensure_csrf_cookie
def door(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Show, or redirect to, the page that suits the Seat."""
    game = game_of(seat.table)
    held = [scholar for scholar in game.company(seat.table) if scholar.is_held_by(seat)]
    alone = seat.table.campaign.kind == Campaign.Kind.PRIVATE
    if seat.is_dean and not (alone and held):
        return redirect("campaigns:table", seat.table.uid)
    if not held:
        everyone = game.characters(Table.objects.filter(pk=seat.table_id))
        departed = [each.named for each in everyone if each.fate and each.player_id == seat.pk]
        return _live_page(request, seat, Page("play"), departed=departed, route=game.memorial_route)
    own_first = min(held, key=lambda scholar: scholar.player_id != seat.pk)
    return redirect(game.play_route, seat.table.uid, own_first.uid)


@for_players
@require_GET
@ensure_csrf_cookie
def play(request: HttpRequest, seat: Seat, scholar: str) -> HttpResponse:
    return _live_page(request, seat, Page("play", scholar))


@require_GET
@ensure_csrf_cookie
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _live_page(request, seat, Page("table"))


@require_GET
def screen(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _live_page(request, seat, Page("screen"))


@for_players
@require_GET
def live(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Answer a poll over plain HTTP. The WebSocket has this same address."""
    bookmark = BookmarkForm(request.GET).bookmark()
    if bookmark is None:
        return HttpResponseBadRequest("Say which page is asking, and since which revision.")
    presence.polled(seat)
    news = steadily(seat.table_id, lambda scene: changes_since(scene, seat, bookmark))
    return HttpResponse(news + presence.roll_call(seat))


@for_players
@require_GET
def older(request: HttpRequest, seat: Seat, before: int) -> HttpResponse:
    def draw(scene: Scene) -> str:
        page = log_page(seat, min(before, scene.table.revision + 1))
        context = {
            "table": scene.table.uid,
            "revision": scene.table.revision,
            "before": page.before,
            "rows": rows(seat, page.cards),
        }
        return render_to_string("campaigns/log.html#older", context)

    return HttpResponse(steadily(seat.table_id, draw))


def _live_page(request: HttpRequest, seat: Seat, page: Page, **more: Any) -> HttpResponse:
    def draw(scene: Scene) -> dict[str, Any] | None:
        if not page.suits(seat, scene):
            return None
        log = log_page(seat)
        return {
            "regions": regions.regions(scene, seat, page),
            "rows": [regions.row(seat, card) for card in log.cards],
            "before": log.before,
            "revision": scene.table.revision,
        }

    drawn = steadily(seat.table_id, draw)
    if drawn is None:
        if page.scholar:
            return redirect("campaigns:door", seat.table.uid)
        raise Http404
    campaign = seat.table.campaign
    if seat.is_screen:
        home = reverse("screen:door", args=[campaign.screen_key])
    else:
        home = reverse("campaigns:door", args=[seat.table.uid])
    context = {
        **drawn,
        **more,
        "page": page,
        "home": home,
        "table": seat.table.uid,
        "terms": seat.table.terms,
        "seat": seat.uid,
        "role": seat.role,
        "campaign": campaign.name,
        "demo": campaign.is_demo,
        "dean": seat.is_dean,
    }
    return render(request, f"campaigns/{seat.table.game}/{page.name}.html", context)
