"""Views for the table's menu: Seats, the invite and TV links, and house rules."""

from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.actions import founding, seating
from campaigns.addresses import shareable
from campaigns.games import game_of
from campaigns.gate import for_players
from campaigns.links import LIFETIME
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import tray
from rules.actions import table
from rules.engine.switches import HOUSE_RULES
from rules.forms import NameForm, SwitchForm
from rules.models import Seat, Table


@for_players
@tap("GET")
def menu(request: HttpRequest, seat: Seat) -> Reply:
    campaign, game = seat.table.campaign, game_of(seat.table)
    everyone = game.characters(Table.objects.filter(pk=seat.table_id))
    own = [each for each in everyone if each.is_playable_by(seat)]
    return tray(
        seat,
        "campaigns/trays/menu.html",
        campaign=campaign.name,
        demo=campaign.is_demo,
        name=seat.name,
        csrf=get_token(request),
        play_route=game.play_route,
        playing=next((each.uid for each in own if each.uid == request.GET.get("scholar")), ""),
        scholars=[each.named for each in own if not each.fate],
        memorials=[each.named for each in own if each.fate],
        house_rules=game.house_rules(seat.table),
    )


@tap("GET", "POST")
def seats(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        founding.reset_invite(seat)
        return None
    invite = reverse("join", args=[seat.table.campaign.invite_key])
    return tray(
        seat,
        "campaigns/trays/seats.html",
        address=shareable(request, invite),
        members=seating.members(seat.table).values("uid", "name", "role", "user"),
        own=seat.uid,
    )


@tap("GET", "POST")
def tv(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        founding.revoke_screen(seat)
        return None
    path = reverse("screen:door", args=[seat.table.campaign.screen_key])
    return tray(seat, "campaigns/trays/tv.html", address=shareable(request, path), path=path)


@tap("POST")
def lost_phone(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    lost, key = seating.issue_seat_link(seat, uid)
    return tray(
        seat,
        "campaigns/trays/lost_phone.html",
        name=lost.name,
        replaces_tv=lost.is_dean and lost.user_id is not None,
        address=shareable(request, reverse("seat_link", args=[key])),
        minutes=LIFETIME.seconds // 60,
    )


@tap("POST")
def role(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    seating.set_role(seat, uid, co_dean="co_dean" in request.POST)
    return None


@tap("POST")
def remove_member(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    seating.remove_member(seat, uid)
    return None


@tap("POST")
def answer_knock(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    seating.answer_knock(seat, uid, approve="approve" in request.POST)
    return None


@tap("GET", "POST")
def house_rules(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        table.set_switch(seat, **read(SwitchForm, request.POST).cleaned_data)
        return None
    switches = asdict(seat.table.switches)
    return tray(
        seat,
        "campaigns/trays/house_rules.html",
        rules=[(key, rule, switches[key]) for key, rule in HOUSE_RULES.items()],
        campaign=seat.table.campaign.name,
    )


@tap("POST")
def rename(request: HttpRequest, seat: Seat) -> Reply:
    founding.rename_campaign(seat, read(NameForm, request.POST).cleaned_data["name"])
    return None


@for_players
@require_POST
def other_chair(request: HttpRequest, seat: Seat) -> HttpResponse:
    chair = seating.members(seat.table).exclude(role=seat.role).first()
    if not (chair and seat.user and seat.table.campaign.is_demo):
        raise Http404
    seating.change_chairs(chair, seat.user)
    return redirect("campaigns:door", seat.table.uid)
