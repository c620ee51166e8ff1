"""Views for a fight's turns, a Foe's rolls, and responses to an Attack."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.views.foes import found_foe
from campaigns.views.reading import dice_for, read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.models import Seat
from rules.recording import server_dice
from sheets.actions import attacking, encounters, turns
from sheets.fight import surprise_reminders
from sheets.fight_forms import FoeAttackForm, OutForm, TurnForm
from sheets.party import Party


@for_players
@tap("POST")
def turn(request: HttpRequest, seat: Seat, who: str) -> Reply:
    data = read(TurnForm, request.POST).cleaned_data
    if data["done"]:
        turns.end_turn(seat, who, data["seen"])
    else:
        turns.begin_turn(seat, who)
    return None


@tap("GET", "POST")
def ambush(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        reminders = surprise_reminders(Party(seat.table))
        return tray(seat, "sheets/fight/surprise.html", reminders=reminders)
    turns.set_surprise(seat, surprised="not" not in request.POST)
    return CLOSE_TRAY


@tap("POST")
def end_encounter(request: HttpRequest, seat: Seat) -> Reply:
    encounters.end(seat)
    return None


@tap("GET", "POST")
def foe_attacks(request: HttpRequest, seat: Seat, foe: str) -> Reply:
    if request.method == "POST":
        data = read(FoeAttackForm, request.POST).cleaned_data
        penalties = (data["penalty"],) if data["penalty"] else ()
        return attacking.foe_attacks(seat, foe, data["target"], dice_for(request), penalties)
    party = Party(seat.table)
    return tray(
        seat,
        "sheets/fight/foe_attacks.html",
        foe=found_foe(seat, foe).standing,
        party=party.standings.values(),
        others=[each.named for each in party.foes if each.uid != foe],
        real_dice=seat.table.switches.real_dice == "allowed",
    )


@tap("POST")
def foe_defends(request: HttpRequest, seat: Seat, card: str, foe: str) -> Reply:
    return attacking.foe_defends(seat, card, foe, server_dice())


@for_players
@tap("POST")
def take_hit(request: HttpRequest, seat: Seat, card: str, who: str) -> Reply:
    return attacking.take_hit(seat, card, who, server_dice())


@tap("POST")
def waive_resist(request: HttpRequest, seat: Seat, card: str, who: str) -> Reply:
    return attacking.waive_resist(seat, card, who)


@tap("POST")
def say_fate(request: HttpRequest, seat: Seat, card: str, who: str) -> Reply:
    return attacking.say_fate(seat, card, who, read(OutForm, request.POST).cleaned_data["how"])
