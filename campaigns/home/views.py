"""The site's front page, and views for starting a campaign or a demo."""

from functools import partial

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import actions as access
from campaigns.access import reach
from campaigns.access.entry_limits import limit_new_campaigns, may_create_campaign
from campaigns.access.guests import as_user_or_new_guest
from campaigns.access.last_game import remember_game
from campaigns.context_processors import own_game
from campaigns.games.interface import all_games
from campaigns.home import actions
from campaigns.home.campaign_list import campaign_summaries
from campaigns.models import Campaign
from rules.models import Seat
from rules.terms import INK, TERMS
from rules.web.forms import choice_field, text_field


class GameForm(forms.Form):
    game = choice_field(TERMS, required=False)

    def clean_game(self) -> str:
        return self.cleaned_data["game"] or INK.key


class StartForm(GameForm):
    name = text_field()
    campaign = text_field()


@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    campaigns, terms = campaign_summaries(request), own_game(request)
    context = {
        "parts": f"campaigns/home/front_{terms.key}.html",
        "current": [each for each in campaigns if not each.archived],
        "archived": [each for each in campaigns if each.archived],
        "may_create": may_create_campaign(request),
        "is_outside": reach.is_outside(request),
        "is_host": reach.is_host(request),
    }
    response = render(request, "campaigns/home/welcome.html", context)
    # Signing in and Account, which it leads to, then name the same game.
    remember_game(request, response, terms)
    return response


@require_http_methods(["GET", "POST"])
@limit_new_campaigns
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = StartForm(request.POST or None, initial={"name": getattr(request.user, "name", "")})
    if not form.is_valid():
        return render(request, "campaigns/home/start.html", {"form": form, "games": TERMS.values()})
    dean, name, game = (form.cleaned_data[each] for each in ("name", "campaign", "game"))
    seat = as_user_or_new_guest(
        request, dean, lambda user: actions.start_campaign(user, dean, name, game=game)
    )
    return redirect("campaigns:door", seat.table.uid)


@require_POST
@limit_new_campaigns
def open_demo(request: HttpRequest) -> HttpResponse:
    role = Seat.Role.DEAN if "dean" in request.POST else Seat.Role.PLAYER
    form = GameForm(request.POST)
    if not form.is_valid():
        raise BadRequest("There is no such game.")
    game = form.cleaned_data["game"]
    demos = Seat.objects.filter(table__campaign__kind=Campaign.Kind.DEMO, table__game=game)
    seat = None
    if request.user.pk and (visited := demos.filter(user=request.user.pk, removed=False).last()):
        seat = visited.table.members().filter(role=role).first()
    if seat is None:
        seat = all_games()[game].build_demo().table.members().filter(role=role)[0]
    as_user_or_new_guest(request, "Visitor", partial(access.take_demo_seat, seat))
    return redirect("campaigns:door", seat.table.uid)
