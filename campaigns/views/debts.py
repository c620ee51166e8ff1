"""Views for recording, calling in and clearing Debts."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.models import Seat
from sheets.actions import debts
from sheets.forms import DebtForm, WordsForm
from sheets.making_steps import others_than
from sheets.party import Party


@for_players
@tap("GET", "POST")
def new_debt(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        party = Party(seat.table)
        found = party.played_by(seat, scholar)
        return tray(
            seat, "sheets/trays/debt.html", scholar=found.standing, others=others_than(found, party)
        )
    data = read(DebtForm, request.POST).cleaned_data
    other = data["name"] or data["other"]
    debts.record_debt(seat, scholar, other, data["cause"], owes=data["owes"])
    return None if "stay" in request.POST else CLOSE_TRAY


@for_players
@tap("GET", "POST")
def call_in(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        debts.call_in_debt(seat, uid, read(WordsForm, request.POST).cleaned_data["words"])
        return CLOSE_TRAY
    debt = debts.collectable(seat, uid)
    return tray(
        seat,
        "sheets/trays/call_in.html",
        uid=uid,
        title=debt.title,
        cause=debt.cause,
        call=debt.get_call_display(),
    )


@for_players
@tap("POST")
def clear_debt(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    debts.clear_debt(seat, uid)
    return None if "stay" in request.POST else CLOSE_TRAY
