"""Views for a fight's turns, a Foe's rolls, and responses to an Attack."""

from django.http import HttpRequest

from rules.log.recording import server_dice
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import dice_for, form_data
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.fights import attacks, encounters, turns
from sheets.ink.fights.display import surprise_reminders
from sheets.ink.fights.foe_views import get_foe
from sheets.ink.fights.forms import FoeAttackForm, TakeOutForm, TurnForm
from sheets.ink.party import Party
from sheets.ink.table import allows_real_dice


@for_players
@tap("POST")
def begin_or_end_turn(request: HttpRequest, seat: Seat, who: str) -> None:
    data = form_data(TurnForm, request.POST)
    if data["done"]:
        turns.end_turn(seat, who, data["seen"])
    else:
        turns.begin_turn(seat, who)


@tap("GET", "POST")
def set_surprise(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        reminders = surprise_reminders(Party(seat.table))
        return tray(seat, "sheets/ink/fights/surprise.html", reminders=reminders)
    turns.set_surprise(seat, surprised="not" not in request.POST)
    return CLOSE_TRAY


@tap("POST")
def end_encounter(request: HttpRequest, seat: Seat) -> None:
    encounters.end_encounter(seat)


@tap("GET", "POST")
def foe_attacks(request: HttpRequest, seat: Seat, foe: str) -> Reply:
    if request.method == "POST":
        data = form_data(FoeAttackForm, request.POST)
        penalties = (data["penalty"],) if data["penalty"] else ()
        return attacks.foe_attacks(seat, foe, data["target"], dice_for(request), penalties)
    party = Party(seat.table)
    return tray(
        seat,
        "sheets/ink/fights/foe_attacks.html",
        foe=get_foe(seat, foe).stats,
        party=party.all_stats.values(),
        others=[each.named for each in party.foes if each.uid != foe],
        real_dice=allows_real_dice(seat.table),
    )


@tap("POST")
def foe_defends(request: HttpRequest, seat: Seat, card: str, foe: str) -> Reply:
    return attacks.foe_defends(seat, card, foe, server_dice())


@for_players
@tap("POST")
def take_hit(request: HttpRequest, seat: Seat, card: str, who: str) -> Reply:
    return attacks.take_hit(seat, card, who, server_dice())


@tap("POST")
def waive_resist(request: HttpRequest, seat: Seat, card: str, who: str) -> Reply:
    return attacks.waive_resist(seat, card, who)


@tap("POST")
def say_fate(request: HttpRequest, seat: Seat, card: str, who: str) -> Reply:
    return attacks.say_fate(seat, card, who, form_data(TakeOutForm, request.POST)["how"])
