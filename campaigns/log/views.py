"""Views for opening, undoing and searching the log's cards, and for free dice."""

from django.http import HttpRequest

from campaigns.games.interface import game_of
from campaigns.live.snapshot import TableSnapshot
from campaigns.log import actions
from campaigns.log.card_tray import card_tray
from campaigns.log.forms import FreeDiceForm, LogFilterForm, UndoForm
from rules.log import search_index
from rules.log.history import PAGE_SIZE, card_views
from rules.log.recording import server_dice
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data, visible_card
from rules.web.trays import CLOSE_TRAY, panel, tray

QUICK_DICE = (4, 6, 8, 10, 12, 20, 100)
SHARED_CARD_KINDS = {
    "dice": "Free dice",
    "remark": "Posts",
    "scene": "Scenes",
    "clock": "Clocks",
    "note": "Bookkeeping",
}


@for_players
@tap("GET")
def show_card(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return visible_card(seat, card)


@tap("GET")
def peek_card(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return card_tray(TableSnapshot(seat.table_id), seat, visible_card(seat, card), peek=True)


@tap("GET", "POST")
def reveal_card(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "POST":
        return actions.reveal_roll(seat, card)
    return tray(seat, "campaigns/log/reveal.html", card=visible_card(seat, card).uid)


@for_players
@tap("POST")
def undo(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return actions.undo_entry(seat, card, form_data(UndoForm, request.POST)["revision"])


@for_players
@tap("GET", "POST")
def roll_free_dice(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        secret = seat.is_dean and "secret" in request.GET
        return tray(seat, "campaigns/log/free_dice.html", quick_dice=QUICK_DICE, secret=secret)
    data = form_data(FreeDiceForm, request.POST)
    expression = data["die"] or data["expression"]
    rolled = actions.roll_dice(
        seat, expression, server_dice(), purpose=data["purpose"], secret=data["secret"]
    )
    return CLOSE_TRAY if rolled.sealed else rolled


@for_players
@tap("GET")
def search_log(request: HttpRequest, seat: Seat) -> Reply:
    chosen = form_data(LogFilterForm, request.GET)
    lookups = {"scholar": "involves__contains", "before": "position__lt"}
    wanted = {
        lookups.get(name, name): value
        for name, value in chosen.items()
        if name != "q" and value is not None and value is not False and value != ""
    }
    found = search_index.search_log(seat.table, chosen["q"]).filter(**wanted)
    cards = search_index.load_cards(found, PAGE_SIZE + 1)
    shown, game = cards[:PAGE_SIZE], game_of(seat.table)
    return panel(
        seat,
        "campaigns/log/search.html",
        chosen=chosen,
        cards=list(zip((card.session for card in shown), card_views(seat, shown), strict=True)),
        before=shown[-1].position if len(cards) > PAGE_SIZE else None,
        sessions=range(seat.table.session, -1, -1),
        scholars=[each.named for each in game.characters([seat.table_id])],
        kinds=game.card_kinds | SHARED_CARD_KINDS,
        results=game.results,
    )
