"""Forms for Foes, their Attacks and turns."""

import re
from dataclasses import fields, replace
from typing import Any

from django import forms

from rules.engine.dice import TIERS
from rules.engine.ink.combat.foe_figures import Figures
from rules.web.forms import choice_field, text_field, uid_field
from sheets.ink.forms import penalty_field

MAX_DAMAGE_DICE = 4


class DamageDiceField(forms.CharField):
    """Reads "d6", "2d4" or "d8 + d4". Blank gives None, and "none" or "0" gives no dice."""

    def __init__(self) -> None:
        super().__init__(max_length=40, required=False)

    def clean(self, value: str | None) -> tuple[int, ...] | None:
        text = super().clean(value).casefold()
        if text in ("", "none", "0"):
            return () if text else None
        if not re.fullmatch(r"[\s+,]*([1-9]?d\d+(?:[\s+,]+|$))+", text):
            raise forms.ValidationError("Type dice alone, such as d6, 2d4 or d8 + d4, or “none”.")
        terms = re.findall(r"(\d?)d(\d+)", text)
        dice = tuple(int(sides) for count, sides in terms for _ in range(int(count or 1)))
        if len(dice) > MAX_DAMAGE_DICE or not set(dice) <= set(TIERS):
            raise forms.ValidationError(f"Up to {MAX_DAMAGE_DICE} dice, each from d4 to d12.")
        return dice


def _bounded_integer(least: int, most: int) -> forms.Field:
    messages = dict.fromkeys(("min_value", "max_value", "invalid"), f"From {least} to {most}.")
    return forms.IntegerField(
        min_value=least, max_value=most, required=False, error_messages=messages
    )


class FoeForm(forms.Form):
    name = text_field(required=False)
    # The bestiary entry to copy. It also gives the name, if none is typed.
    like = text_field(required=False)
    # The uid of a person's page. A `disguise` is then all that the table learns of them.
    person = uid_field()
    disguise = text_field(required=False)
    count = _bounded_integer(1, 12)
    staged_in = uid_field()
    not_folk = forms.BooleanField(required=False)
    competence = _bounded_integer(0, 20)
    armor = _bounded_integer(0, 20)
    attack_die = choice_field((0, *TIERS), required=False)
    damage_dice = DamageDiceField()
    penalty = penalty_field()
    blood_stain = _bounded_integer(0, 5)
    ink_stain = _bounded_integer(0, 5)
    max_stress = _bounded_integer(1, 20)
    defends = forms.BooleanField(required=False)

    def clean(self) -> None:
        self.cleaned_data["name"] = self.cleaned_data.get("name") or self.cleaned_data.get("like")
        if not (self.cleaned_data["name"] or self.cleaned_data.get("person") or self.errors):
            self.add_error("name", "Type its name first.")

    def figures(self, base: Figures) -> Figures:
        """`base`, overridden by each field that was filled in."""
        data = self.cleaned_data | {"folk": False if self.cleaned_data["not_folk"] else None}
        for field in ("attack_die", "penalty", "defends"):
            data[field] = data[field] or None
        given: dict[str, Any] = {each.name: data[each.name] for each in fields(Figures)}
        return replace(base, **{name: value for name, value in given.items() if value is not None})


class FoeAttackForm(forms.Form):
    target = uid_field()
    penalty = penalty_field()


class TakeOutForm(forms.Form):
    how = text_field(30)


class TurnForm(forms.Form):
    done = forms.BooleanField(required=False)
    seen = forms.IntegerField(required=False)
