"""Views for granting and editing Spells, and for the choices on a casting's card."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.views.reading import own_trait, read, visible_card
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.models import Seat
from rules.packs import pack_of
from rules.recording import server_dice
from sheets.actions import spells
from sheets.forms import AfterCastingForm, MisspellForm, PassiveForm, SpellForm
from sheets.models import Spell
from sheets.party import Party


@tap("GET", "POST")
def grant_spell(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        named = Party(seat.table).scholar(scholar).named
        return tray(seat, "sheets/spells/grant.html", scholar=named, pack=pack_of(seat.table))
    form = read(SpellForm, request.POST)
    spells.grant(seat, scholar, form.cleaned_data["name"], form.cleaned_data["key"], **form.terms())
    return CLOSE_TRAY


@tap("GET", "POST")
def spell(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "GET":
        found = own_trait(seat, Spell, uid, "Spell")
        terms = {name: getattr(found, name) for name in ("uid", "name", *SpellForm.base_fields)}
        return tray(seat, "sheets/spells/change.html", spell=terms, pack=pack_of(seat.table))
    spells.change(seat, uid, **read(SpellForm, request.POST).terms())
    return CLOSE_TRAY


@for_players
@tap("POST")
def passive(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    spells.pick_passive(seat, scholar, read(PassiveForm, request.POST).cleaned_data["family"])
    return None


@for_players
@tap("POST")
def after_casting(request: HttpRequest, seat: Seat, card: str) -> Reply:
    data = read(AfterCastingForm, request.POST).cleaned_data
    if data["bearer"]:
        return spells.bear_sacrifice(seat, card, data["bearer"])
    if data["glamour"]:
        return spells.add_glamour(seat, card, data["glamour"])
    return spells.give_gift(seat, card, data["gift_to"])


@tap("GET", "POST")
def misspell(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        uid = visible_card(seat, card).uid
        return tray(seat, "sheets/spells/misspell.html", card=uid, pack=pack_of(seat.table))
    chosen = read(MisspellForm, request.POST).cleaned_data["misspell"]
    return spells.misspell(seat, card, server_dice(), chosen)
