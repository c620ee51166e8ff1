"""Views for using Affinities and Synthesis features, from a card or from the sheet."""

from django import forms
from django.http import HttpRequest

from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.abilities.ability import UseTargets
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.web.forms import ListField, text_field, uid_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import dice_for, form_data, read_field, visible_card
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.abilities import actions
from sheets.ink.party import Party, playable_trait
from sheets.models import Talent

KEY_LENGTH = 120


class UseAbilityForm(forms.Form):
    way = text_field(required=False)
    allies = ListField(uid_field())
    words = text_field(100, required=False)


@for_players
@tap("GET", "POST")
def react(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        # The keypad's Back button asks for this address, to show the card again.
        return visible_card(seat, card)
    key = read_field(request.POST, "key", text_field(KEY_LENGTH))
    return actions.react(seat, card, key, dice_for(request))


@for_players
@tap("GET", "POST")
def use_ability(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    talent = playable_trait(seat, Talent, uid, "ability")
    if talent.kind != Talent.Kind.ABILITY:
        raise Refusal("That is not an Affinity or a Synthesis feature.")
    if request.method == "POST":
        data = form_data(UseAbilityForm, request.POST)
        actions.use_ability(seat, uid, data["way"] or "use", data["allies"], data["words"])
        # Keep the tray open for an ability that is used on one ally after another.
        return None if "again" in request.POST else CLOSE_TRAY
    party, ability = Party(seat.table), ABILITIES[talent.key]
    holder = party.scholar(talent.scholar.uid).stats
    uses = ability.uses(holder)
    return tray(
        seat,
        "sheets/ink/abilities/ability.html",
        uid=uid,
        ability=ability,
        holder=holder,
        uses=uses,
        picks_allies=any(use.targets is UseTargets.ALLIES for use in uses),
        allies=[each for each in party.all_stats.values() if each.key != holder.key],
    )


@for_players
@tap("POST")
def switch_ability(request: HttpRequest, seat: Seat, uid: str) -> None:
    actions.switch_ability(seat, uid, off="on" not in request.POST)


@for_players
@tap("POST")
def end_status(request: HttpRequest, seat: Seat, who: str) -> None:
    actions.end_status(seat, who, read_field(request.POST, "key", text_field(KEY_LENGTH)))
