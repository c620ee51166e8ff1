"""The Chronicle's other leaves: its front, the sessions, the log, Debts, session zero and prep."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest

from campaigns.actions import sessions
from campaigns.actions.seating import members
from campaigns.chronicle import finding, recaps
from campaigns.chronicle.markup import Links, rendered
from campaigns.chronicle.pages import pages_for
from campaigns.chronicle.web import web_of
from campaigns.forms import BoundaryForm, LogFilterForm
from campaigns.gate import for_players
from campaigns.models import Boundary, Inquiry, Page
from campaigns.views.chronicle import page_leaf
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, leaf, tray
from rules import index
from rules.engine.switches import HOUSE_RULES
from rules.engine.working import Band
from rules.log import PAGE_SIZE, views_of
from rules.models import Seat
from sheets.bestiary import staged
from sheets.forms import AwardForm
from sheets.models import Scholar
from sheets.party import Party, debts_at

KINDS = {
    "test": "Tests",
    "harm": "Harm dealt",
    "guess": "Guesses",
    "clue": "Answers",
    "dice": "Free dice",
    "remark": "Remarks",
    "note": "Bookkeeping",
}


@tap("POST")
def start_session(request: HttpRequest, seat: Seat) -> Reply:
    if sessions.start(seat) is None:
        return None
    seat.table.refresh_from_db()
    return tray(seat, "campaigns/chronicle/opening.html", **_previously(seat))


@tap("GET", "POST")
def end_session(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(seat, "campaigns/trays/end_session.html", session=seat.table.session)
    recap = sessions.end(seat, read(AwardForm, request.POST).cleaned_data["xp"])
    return CLOSE_TRAY + page_leaf(seat, recap.uid)


@for_players
@tap("POST")
def keep(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return sessions.keep(seat, card, kept="let_go" not in request.POST)


@for_players
@tap("GET")
def front(request: HttpRequest, seat: Seat) -> Reply:
    context = _previously(seat)
    if not (context["recap"] or seat.table.session):
        return _session_zero(seat)
    newest = sorted(
        (each for each in pages_for(seat) if not each.private), key=lambda page: -page.revision
    )
    recent = [
        finding.listed(p) for p in newest if p.kind not in (Page.Kind.RECAP, Page.Kind.PREMISE)
    ]
    return leaf(
        seat, "campaigns/chronicle/front.html", **context, recent=recent[:6], web=web_of(seat.table)
    )


@for_players
@tap("GET")
def all_sessions(request: HttpRequest, seat: Seat) -> Reply:
    written = {p.session: finding.listed(p) for p in pages_for(seat) if p.kind == Page.Kind.RECAP}
    numbers = range(seat.table.session, 0, -1)
    return leaf(
        seat, "campaigns/chronicle/sessions.html", sessions=[(n, written.get(n)) for n in numbers]
    )


@for_players
@tap("GET")
def all_debts(request: HttpRequest, seat: Seat) -> Reply:
    debts = [finding.told(debt) for debt in debts_at(seat.table)]
    return leaf(seat, "campaigns/chronicle/debts.html", web=web_of(seat.table), debts=debts)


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
    shown = cards[:PAGE_SIZE]
    return leaf(
        seat,
        "campaigns/chronicle/log.html",
        chosen=chosen,
        cards=list(zip((card.session for card in shown), views_of(seat, shown), strict=True)),
        before=shown[-1].position if len(cards) > PAGE_SIZE else None,
        sessions=range(seat.table.session, -1, -1),
        scholars=[each.named for each in Scholar.objects.filter(table=seat.table, removed=False)],
        kinds=KINDS,
        results=list(Band),
    )


@for_players
@tap("GET", "POST")
def session_zero(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return _session_zero(seat)
    sessions.add_boundary(seat, **read(BoundaryForm, request.POST).cleaned_data)
    return None


@tap("POST")
def remove_boundary(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    sessions.remove_boundary(seat, uid)
    return None


@tap("GET")
def prep(request: HttpRequest, seat: Seat) -> Reply:
    inquiries = Inquiry.objects.filter(table=seat.table, removed=False, hidden=True)
    return leaf(
        seat,
        "campaigns/chronicle/prep.html",
        pages=[finding.listed(page) for page in pages_for(seat, peek=True) if page.hidden],
        staged=staged(seat.table),
        inquiries=inquiries.values("uid", "title"),
    )


def _previously(seat: Seat) -> dict[str, Any]:
    recap = recaps.latest_recap(seat.table)
    return {
        "recap": recap and finding.listed(recap),
        "words": recap and rendered(recap.text, Links(seat.table.uid, pages_for(seat))),
        "loose_ends": recaps.loose_ends(seat.table),
    }


def _session_zero(seat: Seat) -> str:
    pages, party, switches = pages_for(seat), Party(seat.table), asdict(seat.table.switches)
    premise = next(page for page in pages if page.kind == Page.Kind.PREMISE)
    # In the order of the alphabet, since the order of writing could tell who wrote what.
    boundaries = Boundary.objects.filter(table=seat.table, removed=False).order_by("kind", "text")
    players = members(seat.table).filter(role=Seat.Role.PLAYER)
    return leaf(
        seat,
        "campaigns/chronicle/zero.html",
        premise=premise.uid,
        words=rendered(premise.text, Links(seat.table.uid, pages)),
        boundaries=[(each.uid, each.text, each.get_kind_display()) for each in boundaries],
        kinds=Boundary.Kind.choices,
        house_rules=[
            (rule.question, rule.answers[switches[key]]) for key, rule in HOUSE_RULES.items()
        ],
        players=[
            (
                player.name,
                [(each.name, each.draft) for each in party if each.player_id == player.pk],
            )
            for player in players
        ],
        web=web_of(seat.table),
    )
