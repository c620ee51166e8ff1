"""The view for giving, trading or spending a Scholar's Token."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.engine.tokens import most_tradable, relief
from rules.models import Seat
from sheets.actions import tokens
from sheets.forms import TokenForm
from sheets.party import Party


@for_players
@tap("GET", "POST")
def token(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        party = Party(seat.table)
        holder = party.played_by(seat, scholar).standing
        return tray(
            seat,
            "sheets/trays/token.html",
            scholar=holder,
            takers=[each.named for each in party if not each.token],
            amounts=range(1, most_tradable(holder, seat.table.switches) + 1),
            relieves=relief(holder, seat.table.switches),
        )
    data = read(TokenForm, request.POST).cleaned_data
    if data["taker"]:
        tokens.give_token(seat, scholar, data["taker"])
    elif data["trade"]:
        tokens.trade_rest(seat, scholar, data["trade"])
    else:
        tokens.pay_dean(seat, scholar, data["buys"] or "a clue", data["words"])
    return CLOSE_TRAY
