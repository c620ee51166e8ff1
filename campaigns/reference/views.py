"""Searching the rules, and showing one."""

from django import forms
from django.http import HttpRequest

from campaigns.chronicle.views import page_panel
from campaigns.reference import own_rules, rulebook
from rules.models import UID_LENGTH, Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, panel, tray


class QueryForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)


class RuleForm(forms.Form):
    id = forms.CharField(required=False)
    card = forms.RegexField(rf"\A[a-z0-9]{{{UID_LENGTH}}}\Z", required=False)


@for_players
@tap("GET")
def search_rules(request: HttpRequest, seat: Seat) -> Reply:
    query = form_data(QueryForm, request.GET)["q"]
    sections = rulebook.search(query, seat.table)
    count = sum(len(found) for _, found in sections)
    template = "campaigns/reference/rules.html"
    ours = own_rules.own_rules(seat, query)
    return panel(
        seat, template, query=query, sections=sections, count=count + bool(ours), ours=ours
    )


@tap("POST")
def write_own_rules(request: HttpRequest, seat: Seat) -> Reply:
    return CLOSE_TRAY + page_panel(seat, own_rules.get_or_create_page(seat).uid, edit=True)


@for_players
@tap("GET")
def show_rule(request: HttpRequest, seat: Seat) -> Reply:
    asked = form_data(RuleForm, request.GET)
    found = rulebook.find_rule(asked["id"], seat.table)
    back = asked["card"] if "In-Tray" in request.headers else ""
    return tray(seat, "campaigns/reference/rule.html", rule=found, back=back)
