"""Views for asking for a test, Advantage or a sacrifice, and answering."""

from typing import Any

from django.http import HttpRequest

from rules.engine.ink.rolls.spec import Tag
from rules.models import Seat, Table
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import read_form
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.party import Party
from sheets.ink.requests import actions
from sheets.ink.requests.forms import AskForm
from sheets.ink.rolling.forms import TrayForm
from sheets.models import Skill


@for_players
@tap("POST")
def ask_sacrifice(request: HttpRequest, seat: Seat, scholar: str, other: str) -> None:
    stress = read_form(TrayForm, request.POST).choices().sacrifice
    actions.ask_for_sacrifice(seat, scholar, other, stress)


@tap("POST")
def answer_request(request: HttpRequest, seat: Seat, card: str) -> None:
    actions.answer_as_dean(seat, card, put_off="put_off" in request.POST)


@tap("GET", "POST")
def ask_for_test(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        form = read_form(AskForm, request.POST)
        scholars, flaws = form.cleaned_data["scholars"], form.cleaned_data["flaws"]
        actions.ask_for_test(seat, scholars, **form.terms(), flaw_uids=flaws)
        return CLOSE_TRAY
    party = Party(seat.table)
    flaws = [(flaw.uid, flaw.name, each.name) for each in party for flaw in each.flaws]
    context = {"party": [each.named for each in party], "flaws": flaws}
    return tray(seat, "sheets/ink/requests/ask.html", **context, **ask_choices(seat.table))


def ask_choices(table: Table) -> dict[str, Any]:
    skills = Skill.objects.filter(table=table, removed=False, scholar__removed=False)
    names = sorted(set(skills.values_list("name", flat=True)))
    return {"skills": names, "tags": dict.fromkeys(Tag, False)}


@for_players
@tap("POST")
def ask_advantage(request: HttpRequest, seat: Seat, scholar: str, other: str) -> None:
    actions.ask_for_advantage(seat, scholar, other)


@for_players
@tap("POST")
def give_advantage(request: HttpRequest, seat: Seat, scholar: str, other: str) -> Reply:
    actions.give_advantage(seat, scholar, other)
    return CLOSE_TRAY


@for_players
@tap("POST")
def grant_request(request: HttpRequest, seat: Seat, card: str, scholar: str) -> Reply:
    return actions.grant_request(seat, card, scholar)


@for_players
@tap("POST")
def decline_request(request: HttpRequest, seat: Seat, card: str, scholar: str) -> Reply:
    return actions.decline(seat, card, scholar)


@tap("POST")
def close_ask(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return actions.close_ask(seat, card)
