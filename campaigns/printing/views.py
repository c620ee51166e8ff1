"""Printable character sheets and the rules summary."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.context_processors import table_context
from campaigns.games.interface import PlayerCharacter, game_of
from campaigns.live.snapshot import TableSnapshot
from campaigns.reference.own_rules import own_rules
from rules.models import Seat
from rules.web.permissions import for_players


@for_players
@require_GET
def blank_sheet(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _render_printout(request, seat, "sheet", sheet=None)


@for_players
@require_GET
def filled_sheet(request: HttpRequest, seat: Seat, scholar: str) -> HttpResponse:
    found = next((each for each in _characters(seat) if each.uid == scholar), None)
    if found is None:
        raise Http404
    sheet = game_of(seat.table).sheet(TableSnapshot(seat.table_id), seat, found)
    if sheet is None:
        raise Http404
    return _render_printout(request, seat, "sheet", sheet=sheet, fate=found.fate)


@for_players
@require_GET
def rules_summary(request: HttpRequest, seat: Seat) -> HttpResponse:
    # `opens=False` prints rule ids as plain text, not links.
    return _render_printout(request, seat, "rules", opens=False, ours=own_rules(seat, live=False))


def _characters(seat: Seat) -> list[PlayerCharacter]:
    return list(game_of(seat.table).characters([seat.table_id]))


def _render_printout(request: HttpRequest, seat: Seat, name: str, **context: Any) -> HttpResponse:
    table = seat.table
    own = [each.named for each in _characters(seat) if each.is_playable_by(seat)]
    shared = table_context(table) | {"own": own}
    template = f"campaigns/games/{table.game}/print/{name}.html"
    return render(request, template, shared | game_of(table).print_context(table) | context)
