"""The Dean’s trays for passing time and awarding XP."""

from django import forms
from django.http import HttpRequest

from rules.models import Seat
from rules.web.forms import AwardForm, ListField, uid_field
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.party import Party
from sheets.ink.timekeeping import actions


class HoursForm(forms.Form):
    hours = forms.IntegerField(min_value=1, max_value=1000)
    scholars = ListField(uid_field())


@tap("GET", "POST")
def award_xp(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        party = [each.stats for each in Party(seat.table)]
        return tray(seat, "sheets/ink/timekeeping/award_xp.html", party=party)
    data = form_data(AwardForm, request.POST)
    actions.award_xp(seat, data["xp"], data["scholars"])
    return CLOSE_TRAY


@tap("GET", "POST")
def pass_time(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(
            seat,
            "sheets/ink/timekeeping/pass_time.html",
            party=[each.stats for each in Party(seat.table)],
            day=seat.table.day,
            hours=seat.table.hours,
            spans=(1, 2, 3, 4, 5, 6, 8, 10, 12, 24),
        )
    data = form_data(HoursForm, request.POST)
    actions.pass_hours(seat, data["hours"], data["scholars"])
    return CLOSE_TRAY


@tap("POST")
def new_day(request: HttpRequest, seat: Seat) -> Reply:
    actions.new_day(seat)
    return CLOSE_TRAY
