"""The site's front page, and views for starting a campaign, a lone Scholar or a demo."""

from functools import partial

from django import forms
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.actions import founding, seating
from campaigns.games import GAMES
from campaigns.guests import as_someone
from campaigns.home import places_of
from campaigns.models import Campaign
from campaigns.porter import founds_a_table, may_found
from rules.forms import NameForm, line, one_of
from rules.models import Seat
from rules.terms import INK, TERMS
from sheets.actions.scholars import make_scholar


class GameForm(forms.Form):
    game = one_of(TERMS, required=False)

    def clean_game(self) -> str:
        return self.cleaned_data["game"] or INK.key


class StartForm(GameForm):
    name = line()
    campaign = line()


@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    places = places_of(request)
    context = {
        "current": [each for each in places if not each.archived],
        "archived": [each for each in places if each.archived],
        "may_found": may_found(request),
    }
    return render(request, "campaigns/welcome.html", context)


@require_http_methods(["GET", "POST"])
@founds_a_table
def start(request: HttpRequest) -> HttpResponse:
    form = StartForm(request.POST or None, initial={"name": getattr(request.user, "name", "")})
    if not form.is_valid():
        return render(request, "campaigns/start.html", {"form": form, "games": TERMS.values()})
    dean, name, game = (form.cleaned_data[each] for each in ("name", "campaign", "game"))
    seat = as_someone(
        request, dean, lambda user: founding.start_campaign(user, dean, name, game=game)
    )
    return redirect("campaigns:door", seat.table.uid)


@require_http_methods(["GET", "POST"])
@founds_a_table
def alone(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST or None)
    if not form.is_valid():
        return render(request, "campaigns/alone.html", {"form": form})
    name = form.cleaned_data["name"]

    def begin(user: AbstractBaseUser) -> str:
        seat = founding.start_campaign(user, str(user), name, Campaign.Kind.PRIVATE)
        return reverse("campaigns:play", args=[seat.table.uid, make_scholar(seat, name).uid])

    return redirect(f"{as_someone(request, name, begin)}#making")


@require_POST
@founds_a_table
def demo(request: HttpRequest) -> HttpResponse:
    role = Seat.Role.DEAN if "dean" in request.POST else Seat.Role.PLAYER
    form = GameForm(request.POST)
    if not form.is_valid():
        raise BadRequest("There is no such game.")
    game = form.cleaned_data["game"]
    demos = Seat.objects.filter(table__campaign__kind=Campaign.Kind.DEMO, table__game=game)
    seat = None
    if request.user.pk and (visited := demos.filter(user=request.user.pk, removed=False).last()):
        seat = seating.members(visited.table).filter(role=role).first()
    if seat is None:
        seat = seating.members(GAMES[game].build_demo().table).filter(role=role)[0]
    as_someone(request, "Visitor", partial(seating.change_chairs, seat))
    return redirect("campaigns:door", seat.table.uid)
