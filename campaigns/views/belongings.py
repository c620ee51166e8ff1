"""Tokens, Debts and equipment, from a Scholar's side."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.engine.refusal import Refusal
from rules.engine.tokens import most_tradable
from rules.forms import NameForm
from rules.models import Seat
from rules.packs import pack_of
from sheets.actions import belongings, debts, editing, tokens
from sheets.forms import DebtForm, FamilyForm, LoadForm, PriceForm, TokenForm, WordsForm
from sheets.making import others_than
from sheets.models import Item
from sheets.party import Party, price_list


@for_players
@tap("GET", "POST")
def token(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        party = Party(seat.table)
        holder = party.played_by(seat, scholar).standing
        return tray(
            seat,
            "sheets/trays/token.html",
            scholar=holder,
            takers=[each.named for each in party if not each.token],
            amounts=range(1, most_tradable(holder, seat.table.switches) + 1),
            relieves=not (holder.token_gifted and seat.table.switches.regifting == "through_dean"),
        )
    data = read(TokenForm, request.POST).cleaned_data
    if data["taker"]:
        tokens.give_token(seat, scholar, data["taker"])
    elif data["trade"]:
        tokens.trade_rest(seat, scholar, data["trade"])
    else:
        tokens.pay_dean(seat, scholar, data["buys"] or "a clue", data["words"])
    return CLOSE_TRAY


@for_players
@tap("GET", "POST")
def new_debt(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        party = Party(seat.table)
        found = party.played_by(seat, scholar)
        return tray(
            seat, "sheets/trays/debt.html", scholar=found.standing, others=others_than(found, party)
        )
    data = read(DebtForm, request.POST).cleaned_data
    debts.record_debt(
        seat, scholar, data["name"] or data["other"], data["cause"], owes=data["owes"]
    )
    return None if "stay" in request.POST else CLOSE_TRAY


@for_players
@tap("GET", "POST")
def call_in(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        debts.call_in_debt(seat, uid, read(WordsForm, request.POST).cleaned_data["words"])
        return CLOSE_TRAY
    debt = debts.collectable(seat, uid)
    return tray(
        seat,
        "sheets/trays/call_in.html",
        uid=uid,
        title=debt.title,
        cause=debt.cause,
        call=debt.get_call_display(),
    )


@for_players
@tap("POST")
def clear_debt(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    debts.clear_debt(seat, uid)
    return None if "stay" in request.POST else CLOSE_TRAY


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
        belongings.set_weapon_family(
            seat, uid, read(FamilyForm, request.POST).cleaned_data["family"]
        )
        return CLOSE_TRAY
    found = Item.objects.filter(table=seat.table, uid=uid, removed=False).first()
    if found is None or not found.scholar.answers_to(seat):
        raise Refusal("That is no longer on the sheet.")
    families = pack_of(seat.table).weapon_families
    return tray(
        seat,
        "sheets/trays/item.html",
        uid=uid,
        name=found.name,
        family=found.family,
        families=families,
    )


@for_players
@tap("GET", "POST")
def purse(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "POST":
        belongings.buy_item(seat, scholar, read(PriceForm, request.POST).wanted())
        return CLOSE_TRAY
    standing = Party(seat.table).played_by(seat, scholar).standing
    return tray(seat, "sheets/trays/purse.html", scholar=standing, prices=price_list(seat.table))
