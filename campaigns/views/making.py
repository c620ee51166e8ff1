"""Making a Scholar, spending XP, and the Pigmentation tree."""

import random

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.forms import NameForm
from rules.models import Seat
from rules.packs import pack_of
from sheets.actions import ink, making, scholars
from sheets.forms import BuyForm, ChoiceForm, KeyForm, StepForm
from sheets.making import step_for
from sheets.party import Party
from sheets.tree import tree_of


@for_players
@tap("GET", "POST")
def new_scholar(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        ready = tuple(each.named for each in Party(seat.table) if each.claimable)
        return tray(seat, "sheets/trays/new_scholar.html", ready=() if seat.is_dean else ready)
    if "surprise" in request.POST:
        scholar = making.surprise_scholar(seat, random.Random(), own=not seat.is_dean)
        return CLOSE_TRAY if seat.is_dean else _go_to(seat, scholar.uid, "scholar")
    name = read(NameForm, request.POST).cleaned_data["name"]
    scholar = scholars.make_scholar(seat, name, own=not seat.is_dean)
    return CLOSE_TRAY if seat.is_dean else _go_to(seat, scholar.uid, "making")


@for_players
@tap("POST")
def claim(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    scholars.claim_scholar(seat, scholar)
    return _go_to(seat, scholar, "scholar")


@for_players
@tap("GET", "POST")
def make(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        return _step(request, seat, scholar)
    data = read(ChoiceForm, request.POST).cleaned_data
    if data["choice"] == "custom_skill" and not data["key"]:
        making.invent_skill(seat, scholar, data["name"])
    else:
        making.choose(seat, scholar, data["choice"], data["key"])
    return None


@for_players
@tap("POST")
def spend_xp(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    making.spend_xp(seat, scholar, **read(BuyForm, request.POST).cleaned_data)
    return _step(request, seat, scholar)


@for_players
@tap("POST")
def surprise(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    making.surprise(seat, scholar, random.Random())
    return _step(request, seat, scholar)


@for_players
@tap("POST")
def finish(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    making.set_draft(seat, scholar, draft="reopen" in request.POST)
    return CLOSE_TRAY


@for_players
@tap("GET", "POST")
def pigmentation(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "POST":
        ink.take_pigmentation(seat, scholar, **read(KeyForm, request.POST).cleaned_data)
        return CLOSE_TRAY
    found, pack = Party(seat.table).played_by(seat, scholar), pack_of(seat.table)
    node = tree_of(found, pack, seat.table).node(read(KeyForm, request.GET).cleaned_data["key"])
    return tray(
        seat, "sheets/trays/pigmentation.html", scholar=found.standing, node=node, pack=pack.label
    )


@for_players
@tap("POST")
def use(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    ink.use_pigmentation(seat, uid)
    return CLOSE_TRAY


def _step(request: HttpRequest, seat: Seat, scholar_uid: str) -> str:
    party = Party(seat.table)
    step = step_for(
        seat, party, party.played_by(seat, scholar_uid), **read(StepForm, request.GET).cleaned_data
    )
    return tray(seat, f"sheets/making/{step['step'].lower()}.html", **step)


def _go_to(seat: Seat, scholar_uid: str, part: str) -> str:
    sheet = reverse("campaigns:play", args=[seat.table.uid, scholar_uid])
    return format_html('<hx-leave data-to="{}#{}"></hx-leave>', sheet, part)
