"""Views for a Scholar's Load, items and money, and for the Dean's price list."""

from django.http import HttpRequest

from rules.engine.ink.rolls.spec import Load
from rules.models import Seat
from rules.packs.ink.loading import pack_of
from rules.web.forms import choice_field, text_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data, read_field, read_form
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.belongings import actions, forms
from sheets.ink.belongings.prices import price_list
from sheets.ink.fights.forms import DamageDiceField
from sheets.ink.party import Party, playable_trait
from sheets.models import Item


@for_players
@tap("POST")
def set_load(request: HttpRequest, seat: Seat, scholar: str) -> None:
    actions.set_load(seat, scholar, read_field(request.POST, "load", choice_field(Load)))


@for_players
@tap("GET", "POST")
def edit_item(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        family = read_field(request.POST, "family", text_field(required=False))
        actions.set_weapon_family(seat, uid, family)
        return CLOSE_TRAY
    item = playable_trait(seat, Item, uid, "item")
    families = pack_of(seat.table).weapon_families
    return tray(
        seat,
        "sheets/ink/belongings/item.html",
        uid=uid,
        name=item.name,
        family=item.family,
        families=families,
        on_offer=any(each.name == item.family for each in families),
        damage_dice=item.damage_dice,
    )


@for_players
@tap("POST")
def set_item_magic(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    dice = read_field(request.POST, "damage_dice", DamageDiceField())
    actions.set_magic(seat, uid, dice or ())
    return CLOSE_TRAY


@for_players
@tap("GET", "POST")
def buy_item(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "POST":
        form = read_form(forms.PriceForm, request.POST)
        has_typed_price = form.cleaned_data["price"] is not None
        actions.buy_item(seat, scholar, form.wanted(), typed=has_typed_price)
        return CLOSE_TRAY
    stats, prices = Party(seat.table).played_by(seat, scholar).stats, price_list(seat.table)
    return tray(seat, "sheets/ink/belongings/purse.html", scholar=stats, prices=prices)


@for_players
@tap("POST")
def adjust_money(request: HttpRequest, seat: Seat, scholar: str) -> None:
    data = form_data(forms.EarnForm, request.POST)
    amount = -data["amount"] if data["spend"] else data["amount"]
    actions.add_roaches(seat, scholar, amount, data["reason"])


@tap("GET", "POST")
def edit_prices(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(seat, "sheets/ink/belongings/prices.html", prices=price_list(seat.table))
    actions.set_price(seat, read_form(forms.PriceForm, request.POST).wanted())
    return None


@tap("POST")
def remove_price(request: HttpRequest, seat: Seat, uid: str) -> None:
    actions.remove_price(seat, uid)
