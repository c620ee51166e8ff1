"""Views for creating, claiming and handing over a sailor, and for their ties and fate."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from rules.engine.salt import LISTS, NUMBERS, SIDES
from rules.models import Seat
from rules.packs.salt.loading import salt_pack_of
from rules.web.forms import choice_field, text_field, uid_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import dice_for, read_field
from rules.web.trays import CLOSE_TRAY, go_to, tray
from sheets.models.salt import Sailor
from sheets.salt.crew import Crew
from sheets.salt.rolling import planning
from sheets.salt.sailors import actions, conditions, making, ties
from sheets.salt.sailors.display import sheet_for


@for_players
@tap("GET", "POST")
def new_sailor(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        ready = [] if seat.is_dean else [each.named for each in Crew(seat.table).unplayed()]
        return tray(seat, "sheets/salt/sailors/new_sailor.html", ready=ready)
    sailor = making.make_sailor(seat, read_field(request.POST, "name", text_field()))
    if seat.is_dean:
        return creation_tray(seat, sailor.uid)
    return go_to(seat, "campaigns:sail", sailor.uid, "making")


@for_players
@tap("POST")
def claim_sailor(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    actions.claim_sailor(seat, scholar)
    return go_to(seat, "campaigns:sail", scholar, "play")


@for_players
@tap("GET", "POST")
def make_sailor(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        return creation_tray(seat, scholar)
    place = read_field(request.POST, "place", choice_field(range(LISTS)))
    if "words" in request.POST:
        making.write_own(seat, scholar, place, read_field(request.POST, "words", text_field()))
    else:
        face = read_field(request.POST, "face", choice_field(range(1, SIDES + 1)))
        making.pick(seat, scholar, place, face)
    return None


@for_players
@tap("GET", "POST")
def roll_for_lists(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if "down" in request.POST:
        making.discard_list_dice(seat, scholar)
    elif request.method == "POST":
        making.roll_for_lists(seat, scholar, dice_for(request))
    return creation_tray(seat, scholar)


@for_players
@tap("POST")
def choose_number(request: HttpRequest, seat: Seat, scholar: str) -> None:
    making.choose_number(seat, scholar, read_field(request.POST, "number", choice_field(NUMBERS)))


@for_players
@tap("POST")
def new_tie(request: HttpRequest, seat: Seat, scholar: str) -> None:
    ties.make_tie(seat, scholar, read_field(request.POST, "who", uid_field()))


@for_players
@tap("POST")
def change_tie(request: HttpRequest, seat: Seat, uid: str) -> None:
    if "cut" in request.POST:
        ties.remove_tie(seat, uid)
    else:
        ties.another_question(seat, uid)


@for_players
@tap("GET")
def show_sailor(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    crew = Crew(seat.table)
    if not (sailor := crew.get(scholar)):
        return CLOSE_TRAY
    return tray(
        seat,
        "sheets/salt/sailors/summary.html",
        sheet=sheet_for(seat, crew, sailor),
        conditions=sorted(sailor.conditions),
        numbers=NUMBERS,
        fates=Sailor.Fate.choices,
        players=[(s.uid, s.name, s.pk == sailor.player_id) for s in seat.table.members()],
        unplayed=sailor in crew.unplayed(),
    )


@tap("POST")
def hand_over(request: HttpRequest, seat: Seat, scholar: str) -> None:
    actions.hand_over(seat, scholar, read_field(request.POST, "who", uid_field()))


@tap("POST")
def set_fate(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    fate = read_field(request.POST, "fate", choice_field(Sailor.Fate, required=False))
    actions.set_sailor_fate(seat, scholar, fate)
    return CLOSE_TRAY


@tap("POST")
def change_conditions(request: HttpRequest, seat: Seat, scholar: str) -> None:
    if "end" in request.POST:
        conditions.end_condition(seat, scholar, request.POST["end"])
    else:
        name = read_field(request.POST, "name", text_field())
        conditions.give_condition(seat, scholar, name, "for_scene" in request.POST)


@for_players
@require_GET
def memorial(request: HttpRequest, seat: Seat, scholar: str) -> HttpResponse:
    sailor = get_object_or_404(Sailor, table=seat.table, uid=scholar, removed=False)
    sheet = sheet_for(seat, Crew(seat.table), sailor)
    context = {"table": seat.table.uid, "terms": seat.table.terms, "sheet": sheet}
    return render(request, "sheets/salt/sailors/memorial.html", context)


def creation_tray(seat: Seat, uid: str) -> str:
    crew, pack = Crew(seat.table), salt_pack_of(seat.table)
    sailor = crew.played_by(seat, uid)
    sheet = sheet_for(seat, crew, sailor)
    return tray(
        seat,
        "sheets/salt/sailors/making.html",
        sheet=sheet,
        official=pack.official,
        lists=list(zip(pack.lists, sheet.lines, strict=True)),
        dice=sailor.list_dice,
        numbers=planning.number_choices(),
        unpicked=not all(line.text for line in sheet.lines),
    )
