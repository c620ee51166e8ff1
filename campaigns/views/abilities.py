"""Views for using Affinities and Synthesis features, from a card or from the sheet."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.live.scene import Scene
from campaigns.views.reading import dice_for, own_trait, read, visible_card
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, card_tray, tray
from rules.engine.abilities import ABILITIES
from rules.engine.abilities.ability import Company
from rules.engine.refusal import Refusal
from rules.models import Seat
from sheets.actions import abilities
from sheets.fight_forms import LongKeyForm, UseForm
from sheets.models import Talent
from sheets.party import Party


@for_players
@tap("GET", "POST")
def react(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        # Back from the keypad.
        return card_tray(Scene(seat.table_id), seat, visible_card(seat, card))
    key = read(LongKeyForm, request.POST).cleaned_data["key"]
    return abilities.react(seat, card, key, dice_for(request))


@for_players
@tap("GET", "POST")
def ability(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    talent = own_trait(seat, Talent, uid, "ability")
    if talent.kind != Talent.Kind.ABILITY:
        raise Refusal("That is not an Affinity or a Synthesis feature.")
    if request.method == "POST":
        data = read(UseForm, request.POST).cleaned_data
        abilities.use_ability(seat, uid, data["way"] or "use", data["allies"], data["words"])
        # Keep the tray open for an ability that is used on one ally after another.
        return None if "again" in request.POST else CLOSE_TRAY
    party, found = Party(seat.table), ABILITIES[talent.key]
    user = party.scholar(talent.scholar.uid).standing
    uses = found.uses(user)
    return tray(
        seat,
        "sheets/trays/ability.html",
        uid=uid,
        ability=found,
        user=user,
        uses=uses,
        picks_allies=any(use.company is Company.ALLIES for use in uses),
        allies=[each for each in party.standings.values() if each.key != user.key],
    )


@for_players
@tap("POST")
def switch_ability(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    abilities.switch_ability(seat, uid, off="on" not in request.POST)
    return None


@for_players
@tap("POST")
def end_state(request: HttpRequest, seat: Seat, who: str) -> Reply:
    abilities.end_state(seat, who, read(LongKeyForm, request.POST).cleaned_data["key"])
    return None
