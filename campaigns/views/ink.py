"""Views for taking and using Pigmentations."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.models import Seat
from rules.packs import pack_of
from sheets.actions import ink
from sheets.forms import KeyForm
from sheets.party import Party
from sheets.tree import tree_of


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
