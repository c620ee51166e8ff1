"""The Dean’s tray of house rules."""

from dataclasses import asdict

from django import forms
from django.http import HttpRequest

from rules.engine.ink.house_rules import HOUSE_RULES
from rules.models import Seat
from rules.web.forms import text_field
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import tray
from sheets.ink.house_rules import actions
from sheets.ink.table import switches_at


class SwitchForm(forms.Form):
    switch = text_field()
    answer = text_field()


@tap("GET", "POST")
def edit_house_rules(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        actions.set_switch(seat, **form_data(SwitchForm, request.POST))
        return None
    switches = asdict(switches_at(seat.table))
    rules = [(key, rule, switches[key]) for key, rule in HOUSE_RULES.items()]
    campaign = seat.table.campaign.name
    return tray(seat, "sheets/ink/house_rules/house_rules.html", rules=rules, campaign=campaign)
