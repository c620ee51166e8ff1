"""Views for giving, trading and spending Tokens, and for the Dean's hard moves."""

from django import forms
from django.http import HttpRequest

from rules.engine.ink.character.tokens import most_tradable, stress_cleared_by_giving
from rules.models import Seat
from rules.web.forms import choice_field, text_field, uid_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.party import Party
from sheets.ink.table import switches_at
from sheets.ink.tokens import actions


class TokenForm(forms.Form):
    words = text_field(200, required=False)
    buys = choice_field(("a clue", "a story development"), required=False)
    taker = uid_field()
    trade = forms.IntegerField(required=False, min_value=1)


@for_players
@tap("GET", "POST")
def use_token(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        party = Party(seat.table)
        holder = party.played_by(seat, scholar).stats
        return tray(
            seat,
            "sheets/ink/tokens/token.html",
            scholar=holder,
            takers=[each.named for each in party if not each.token],
            amounts=range(1, most_tradable(holder, switches_at(seat.table)) + 1),
            clears_stress=stress_cleared_by_giving(holder, switches_at(seat.table)),
        )
    data = form_data(TokenForm, request.POST)
    if data["taker"]:
        actions.give_token(seat, scholar, data["taker"])
    elif data["trade"]:
        actions.trade_rest(seat, scholar, data["trade"])
    else:
        actions.pay_dean(seat, scholar, data["buys"] or "a clue", data["words"])
    return CLOSE_TRAY


@tap("GET", "POST")
def hard_move(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        takers = [each.named for each in Party(seat.table) if not each.token]
        return tray(seat, "sheets/ink/tokens/hard_move.html", takers=takers)
    data = form_data(TokenForm, request.POST)
    actions.hard_move(seat, data["taker"], data["words"])
    return CLOSE_TRAY


@tap("POST")
def deal_tokens(request: HttpRequest, seat: Seat) -> Reply:
    actions.reset_tokens(seat)
    return CLOSE_TRAY
