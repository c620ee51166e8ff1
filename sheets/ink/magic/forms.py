"""Forms for Spells and castings."""

from typing import Any

from django import forms

from rules.engine.ink.magic.spells import GLAMOURS
from rules.web.forms import choice_field, text_field, uid_field
from sheets.ink.forms import penalty_field
from sheets.models.ink.scholars import ELEMENT_LENGTH


class SpellForm(forms.Form):
    """Either the `key` of a Spell in the pack, or the details of a new one."""

    key = text_field(required=False)
    name = text_field(required=False)
    preparation = text_field(ELEMENT_LENGTH, required=False)
    target = text_field(ELEMENT_LENGTH, required=False)
    component = text_field(ELEMENT_LENGTH, required=False)
    effect = text_field(ELEMENT_LENGTH, required=False)
    harms = forms.BooleanField(required=False)
    heals = forms.IntegerField(min_value=0, max_value=20, required=False)
    penalty = penalty_field()

    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        texts = {name: data[name] for name in ("preparation", "target", "component", "effect")}
        numbers = {name: data[name] or 0 for name in ("heals", "penalty")}
        return {**texts, **numbers, "harms": data["harms"]}


class AfterCastingForm(forms.Form):
    glamour = choice_field(GLAMOURS, required=False)
    gift_to = uid_field()
    bearer = uid_field()
