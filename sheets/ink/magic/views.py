"""Views for granting and editing Spells, and for the choices on a casting's card."""

from django.http import HttpRequest

from rules.engine.ink.magic.spells import SYNTHESIS_FAMILIES
from rules.log.recording import server_dice
from rules.models import Seat
from rules.packs.ink.loading import pack_of
from rules.web.forms import choice_field, text_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data, read_field, read_form, visible_card
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.magic import actions
from sheets.ink.magic.forms import AfterCastingForm, SpellForm
from sheets.ink.party import Party, playable_trait
from sheets.models import Spell


@tap("GET", "POST")
def grant_spell(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        named = Party(seat.table).scholar(scholar).named
        return tray(seat, "sheets/ink/magic/grant.html", scholar=named, pack=pack_of(seat.table))
    form = read_form(SpellForm, request.POST)
    data = form.cleaned_data
    actions.grant_spell(seat, scholar, data["name"], data["key"], **form.terms())
    return CLOSE_TRAY


@tap("GET", "POST")
def edit_spell(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "GET":
        found = playable_trait(seat, Spell, uid, "Spell")
        terms = {name: getattr(found, name) for name in ("uid", "name", *SpellForm.base_fields)}
        return tray(seat, "sheets/ink/magic/change.html", spell=terms, pack=pack_of(seat.table))
    actions.change_spell(seat, uid, **read_form(SpellForm, request.POST).terms())
    return CLOSE_TRAY


@for_players
@tap("POST")
def pick_passive(request: HttpRequest, seat: Seat, scholar: str) -> None:
    family = read_field(request.POST, "family", choice_field(SYNTHESIS_FAMILIES))
    actions.pick_passive(seat, scholar, family)


@for_players
@tap("POST")
def after_casting(request: HttpRequest, seat: Seat, card: str) -> Reply:
    data = form_data(AfterCastingForm, request.POST)
    if data["bearer"]:
        return actions.bear_sacrifice(seat, card, data["bearer"])
    if data["glamour"]:
        return actions.add_glamour(seat, card, data["glamour"])
    return actions.give_gift(seat, card, data["gift_to"])


@tap("GET", "POST")
def choose_misspell(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        uid = visible_card(seat, card).uid
        return tray(seat, "sheets/ink/magic/misspell.html", card=uid, pack=pack_of(seat.table))
    chosen = read_field(request.POST, "misspell", text_field(300, required=False))
    return actions.misspell(seat, card, server_dice(), chosen)


@tap("POST")
def deal_misspell(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return actions.deal_misspell(seat, card, waive="waive" in request.POST)
