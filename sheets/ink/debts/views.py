"""Views for recording, calling in and clearing Debts."""

from django import forms
from django.http import HttpRequest

from rules.models import Seat
from rules.web.forms import text_field, uid_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data, read_field
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.debts import actions
from sheets.ink.making.steps import debt_candidates
from sheets.ink.party import Party


class DebtForm(forms.Form):
    owes = forms.BooleanField(required=False)
    other = uid_field()
    name = text_field(required=False)
    cause = text_field(200, required=False)


@for_players
@tap("GET", "POST")
def new_debt(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        party = Party(seat.table)
        found = party.played_by(seat, scholar)
        others = debt_candidates(found, party)
        return tray(seat, "sheets/ink/debts/debt.html", scholar=found.stats, others=others)
    data = form_data(DebtForm, request.POST)
    other = data["name"] or data["other"]
    actions.record_debt(seat, scholar, other, data["cause"], owes=data["owes"])
    return None if "stay" in request.POST else CLOSE_TRAY


@for_players
@tap("GET", "POST")
def call_in_debt(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        favour = read_field(request.POST, "words", text_field(200, required=False))
        actions.call_in_debt(seat, uid, favour)
        return CLOSE_TRAY
    debt = actions.collectable_debt(seat, uid)
    template, call = "sheets/ink/debts/call_in.html", debt.get_call_display()
    return tray(seat, template, uid=uid, title=debt.title, cause=debt.cause, call=call)


@for_players
@tap("POST")
def clear_debt(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    actions.clear_debt(seat, uid)
    return None if "stay" in request.POST else CLOSE_TRAY
