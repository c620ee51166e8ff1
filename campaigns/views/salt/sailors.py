"""Views for creating, claiming and handing over a sailor, and for their ties and fate."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.actions.seating import members
from campaigns.gate import for_players
from campaigns.views.reading import dice_for, read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, go_to, tray
from rules import packs
from rules.engine.salt import NUMBERS
from rules.forms import NameForm
from rules.models import Seat
from sheets.models import Sailor
from sheets.salt import forms, planning
from sheets.salt.actions import lives, making, ties
from sheets.salt.crew import Crew
from sheets.salt.sheet import sheet_for


@for_players
@tap("GET", "POST")
def sign_on(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        ready = [] if seat.is_dean else [each.named for each in Crew(seat.table).unplayed()]
        return tray(seat, "sheets/salt/sign_on.html", ready=ready)
    sailor = making.sign_on(seat, read(NameForm, request.POST).cleaned_data["name"])
    return making_tray(seat, sailor.uid) if seat.is_dean else go_to(seat, sailor.uid, "making")


@for_players
@tap("POST")
def take_sailor(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    lives.claim(seat, scholar)
    return go_to(seat, scholar, "play")


@for_players
@tap("GET", "POST")
def make_sailor(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        return making_tray(seat, scholar)
    if "words" in request.POST:
        making.write_own(seat, scholar, **read(forms.OwnWordsForm, request.POST).cleaned_data)
    else:
        making.pick(seat, scholar, **read(forms.PickForm, request.POST).cleaned_data)
    return None


@for_players
@tap("GET", "POST")
def list_dice(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if "down" in request.POST:
        making.put_dice_down(seat, scholar)
    elif request.method == "POST":
        making.roll_for_lists(seat, scholar, dice_for(request))
    return making_tray(seat, scholar)


@for_players
@tap("POST")
def choose_number(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    making.choose_number(seat, scholar, **read(forms.NumberForm, request.POST).cleaned_data)
    return None


@for_players
@tap("POST")
def new_tie(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    ties.tie(seat, scholar, read(forms.WhoForm, request.POST).cleaned_data["who"])
    return None


@for_players
@tap("POST")
def change_tie(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if "cut" in request.POST:
        ties.cut_tie(seat, uid)
    else:
        ties.another_question(seat, uid)
    return None


@for_players
@tap("GET")
def shipmate(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    crew = Crew(seat.table)
    if not (sailor := crew.get(scholar)):
        return CLOSE_TRAY
    return tray(
        seat,
        "sheets/salt/shipmate.html",
        sheet=sheet_for(seat, crew, sailor),
        numbers=NUMBERS,
        fates=Sailor.Fate.choices,
        players=[(s.uid, s.name, s.pk == sailor.player_id) for s in members(seat.table)],
        unplayed=sailor in crew.unplayed(),
    )


@tap("POST")
def hand_over(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    lives.hand_over(seat, scholar, read(forms.WhoForm, request.POST).cleaned_data["who"])
    return None


@tap("POST")
def sailors_fate(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    lives.seal_fate(seat, scholar, **read(forms.FateForm, request.POST).cleaned_data)
    return CLOSE_TRAY


@for_players
@require_GET
def remember(request: HttpRequest, seat: Seat, scholar: str) -> HttpResponse:
    sailor = Sailor.objects.filter(table=seat.table, uid=scholar, removed=False).first()
    if sailor is None:
        raise Http404
    sheet = sheet_for(seat, Crew(seat.table), sailor)
    context = {"table": seat.table.uid, "terms": seat.table.terms, "sheet": sheet}
    return render(request, "sheets/salt/memorial.html", context)


def making_tray(seat: Seat, uid: str) -> str:
    crew, pack = Crew(seat.table), packs.salt_pack_of(seat.table)
    sailor = crew.played_by(seat, uid)
    sheet = sheet_for(seat, crew, sailor)
    return tray(
        seat,
        "sheets/salt/making.html",
        sheet=sheet,
        official=pack.official,
        lists=list(zip(pack.lists, sheet.lines, strict=True)),
        dice=sailor.list_dice,
        numbers=planning.numbers(),
        unpicked=not all(line.text for line in sheet.lines),
    )
