"""The roll that a prepared scene of Blood & Salt can hold."""

from django import forms
from django.http import QueryDict
from django.utils.http import urlencode

from campaigns.models import PlanItem
from campaigns.plan.item_kind import ItemKind, ItemState, require_not_waiting
from rules.engine.salt import Approach
from rules.log.recording import Recording
from rules.models import Seat
from rules.web.forms import choice_field, text_field
from rules.web.requests import form_data
from sheets.salt.crew import Crew
from sheets.salt.rolling.calls import call_for_roll


class RollForm(forms.Form):
    purpose = text_field(200)
    approach = choice_field(Approach, required=False)


def _prepare(action: Recording, data: QueryDict) -> PlanItem:
    roll = form_data(RollForm, data)
    return PlanItem(name=roll["purpose"], terms=urlencode({k: v or "" for k, v in roll.items()}))


def _ask(seat: Seat, item: PlanItem) -> None:
    require_not_waiting(item)
    present = [each.uid for each in Crew(seat.table) if each.uid not in seat.table.elsewhere]
    call_for_roll(seat, present, **form_data(RollForm, QueryDict(item.terms)))


PLAN_ITEMS = {
    "test": ItemKind(
        icon="hourglass",
        verb="Ask",
        prepare=_prepare,
        describe=lambda item: ItemState(item.name, QueryDict(item.terms).get("approach") or ""),
        use=_ask,
    )
}
