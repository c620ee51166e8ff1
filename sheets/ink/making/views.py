"""Views for creating or claiming a Scholar, and spending XP."""

import random

from django.conf import settings
from django.http import HttpRequest

from rules.models import Seat
from rules.web.forms import NameForm, text_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, notice_of, tap
from rules.web.requests import form_data, read_field
from rules.web.trays import CLOSE_TRAY, go_to, tray
from sheets.ink.making import actions
from sheets.ink.making.forms import MakingChoiceForm, MakingStepForm, SpendXpForm
from sheets.ink.making.steps import step_context
from sheets.ink.party import Party
from sheets.ink.roster import actions as roster
from sheets.ink.sheet.display import ready_to_claim


@for_players
@tap("GET", "POST")
def new_scholar(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        ready = ready_to_claim(Party(seat.table))
        return tray(seat, "sheets/ink/making/new_scholar.html", ready=() if seat.is_dean else ready)
    if "surprise" in request.POST:
        name = read_field(request.POST, "name", text_field(required=False))
        scholar = actions.make_random_scholar(seat, _new_random(), name, own=not seat.is_dean)
    else:
        name = form_data(NameForm, request.POST)["name"]
        scholar = roster.make_scholar(seat, name, own=not seat.is_dean)
    return CLOSE_TRAY if seat.is_dean else go_to(seat, "campaigns:play", scholar.uid, "making")


@for_players
@tap("POST")
def claim_scholar(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    roster.claim_scholar(seat, scholar)
    return go_to(seat, "campaigns:play", scholar, "scholar")


@for_players
@tap("GET", "POST")
def creation_step(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        return _step_tray(request, seat, scholar)
    data = form_data(MakingChoiceForm, request.POST)
    if data["choice"] == "custom_skill" and not data["key"]:
        actions.invent_skill(seat, scholar, data["name"])
        return None
    lost = actions.choose(seat, scholar, data["choice"], data["key"])
    # These choices can remove picks made on another step, so say what was lost.
    is_out_of_sight = data["choice"] in ("class", "class_skill", "refund")
    return notice_of(lost) if lost and is_out_of_sight else None


@for_players
@tap("POST")
def spend_xp(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    actions.spend_xp(seat, scholar, **form_data(SpendXpForm, request.POST))
    return _step_tray(request, seat, scholar)


@for_players
@tap("POST")
def randomize_scholar(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    actions.fill_at_random(seat, scholar, _new_random())
    return _step_tray(request, seat, scholar)


@for_players
@tap("POST")
def finish_creation(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    actions.set_draft(seat, scholar, draft="reopen" in request.POST)
    return CLOSE_TRAY


def _step_tray(request: HttpRequest, seat: Seat, scholar_uid: str) -> str:
    party = Party(seat.table)
    scholar = party.played_by(seat, scholar_uid)
    step = step_context(seat, party, scholar, **form_data(MakingStepForm, request.GET))
    return tray(seat, f"sheets/ink/making/{step['step'].lower()}.html", **step)


def _new_random() -> random.Random:
    return random.Random(settings.SURPRISE_SEED)
