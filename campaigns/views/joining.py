"""Ways in for someone who has no Seat yet, or has lost it."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from campaigns.actions import seating
from campaigns.gate import seat_of
from campaigns.guests import as_someone
from campaigns.models import Campaign, Knock, SeatLink
from campaigns.porter import way_in
from rules.engine.refusal import Refusal
from rules.forms import NameForm
from rules.models import Seat, Table


@require_http_methods(["GET", "POST"])
@way_in
def join(request: HttpRequest, key: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite_key=key).first()
    if campaign is None:
        return dead_link(request)
    table = campaign.table
    if seat_of(request, table=table.uid):
        return redirect("campaigns:door", table.uid)
    form = NameForm(request.POST or None, initial={"name": getattr(request.user, "name", "")})
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            as_someone(request, name, lambda user: seating.take_seat(table, user, name))
            return redirect("campaigns:door", table.uid)
        except Refusal as refusal:
            form.add_error("name", refusal.reason)
    players = seating.members(table).filter(role=Seat.Role.PLAYER).values_list("name", flat=True)
    context = {"form": form, "campaign": campaign.name, "players": players, "key": key}
    return _at(table, request, "campaigns/join.html", context)


@require_http_methods(["GET", "POST"])
@way_in
def come_back(request: HttpRequest, key: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite_key=key).first()
    if campaign is None:
        return dead_link(request)
    if seat_of(request, table=campaign.table.uid):
        return redirect("campaigns:door", campaign.table.uid)
    players = list(seating.members(campaign.table).filter(role=Seat.Role.PLAYER))
    problem = ""
    if seat := next((each for each in players if each.uid == request.POST.get("seat")), None):
        try:
            knock = as_someone(request, seat.name, lambda user: seating.knock(seat, user))
            return redirect("knock", knock.uid)
        except Refusal as refusal:
            problem = refusal.reason
    names = [(each.uid, each.name) for each in players]
    context = {"campaign": campaign.name, "players": names, "problem": problem, "key": key}
    return _at(campaign.table, request, "campaigns/come_back.html", context)


@require_GET
def knock(request: HttpRequest, uid: str) -> HttpResponse:
    found = Knock.objects.filter(uid=uid, user=request.user.pk or 0).first()
    if request.htmx:  # type: ignore[attr-defined]
        return (
            HttpResponse(status=204) if found and not found.removed else HttpResponseClientRefresh()
        )
    if found is None:
        return dead_link(request)
    if seat_of(request, table=found.table.uid):
        return redirect("campaigns:door", found.table.uid)
    context = {"name": found.seat.name, "watchword": found.watchword, "refused": found.removed}
    return _at(found.table, request, "campaigns/knock.html", context)


@require_http_methods(["GET", "POST"])
@way_in
def seat_link(request: HttpRequest, key: str) -> HttpResponse:
    """A button spends it, so that a chat app's preview of the link does not."""
    link = SeatLink.find(key)
    if link is None:
        return dead_link(request)
    seat, problem = link.seat, ""
    if request.method == "POST":
        try:
            as_someone(request, seat.name, lambda user: seating.spend_seat_link(link, user))
            return redirect("campaigns:door", seat.table.uid)
        except Refusal as refusal:
            problem = refusal.reason
    context = {"name": seat.name, "campaign": seat.table.campaign.name, "problem": problem}
    return _at(seat.table, request, "campaigns/seat_link.html", context)


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/dead_link.html", status=404)


def _at(table: Table, request: HttpRequest, page: str, context: Mapping[str, Any]) -> HttpResponse:
    return render(request, page, {**context, "terms": table.terms})
