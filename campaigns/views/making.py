"""Views for creating or claiming a Scholar, and spending XP."""

import random

from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html

from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, go_to, tray
from rules.forms import NameForm
from rules.models import Seat
from sheets.actions import making, scholars
from sheets.forms import BuyForm, ChoiceForm, MaybeNameForm, StepForm
from sheets.making_steps import step_for
from sheets.party import Party
from sheets.sheet import ready_to_claim


@for_players
@tap("GET", "POST")
def new_scholar(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        ready = ready_to_claim(Party(seat.table))
        return tray(seat, "sheets/trays/new_scholar.html", ready=() if seat.is_dean else ready)
    if "surprise" in request.POST:
        name = read(MaybeNameForm, request.POST).cleaned_data["name"]
        scholar = making.surprise_scholar(seat, _new_random(), name, own=not seat.is_dean)
    else:
        name = read(NameForm, request.POST).cleaned_data["name"]
        scholar = scholars.make_scholar(seat, name, own=not seat.is_dean)
    return CLOSE_TRAY if seat.is_dean else go_to(seat, scholar.uid, "making")


@for_players
@tap("POST")
def claim(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    scholars.claim_scholar(seat, scholar)
    return go_to(seat, scholar, "scholar")


@for_players
@tap("GET", "POST")
def make(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        return _step_tray(request, seat, scholar)
    data = read(ChoiceForm, request.POST).cleaned_data
    if data["choice"] == "custom_skill" and not data["key"]:
        making.invent_skill(seat, scholar, data["name"])
        return None
    lost = making.choose(seat, scholar, data["choice"], data["key"])
    # These choices can remove picks made on another step, so say what was lost.
    is_out_of_sight = data["choice"] in ("class", "class_skill", "refund")
    return format_html("<hx-notice>{}</hx-notice>", lost) if lost and is_out_of_sight else None


@for_players
@tap("POST")
def spend_xp(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    making.spend_xp(seat, scholar, **read(BuyForm, request.POST).cleaned_data)
    return _step_tray(request, seat, scholar)


@for_players
@tap("POST")
def surprise(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    making.surprise(seat, scholar, _new_random())
    return _step_tray(request, seat, scholar)


@for_players
@tap("POST")
def finish(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    making.set_draft(seat, scholar, draft="reopen" in request.POST)
    return CLOSE_TRAY


def _step_tray(request: HttpRequest, seat: Seat, scholar_uid: str) -> str:
    party = Party(seat.table)
    scholar = party.played_by(seat, scholar_uid)
    step = step_for(seat, party, scholar, **read(StepForm, request.GET).cleaned_data)
    return tray(seat, f"sheets/making/{step['step'].lower()}.html", **step)


def _new_random() -> random.Random:
    return random.Random(settings.SURPRISE_SEED)
