"""Forms for the buttons on a test’s card."""

from django import forms

from rules.engine.ink.rolls.spec import AdditionalEffect, RollAnswer
from rules.web.forms import as_choices, choice_field, text_field


class EffectForm(forms.Form):
    effect = choice_field(AdditionalEffect)
    replaces = forms.ChoiceField(choices=as_choices(AdditionalEffect), required=False)


class RollAnswerForm(forms.Form):
    answer = choice_field(RollAnswer)
    name = text_field(required=False)
