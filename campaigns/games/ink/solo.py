"""Making a Scholar without a campaign, from the front page."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaigns.access.entry_limits import limit_new_campaigns
from campaigns.access.guests import as_user_or_new_guest
from campaigns.home import actions as home
from campaigns.models import Campaign
from rules.web.forms import NameForm
from sheets.ink.roster.actions import make_scholar


@require_http_methods(["GET", "POST"])
@limit_new_campaigns
def new_solo_scholar(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST or None)
    if not form.is_valid():
        return render(request, "campaigns/games/ink/solo_scholar.html", {"form": form})
    name = form.cleaned_data["name"]

    def begin(user: AbstractBaseUser) -> str:
        seat = home.start_campaign(user, str(user), name, Campaign.Kind.PRIVATE)
        return reverse("campaigns:play", args=[seat.table.uid, make_scholar(seat, name).uid])

    return redirect(f"{as_user_or_new_guest(request, name, begin)}#making")
