"""The Dean’s trays for Seats, the invite and the TV’s link."""

from collections import Counter

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import actions
from campaigns.access.share_links import share_link
from campaigns.access.single_use_links import LIFETIME
from campaigns.home import actions as home
from campaigns.models import RejoinRequest
from rules.models import Seat
from rules.web.forms import ListField, uid_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray


class RequestsForm(forms.Form):
    asking = ListField(uid_field(), actions.MAX_REJOIN_REQUESTS)


@tap("GET", "POST")
def manage_seats(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        home.reset_invite(seat)
        return None
    invite = reverse("join", args=[seat.table.campaign.invite_key])
    return tray(
        seat,
        "campaigns/access/seats.html",
        address=share_link(request, invite),
        members=seat.table.members().values("uid", "name", "role", "user"),
        own=seat.uid,
        asking=_open_requests(seat).count(),
    )


@tap("GET", "POST")
def manage_tv_link(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        home.reset_tv_link(seat)
        return None
    path = reverse("screen:door", args=[seat.table.campaign.screen_key])
    return tray(seat, "campaigns/access/tv_link.html", address=share_link(request, path), path=path)


@tap("POST")
def issue_seat_link(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    lost, key = actions.issue_seat_link(seat, uid)
    return tray(
        seat,
        "campaigns/access/lost_phone.html",
        name=lost.name,
        replaces_tv=lost.is_dean and lost.user_id is not None,
        address=share_link(request, reverse("seat_link", args=[key])),
        minutes=LIFETIME.seconds // 60,
    )


@tap("POST")
def set_role(request: HttpRequest, seat: Seat, uid: str) -> None:
    actions.set_role(seat, uid, co_dean="co_dean" in request.POST)


@tap("POST")
def remove_member(request: HttpRequest, seat: Seat, uid: str) -> None:
    actions.remove_member(seat, uid)


@tap("POST")
def answer_rejoin_request(request: HttpRequest, seat: Seat, uid: str) -> None:
    actions.answer_rejoin_requests(seat, uid, approve="approve" in request.POST)


@tap("GET", "POST")
def answer_rejoin_requests(request: HttpRequest, seat: Seat) -> Reply:
    ticked = form_data(RequestsForm, request.POST or request.GET)["asking"]
    if request.method == "POST":
        actions.answer_rejoin_requests(seat, *ticked, approve="approve" in request.POST)
    requests = list(_open_requests(seat).select_related("seat"))
    if request.method == "POST" and not requests:
        return CLOSE_TRAY
    claims = Counter(each.seat_id for each in requests)
    rows = [
        (each.uid, each.seat.name, each.confirmation_code, claims[each.seat_id] > 1)
        for each in requests
    ]
    return tray(seat, "campaigns/access/returning.html", requests=rows, ticked=ticked)


@for_players
@require_POST
def switch_demo_role(request: HttpRequest, seat: Seat) -> HttpResponse:
    other = seat.table.members().exclude(role=seat.role).first()
    if not (other and seat.user and seat.table.campaign.is_demo):
        raise Http404
    actions.take_demo_seat(other, seat.user)
    return redirect("campaigns:door", seat.table.uid)


def _open_requests(seat: Seat) -> QuerySet[RejoinRequest]:
    return RejoinRequest.objects.filter(table=seat.table, removed=False, seat__removed=False)
