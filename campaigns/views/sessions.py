"""Views for sessions and scenes, the Chronicle's front page, the log's search and prep."""

from typing import Any

from django.http import HttpRequest

from campaigns.actions import revealing, sessions
from campaigns.actions.seating import members
from campaigns.chronicle import finding, recaps
from campaigns.chronicle.links import Links
from campaigns.chronicle.markup import rendered
from campaigns.chronicle.pages import pages_for
from campaigns.chronicle.web import web_of
from campaigns.forms import BoundaryForm, LogFilterForm
from campaigns.games import game_of
from campaigns.gate import for_players
from campaigns.models import Boundary, Page
from campaigns.views.chronicle import page_leaf
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, leaf, tray
from rules import index
from rules.log import PAGE_SIZE, views_of
from rules.models import Seat, Table
from sheets.forms import AwardForm, MaybeNameForm

SHARED_KINDS = {"dice": "Free dice", "remark": "Remarks", "note": "Bookkeeping"}


@tap("POST")
def start_session(request: HttpRequest, seat: Seat) -> Reply:
    if sessions.start(seat) is None:
        return None
    seat.table.refresh_from_db()
    return tray(seat, "campaigns/chronicle/opening.html", **_recap_context(seat))


@tap("GET", "POST")
def end_session(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(seat, "campaigns/trays/end_session.html", session=seat.table.session)
    recap = sessions.end(seat, read(AwardForm, request.POST).cleaned_data["xp"])
    return CLOSE_TRAY + page_leaf(seat, recap.uid)


@tap("GET", "POST")
def new_scene(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(seat, "campaigns/trays/scene.html")
    game_of(seat.table).new_scene(seat, read(MaybeNameForm, request.POST).cleaned_data["name"])
    return CLOSE_TRAY


@for_players
@tap("POST")
def keep(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return sessions.keep(seat, card, kept="let_go" not in request.POST)


@for_players
@tap("GET")
def front(request: HttpRequest, seat: Seat) -> Reply:
    context = _recap_context(seat)
    if not (context["recap"] or seat.table.session):
        return _session_zero_panel(seat)
    if context["recap"]:
        revealing.mark_read(seat, context["recap"].uid)
    newest = sorted(pages_for(seat), key=lambda page: -page.revision)
    shown_apart = (Page.Kind.RECAP, Page.Kind.PREMISE)
    recent = [finding.listed(p) for p in newest if not p.private and p.kind not in shown_apart]
    context |= {"recent": recent[:6], "web": web_of(seat.table)}
    return leaf(seat, "campaigns/chronicle/front.html", **context)


@for_players
@tap("GET")
def all_sessions(request: HttpRequest, seat: Seat) -> Reply:
    pages = sorted(pages_for(seat), key=lambda page: page.revision)
    written = {p.session: finding.listed(p) for p in pages if p.kind == Page.Kind.RECAP}
    numbers = range(seat.table.session, 0, -1)
    return leaf(
        seat, "campaigns/chronicle/sessions.html", sessions=[(n, written.get(n)) for n in numbers]
    )


@for_players
@tap("GET")
def all_bonds(request: HttpRequest, seat: Seat) -> Reply:
    bonds = game_of(seat.table).bonds(seat.table)
    return leaf(seat, "campaigns/chronicle/bonds.html", web=web_of(seat.table), bonds=bonds)


@for_players
@tap("GET")
def whole_log(request: HttpRequest, seat: Seat) -> Reply:
    chosen = read(LogFilterForm, request.GET).cleaned_data
    lookups = {"scholar": "involves__contains", "before": "position__lt"}
    wanted = {
        lookups.get(name, name): value
        for name, value in chosen.items()
        if name != "q" and value is not None and value is not False and value != ""
    }
    cards = index.cards_of(index.lines_at(seat.table, chosen["q"]).filter(**wanted), PAGE_SIZE + 1)
    shown, game = cards[:PAGE_SIZE], game_of(seat.table)
    return leaf(
        seat,
        "campaigns/chronicle/log.html",
        chosen=chosen,
        cards=list(zip((card.session for card in shown), views_of(seat, shown), strict=True)),
        before=shown[-1].position if len(cards) > PAGE_SIZE else None,
        sessions=range(seat.table.session, -1, -1),
        scholars=[each.named for each in game.characters(Table.objects.filter(pk=seat.table_id))],
        kinds=game.card_kinds | SHARED_KINDS,
        results=game.results,
    )


@for_players
@tap("GET", "POST")
def session_zero(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return _session_zero_panel(seat)
    sessions.add_boundary(seat, **read(BoundaryForm, request.POST).cleaned_data)
    return None


@tap("POST")
def remove_boundary(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    sessions.remove_boundary(seat, uid)
    return None


@tap("GET")
def prep(request: HttpRequest, seat: Seat) -> Reply:
    return leaf(
        seat,
        "campaigns/chronicle/prep.html",
        pages=[finding.listed(page) for page in pages_for(seat, peek=True) if page.hidden],
        **game_of(seat.table).prep(seat.table),
    )


def _recap_context(seat: Seat) -> dict[str, Any]:
    recap = recaps.latest_recap(seat.table)
    return {
        "recap": finding.listed(recap) if recap else None,
        "words": rendered(recap.text, Links(seat.table.uid, pages_for(seat))) if recap else None,
        "loose_ends": game_of(seat.table).loose_ends(seat.table),
    }


def _session_zero_panel(seat: Seat) -> str:
    pages, game = pages_for(seat), game_of(seat.table)
    party = game.company(seat.table)
    premise = next(page for page in pages if page.kind == Page.Kind.PREMISE)
    # Sort by text, since the order of writing could show who wrote what.
    boundaries = Boundary.objects.filter(table=seat.table, removed=False).order_by("kind", "text")
    players = members(seat.table).filter(role=Seat.Role.PLAYER)
    return leaf(
        seat,
        "campaigns/chronicle/zero.html",
        premise=premise.uid,
        words=rendered(premise.text, Links(seat.table.uid, pages)),
        boundaries=[(each.uid, each.text, each.get_kind_display()) for each in boundaries],
        kinds=Boundary.Kind.choices,
        house_rules=game.house_rules(seat.table),
        players=[
            (player.name, [(one.name, one.draft) for one in party if one.player_id == player.pk])
            for player in players
        ],
        web=web_of(seat.table),
    )
