"""Views for the Dean's tools: passing time, XP, hard moves, Tokens and prices."""

from django.http import HttpRequest

from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.models import Seat
from sheets.actions import belongings, clocks, tokens
from sheets.forms import AwardForm, HoursForm, PriceForm, TokenForm
from sheets.party import Party, price_list


@tap("GET", "POST")
def award_xp(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        party = [each.standing for each in Party(seat.table)]
        return tray(seat, "campaigns/trays/award.html", party=party)
    data = read(AwardForm, request.POST).cleaned_data
    clocks.award_xp(seat, data["xp"], data["scholars"])
    return CLOSE_TRAY


@tap("GET", "POST")
def pass_time(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(
            seat,
            "campaigns/trays/time.html",
            party=[each.standing for each in Party(seat.table)],
            day=seat.table.day,
            hours=seat.table.hours,
            spans=(1, 2, 3, 4, 5, 6, 8, 10, 12, 24),
        )
    data = read(HoursForm, request.POST).cleaned_data
    clocks.pass_hours(seat, data["hours"], data["scholars"])
    return CLOSE_TRAY


@tap("POST")
def new_day(request: HttpRequest, seat: Seat) -> Reply:
    clocks.new_day(seat)
    return CLOSE_TRAY


@tap("GET", "POST")
def hard_move(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        takers = [each.named for each in Party(seat.table) if not each.token]
        return tray(seat, "campaigns/trays/hard_move.html", takers=takers)
    data = read(TokenForm, request.POST).cleaned_data
    tokens.hard_move(seat, data["taker"], data["words"])
    return CLOSE_TRAY


@tap("POST")
def deal_tokens(request: HttpRequest, seat: Seat) -> Reply:
    tokens.deal_afresh(seat)
    return CLOSE_TRAY


@tap("GET", "POST")
def prices(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(seat, "campaigns/trays/prices.html", prices=price_list(seat.table))
    belongings.set_price(seat, read(PriceForm, request.POST).wanted())
    return None


@tap("POST")
def strike_price(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    belongings.strike_price(seat, uid)
    return None
