"""Views for the log: opening, revealing and undoing cards, remarks, free dice and the X-card."""

from django.http import HttpRequest

from campaigns.actions.seating import members
from campaigns.actions.undoing import undo_entry
from campaigns.gate import for_players
from campaigns.live.scene import Scene
from campaigns.views.reading import read, visible_card
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, card_tray, tray
from rules.actions import table, talk
from rules.forms import FreeDiceForm, RemarkForm, UndoForm
from rules.models import Seat
from rules.recording import server_dice
from sheets.actions import log

QUICK_DICE = (4, 6, 8, 10, 12, 20, 100)


@for_players
@tap("GET")
def card(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return card_tray(Scene(seat.table_id), seat, visible_card(seat, card))


@tap("GET")
def peek(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return card_tray(Scene(seat.table_id), seat, visible_card(seat, card), peek=True)


@tap("GET", "POST")
def reveal(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "POST":
        return log.reveal(seat, card)
    return tray(seat, "campaigns/trays/reveal.html", card=visible_card(seat, card).uid)


@for_players
@tap("POST")
def undo(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return undo_entry(seat, card, read(UndoForm, request.POST).cleaned_data["revision"])


@for_players
@tap("POST")
def say(request: HttpRequest, seat: Seat) -> Reply:
    data = read(RemarkForm, request.POST).cleaned_data
    if data["whisper"]:
        talk.whisper(seat, data["text"])
    else:
        talk.say(seat, data["text"])
    return None


@for_players
@tap("POST")
def hear(request: HttpRequest, seat: Seat, card: str) -> Reply:
    whisper = visible_card(seat, card)
    talk.hear(seat, card)
    return card_tray(Scene(seat.table_id), seat, whisper, peek=seat.is_dean)


@tap("GET", "POST")
def whisper(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        data = read(RemarkForm, request.POST).cleaned_data
        talk.whisper(seat, data["text"], data["to"])
        return CLOSE_TRAY
    players = members(seat.table).filter(role=Seat.Role.PLAYER)
    return tray(seat, "campaigns/trays/whisper.html", players=players.values("uid", "name"))


@for_players
@tap("GET", "POST")
def free_dice(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        secret = seat.is_dean and "secret" in request.GET
        return tray(seat, "rules/free_dice.html", quick_dice=QUICK_DICE, secret=secret)
    data = read(FreeDiceForm, request.POST).cleaned_data
    expression = data["die"] or data["expression"]
    rolled = talk.roll_dice(
        seat, expression, server_dice(), purpose=data["purpose"], secret=data["secret"]
    )
    return CLOSE_TRAY if rolled.sealed else rolled


@for_players
@tap("POST")
def x_card(request: HttpRequest, seat: Seat) -> Reply:
    table.raise_x_card(seat)
    return None


@tap("POST")
def lift_x_card(request: HttpRequest, seat: Seat) -> Reply:
    table.lift_x_card(seat)
    return None
