"""Views for asking for a sacrifice, and for the Dean's answers to Misspells and requests."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from rules.models import Seat
from sheets.actions import asking, spells
from sheets.forms import TrayForm


@for_players
@tap("POST")
def ask_sacrifice(request: HttpRequest, seat: Seat, scholar: str, other: str) -> Reply:
    stress = read(TrayForm, request.POST).choices().sacrifice
    asking.ask_for_sacrifice(seat, scholar, other, stress)
    return None


@tap("POST")
def deal_misspell(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return spells.deal_misspell(seat, card, waive="waive" in request.POST)


@tap("POST")
def answer_request(request: HttpRequest, seat: Seat, card: str) -> Reply:
    asking.answer_request(seat, card, put_off="put_off" in request.POST)
    return None
