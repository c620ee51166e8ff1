"""Views for starting and ending sessions, “Previously…” and session zero."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns.chronicle import reveals
from campaigns.chronicle.markdown.page_text import render_page
from campaigns.chronicle.people.bond_graph import bond_graph_of
from campaigns.chronicle.permissions import pages_for
from campaigns.chronicle.summaries import page_summaries, page_summary
from campaigns.chronicle.topics import KINDS_SHOWN_APART
from campaigns.chronicle.views import page_panel
from campaigns.games.interface import game_of
from campaigns.models import Boundary, Page
from campaigns.models.chronicle import BOUNDARY_LENGTH
from campaigns.sessions import actions, recaps
from rules.models import Seat
from rules.text.display import autosaved_text, conflicts_at
from rules.web.forms import AwardForm, choice_field, text_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, panel, tray

RECENT_PAGES = 6


class BoundaryForm(forms.Form):
    kind = choice_field(Boundary.Kind)
    text = text_field(BOUNDARY_LENGTH)


@tap("POST")
def start_session(request: HttpRequest, seat: Seat) -> Reply:
    if actions.start_session(seat) is None:
        return None
    seat.table.refresh_from_db()
    return tray(seat, "campaigns/sessions/session_start.html", **_recap_context(seat))


@tap("GET", "POST")
def end_session(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(seat, "campaigns/sessions/end_session.html", session=seat.table.session)
    recap = actions.end_session(seat, form_data(AwardForm, request.POST)["xp"])
    return CLOSE_TRAY + page_panel(seat, recap.uid)


@for_players
@tap("POST")
def keep_for_recap(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return actions.set_kept_for_recap(seat, card, kept="let_go" not in request.POST)


@for_players
@tap("GET")
def chronicle_home(request: HttpRequest, seat: Seat) -> Reply:
    context = _recap_context(seat)
    if not (context["recap"] or seat.table.session):
        return _session_zero_panel(seat)
    if context["recap"]:
        reveals.mark_read(seat, context["recap"].uid)
    listed = pages_for(seat).filter(private=False).exclude(kind__in=KINDS_SHOWN_APART)
    recent = list(listed.order_by("-revision", "-pk").values_list("pk", flat=True)[:RECENT_PAGES])
    context |= {"recent": page_summaries(recent), "web": bond_graph_of(seat.table)}
    return panel(seat, "campaigns/sessions/previously.html", **context)


@for_players
@tap("GET")
def list_sessions(request: HttpRequest, seat: Seat) -> Reply:
    pages = pages_for(seat).filter(kind=Page.Kind.RECAP).order_by("session", "revision", "pk")
    written = {page.session: page_summary(page) for page in pages}
    sessions = [(n, written.get(n)) for n in range(seat.table.session, 0, -1)]
    return panel(seat, "campaigns/sessions/sessions.html", sessions=sessions)


@for_players
@tap("GET", "POST")
def session_zero(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return _session_zero_panel(seat)
    actions.add_boundary(seat, **form_data(BoundaryForm, request.POST))
    return None


@tap("POST")
def remove_boundary(request: HttpRequest, seat: Seat, uid: str) -> None:
    actions.remove_boundary(seat, uid)


def _recap_context(seat: Seat) -> dict[str, Any]:
    summary = words = None
    if recap := recaps.latest_recap(seat.table):
        summary = page_summary(recap)
        words = render_page(seat, recap)
    loose_ends = game_of(seat.table).loose_ends(seat.table)
    return {"recap": summary, "words": words, "loose_ends": loose_ends}


def _session_zero_panel(seat: Seat) -> str:
    game = game_of(seat.table)
    party = game.characters_in_play(seat.table)
    premise = pages_for(seat).filter(kind=Page.Kind.PREMISE).earliest("session", "pk")
    # Sort by text, since the order of writing could show who wrote what.
    boundaries = Boundary.objects.filter(table=seat.table, removed=False).order_by("kind", "text")
    players = seat.table.members().filter(role=Seat.Role.PLAYER)
    writes_here = seat.is_dean and not seat.table.session
    return panel(
        seat,
        "campaigns/sessions/session_zero.html",
        premise=premise.uid,
        words=render_page(seat, premise),
        text=autosaved_text(premise, "text", conflicts_at(seat.table)) if writes_here else None,
        boundaries=[(each.uid, each.text, each.get_kind_display()) for each in boundaries],
        kinds=Boundary.Kind.choices,
        house_rules=game.house_rules(seat.table),
        players=[
            (player.name, [(one.name, one.draft) for one in party if one.player_id == player.pk])
            for player in players
        ],
        web=bond_graph_of(seat.table),
    )
