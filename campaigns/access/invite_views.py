"""Views for joining by invite, asking for a lost Seat, and redeeming a Seat's link."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access import actions, reach
from campaigns.access.entry_limits import limit_sign_ins
from campaigns.access.gate import seat_of
from campaigns.access.guests import as_user_or_new_guest
from campaigns.access.last_game import last_game, remember_game
from campaigns.context_processors import table_context
from campaigns.models import Campaign, RejoinRequest, SeatLink
from rules.engine.refusal import Refusal
from rules.models import Seat, Table
from rules.web.forms import NameForm
from rules.web.permissions import for_players


@require_http_methods(["GET", "POST"])
@limit_sign_ins
def join(request: HttpRequest, key: str) -> HttpResponse:
    campaign = _invited_to(key)
    if campaign is None:
        return expired_link(request)
    table = campaign.table
    if seat_of(request, table=table.uid):
        return redirect("campaigns:door", table.uid)
    form = NameForm(request.POST or None, initial={"name": getattr(request.user, "name", "")})
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            as_user_or_new_guest(request, name, lambda user: actions.take_seat(table, user, name))
            return redirect("campaigns:door", table.uid)
        except Refusal as refusal:
            form.add_error("name", refusal.reason)
    players = table.members().filter(role=Seat.Role.PLAYER).values_list("name", flat=True)
    context = table_context(table) | {"form": form, "players": players, "key": key}
    # An address that does not last has signed everyone out, so most who come have played before.
    context["expects_returners"] = reach.is_outside(request) and not reach.is_lasting_https(request)
    response = render(request, "campaigns/access/join.html", context)
    remember_game(request, response, campaign.table.terms)
    return response


@require_http_methods(["GET", "POST"])
@limit_sign_ins
def rejoin(request: HttpRequest, key: str) -> HttpResponse:
    campaign = _invited_to(key)
    if campaign is None:
        return expired_link(request)
    return _ask_for_a_seat(request, campaign.table, reverse("join", args=[key]))


@for_players
@require_http_methods(["GET", "POST"])
@limit_sign_ins
def request_other_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Like `rejoin`, for someone who took the wrong Seat and no longer has the invite."""
    return _ask_for_a_seat(request, seat.table, reverse("campaigns:door", args=[seat.table.uid]))


@require_GET
def rejoin_status(request: HttpRequest, uid: str) -> HttpResponse:
    found = RejoinRequest.objects.filter(uid=uid, user=request.user.pk or 0).first()
    if request.htmx:  # type: ignore[attr-defined]
        is_waiting = found and not found.removed
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    if found is None:
        return expired_link(request)
    held = seat_of(request, table=found.table.uid)
    if held == found.seat:
        return redirect("campaigns:door", found.table.uid)
    context = {
        "name": found.seat.name,
        "confirmation_code": found.confirmation_code,
        "refused": found.removed,
        "held": held.name if held else None,
        "table": found.table.uid,
        "terms": found.table.terms,
    }
    return render(request, "campaigns/access/rejoin_waiting.html", context)


@require_http_methods(["GET", "POST"])
@limit_sign_ins
def redeem_seat_link(request: HttpRequest, key: str) -> HttpResponse:
    """Only a POST redeems the link, so that a chat app's preview does not use it up."""
    link = SeatLink.find(key)
    if link is None:
        return expired_link(request)
    seat, problem = link.seat, ""
    if request.method == "POST":
        redeem = partial(actions.redeem_seat_link, link, giving_up=request.POST.get("give_up", ""))
        try:
            as_user_or_new_guest(request, seat.name, redeem)
            return redirect("campaigns:door", seat.table.uid)
        except Refusal as refusal:
            problem = refusal.reason
    held = None if seat.table.campaign.is_demo else actions.other_seat(seat, request.user.pk)
    context = table_context(seat.table) | {
        "name": seat.name,
        "problem": problem,
        "held": held.name if held else None,
        "held_uid": held.uid if held else None,
        "must_stay": held and actions.is_last_dean(held) and not seat.is_dean,
    }
    return render(request, "campaigns/access/seat_link.html", context)


def expired_link(request: HttpRequest) -> HttpResponse:
    context = {"terms": last_game(request)}
    return render(request, "campaigns/access/expired_link.html", context, status=404)


def _ask_for_a_seat(request: HttpRequest, table: Table, back: str) -> HttpResponse:
    held = seat_of(request, table=table.uid)
    if held and actions.is_last_dean(held):
        return redirect("campaigns:door", table.uid)
    players = [each for each in table.members() if not each.is_dean and each != held]
    problem = ""
    if seat := next((each for each in players if each.uid == request.POST.get("seat")), None):
        try:
            asked = as_user_or_new_guest(request, seat.name, partial(actions.request_rejoin, seat))
            return redirect("knock", asked.uid)
        except Refusal as refusal:
            problem = refusal.reason
    context = table_context(table) | {
        "players": [(each.uid, each.name) for each in players],
        "held": held.name if held else None,
        "problem": problem,
        "back": back,
    }
    return render(request, "campaigns/access/rejoin.html", context)


def _invited_to(key: str) -> Campaign | None:
    return Campaign.objects.exclude(kind=Campaign.Kind.LESSON).filter(invite_key=key).first()
