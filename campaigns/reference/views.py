"""The help, the whole of the rules, and one word or rule."""

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.chronicle.views import page_panel
from campaigns.context_processors import own_game
from campaigns.reference import explanations, own_rules, rulebook
from rules.models import UID_LENGTH, Seat, Table
from rules.terms import TERMS
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, panel, tray


class QueryForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)


class HelpPageForm(QueryForm):
    game = forms.ChoiceField(choices=[(key, key) for key in TERMS], required=False)


class RuleForm(forms.Form):
    id = forms.CharField(required=False)
    word = forms.CharField(required=False)
    card = forms.RegexField(rf"\A[a-z0-9]{{{UID_LENGTH}}}\Z", required=False)


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    """Open to anyone, so it shows the default house rules and nothing of any campaign."""
    form = HelpPageForm(request.GET)
    if not form.is_valid():
        raise BadRequest("There is no such game, or the search is too long.")
    terms = own_game(request)
    context = explanations.help_context(form.cleaned_data["q"], Table(game=terms.key))
    context |= {"terms": terms, "games": TERMS.values(), "opens": False, "is_public": True}
    return render(request, "campaigns/reference/help_page.html", context)


@for_players
@tap("GET")
def help_tray(request: HttpRequest, seat: Seat) -> Reply:
    query = form_data(QueryForm, request.GET)["q"]
    context = explanations.help_context(query, seat.table)
    if "count" in context and (ours := own_rules.own_rules(seat, query)):
        context |= {"ours": ours, "count": context["count"] + 1}
    return tray(seat, "campaigns/reference/help.html", **context)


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
    found = explanations.explain(asked["id"], asked["word"], seat.table)
    back = asked["card"] if "In-Tray" in request.headers else ""
    return tray(seat, "campaigns/reference/rule.html", explanation=found, asked=asked, back=back)
