"""Views for the three live pages (player, Dean and TV), their polling, older log and menu."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET

from campaigns.access.last_game import remember_game
from campaigns.first_evening.guide import guide_for
from campaigns.games.interface import game_of
from campaigns.live import presence
from campaigns.live.pages import LivePage, Viewer
from campaigns.live.snapshot import TableSnapshot, render_consistently
from campaigns.models import Campaign
from campaigns.pocket.views import may_keep_offline
from campaigns.story.posts import unread
from campaigns.story.rows import StoryRows
from campaigns.table import regions
from campaigns.table.news import PagePositionForm, changes_since, is_right_page, log_rows
from campaigns.theme import theme_context
from rules.log.history import log_page
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.static_version import static_version
from rules.web.trays import tray


@for_players
@require_GET
@ensure_csrf_cookie
def campaign_home(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Show, or redirect to, the page that suits the Seat."""
    game = game_of(seat.table)
    held = [scholar for scholar in game.characters_in_play(seat.table) if scholar.is_held_by(seat)]
    alone = seat.table.campaign.kind == Campaign.Kind.PRIVATE
    if seat.is_dean and not (alone and held):
        return redirect("campaigns:table", seat.table.uid)
    if not held:
        everyone = game.characters([seat.table_id])
        gone = [each.named for each in everyone if each.fate and each.player_id == seat.pk]
        return _live_page(request, seat, LivePage("play"), departed=gone, route=game.memorial_route)
    own_first = min(held, key=lambda scholar: scholar.player_id != seat.pk)
    return redirect(game.play_route, seat.table.uid, own_first.uid)


@for_players
@require_GET
@ensure_csrf_cookie
def player_page(request: HttpRequest, seat: Seat, scholar: str) -> HttpResponse:
    return _live_page(request, seat, LivePage("play", scholar))


@require_GET
@ensure_csrf_cookie
def dean_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _live_page(request, seat, LivePage("table"))


@require_GET
def tv_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _live_page(request, seat, LivePage("screen"))


@for_players
@require_GET
def poll_changes(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Answer a poll over plain HTTP. The WebSocket has this same address."""
    position = PagePositionForm(request.GET).position()
    if position is None:
        return HttpResponseBadRequest("Say which page is asking, and since which revision.")
    presence.publish_poll(seat)
    news = render_consistently(seat.table_id, partial(changes_since, seat=seat, position=position))
    news += presence.presence_message(seat) + unread.mark_message(seat.read_to)
    response = HttpResponse(news)
    # A page always polls after losing its socket, and so after an upgrade.
    if request.GET.get("version", static_version()) != static_version():
        response["Upgraded"] = static("js/live/upgrade.js")
    return response


@for_players
@require_GET
def older_log_rows(request: HttpRequest, seat: Seat, before: int) -> HttpResponse:
    def read(snapshot: TableSnapshot) -> dict[str, Any]:
        page = log_page(seat, min(before, snapshot.table.revision + 1))
        return {
            "table": snapshot.table.uid,
            "revision": snapshot.table.revision,
            "before": page.before,
            "rows": StoryRows(Viewer(snapshot, seat, LivePage("play")), page.cards),
        }

    context = render_consistently(seat.table_id, read)
    context["rows"] = log_rows(context["rows"])
    return HttpResponse(render_to_string("campaigns/story/column.html#older", context))


def _live_page(request: HttpRequest, seat: Seat, page: LivePage, **more: Any) -> HttpResponse:
    def draw(snapshot: TableSnapshot) -> dict[str, Any] | None:
        viewer = Viewer(snapshot, seat, page)
        if not is_right_page(viewer):
            return None
        unread_at = [] if seat.is_screen else unread.unread_positions(seat)
        log = unread.first_rows(seat, snapshot.table.revision, unread_at)
        return {
            "regions": regions.draw_regions(viewer),
            "rows": StoryRows(viewer, log.cards[::-1]),
            "unread": " ".join(map(str, unread_at)),
            "before": log.before,
            "revision": snapshot.table.revision,
        }

    drawn = render_consistently(seat.table_id, draw)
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
        "rows": drawn["rows"].draw(),
        "read_to": seat.read_to,
        "page": page,
        "home": home,
        "table": seat.table.uid,
        "terms": seat.table.terms,
        "seat": seat.uid,
        "role": seat.role,
        "campaign": campaign.name,
        "demo": campaign.is_demo,
        "guide": guide_for(request, seat, page.scholar),
        "dean": seat.is_dean,
        "private": seat.sees_sealed,
        "version": static_version(),
        "keeps_copy": may_keep_offline(request, seat),
    }
    response = render(request, f"campaigns/games/{seat.table.game}/{page.name}.html", context)
    remember_game(request, response, seat.table.terms)
    return response


@for_players
@tap("GET")
def show_menu(request: HttpRequest, seat: Seat) -> Reply:
    campaign, game = seat.table.campaign, game_of(seat.table)
    everyone = game.characters([seat.table_id])
    own = [each for each in everyone if each.is_playable_by(seat)]
    return tray(
        seat,
        "campaigns/table/menu.html",
        campaign=campaign.name,
        demo=campaign.is_demo,
        guide=guide_for(request, seat, request.GET.get("scholar", "")),
        lesson=campaign.is_lesson,
        name=seat.name,
        csrf=get_token(request),
        play_route=game.play_route,
        playing=next((each.uid for each in own if each.uid == request.GET.get("scholar")), ""),
        scholars=[each.named for each in own if not each.fate],
        memorials=[each.named for each in own if each.fate],
        house_rules=game.house_rules(seat.table),
        **theme_context(request),
    )
