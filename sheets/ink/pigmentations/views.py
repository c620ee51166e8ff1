"""Views for taking and using Pigmentations."""

from django.http import HttpRequest

from rules.models import Seat
from rules.packs.ink.loading import pack_of
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.forms import KeyForm
from sheets.ink.party import Party
from sheets.ink.pigmentations import actions
from sheets.ink.pigmentations.tree import tree_of


@for_players
@tap("GET", "POST")
def take_pigmentation(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "POST":
        actions.take_pigmentation(seat, scholar, **form_data(KeyForm, request.POST))
        return CLOSE_TRAY
    found, pack = Party(seat.table).played_by(seat, scholar), pack_of(seat.table)
    node = tree_of(found, pack, seat.table).node(form_data(KeyForm, request.GET)["key"])
    template = "sheets/ink/pigmentations/pigmentation.html"
    return tray(seat, template, scholar=found.stats, node=node, pack=pack.label)


@for_players
@tap("POST")
def use_pigmentation(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    actions.use_pigmentation(seat, uid)
    return CLOSE_TRAY
