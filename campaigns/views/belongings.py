"""Views for a Scholar's Load, items and money."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.views.reading import own_trait, read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.forms import NameForm
from rules.models import Seat
from rules.packs import pack_of
from sheets.actions import belongings, editing
from sheets.fight_forms import MagicForm
from sheets.forms import EarnForm, FamilyForm, LoadForm, PriceForm
from sheets.models import Item
from sheets.party import Party, price_list


@for_players
@tap("POST")
def load(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    belongings.set_load(seat, scholar, read(LoadForm, request.POST).cleaned_data["load"])
    return None


@for_players
@tap("POST")
def add_item(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    editing.add_item(seat, scholar, read(NameForm, request.POST).cleaned_data["name"])
    return None


@for_players
@tap("GET", "POST")
def item(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        family = read(FamilyForm, request.POST).cleaned_data["family"]
        belongings.set_weapon_family(seat, uid, family)
        return CLOSE_TRAY
    found = own_trait(seat, Item, uid, "item")
    families = pack_of(seat.table).weapon_families
    return tray(
        seat,
        "sheets/trays/item.html",
        uid=uid,
        name=found.name,
        family=found.family,
        families=families,
        on_offer=any(each.name == found.family for each in families),
        damage_dice=found.damage_dice,
    )


@for_players
@tap("POST")
def magic(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    belongings.set_magic(seat, uid, read(MagicForm, request.POST).cleaned_data["damage_dice"] or ())
    return CLOSE_TRAY


@for_players
@tap("GET", "POST")
def purse(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "POST":
        form = read(PriceForm, request.POST)
        has_typed_price = form.cleaned_data["price"] is not None
        belongings.buy_item(seat, scholar, form.wanted(), typed=has_typed_price)
        return CLOSE_TRAY
    standing = Party(seat.table).played_by(seat, scholar).standing
    return tray(seat, "sheets/trays/purse.html", scholar=standing, prices=price_list(seat.table))


@for_players
@tap("POST")
def earn(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    data = read(EarnForm, request.POST).cleaned_data
    amount = -data["amount"] if data["spend"] else data["amount"]
    belongings.earn(seat, scholar, amount, data["reason"])
    return None
