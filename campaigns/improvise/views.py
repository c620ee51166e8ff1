"""The Improvise tray."""

from django import forms
from django.http import HttpRequest

from campaigns.improvise import actions
from campaigns.improvise.ideas import Idea, IdeaKind, draw_idea
from rules.log.recording import server_dice
from rules.models import DESCRIPTION_LENGTH, Seat
from rules.web.forms import choice_field, text_field
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray


class KindForm(forms.Form):
    kind = choice_field(IdeaKind, required=False)


class IdeaForm(forms.Form):
    kind = choice_field(IdeaKind)
    name = text_field(required=False)
    text = text_field(DESCRIPTION_LENGTH, required=False)
    want = text_field(200, required=False)
    secret = text_field(200, required=False)


@tap("GET", "POST")
def improvise(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        actions.bring_in(seat, Idea(**form_data(IdeaForm, request.POST)))
        return CLOSE_TRAY
    kind = form_data(KindForm, request.GET)["kind"]
    idea = draw_idea(seat.table, kind, server_dice()) if kind else None
    return tray(seat, "campaigns/improvise/tray.html", kinds=IdeaKind.choices, idea=idea)
