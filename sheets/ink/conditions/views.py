"""The tray in which the Dean gives a condition."""

from django import forms
from django.http import HttpRequest

from rules.engine.ink.rolls.spec import Tag
from rules.models import Seat
from rules.web.forms import choice_field, text_field
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.conditions import actions
from sheets.ink.forms import bonus_field, penalty_field, tags_field
from sheets.ink.party import Party


class ConditionForm(forms.Form):
    name = text_field()
    bonus = bonus_field(required=False)
    penalty = penalty_field()
    tags = tags_field()
    ends = choice_field(filter(None, actions.ENDS), required=False)


@tap("GET", "POST")
def give_condition(request: HttpRequest, seat: Seat, who: str) -> Reply:
    if request.method == "GET":
        character, tags = Party(seat.table).character(who).named, dict.fromkeys(Tag, False)
        return tray(
            seat,
            "sheets/ink/conditions/condition.html",
            who=character,
            tags=tags,
            ends=actions.ENDS,
        )
    data = form_data(ConditionForm, request.POST)
    data |= {"bonus": data["bonus"] or 0, "tags": tuple(data["tags"])}
    actions.give_condition(seat, who, **data)
    return CLOSE_TRAY
