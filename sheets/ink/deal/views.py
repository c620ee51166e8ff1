"""The view that shows the Deal tray and deals from it."""

from django.http import HttpRequest

from rules.models import Seat
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.deal import actions
from sheets.ink.deal.forms import DealForm
from sheets.ink.party import Party


@tap("GET", "POST")
def deal_harm(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        party = Party(seat.table)
        stats = party.character(scholar).stats
        scholars, foes = [each.named for each in party], [foe.named for foe in party.foes]
        return tray(
            seat,
            "sheets/ink/deal/deal_harm.html",
            scholar=stats,
            amounts=range(1, 11),
            sources=dict.fromkeys(each.name for each in (*stats.tally, *foes)),
            others=[each for each in (*scholars, *foes) if each.key != scholar],
        )
    data = form_data(DealForm, request.POST)
    amount, source, eldritch, also = (data[key] for key in ("amount", "source", "eldritch", "also"))
    if amount < 0:
        actions.clear_stress(seat, scholar, -amount, source, also=also)
    elif stain := data["stain"]:
        actions.deal_stain(seat, scholar, stain, amount, source, eldritch=eldritch, also=also)
    else:
        actions.deal_stress(seat, scholar, amount, source, eldritch=eldritch, also=also)
    return CLOSE_TRAY
