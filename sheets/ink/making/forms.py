"""Forms for the steps of making a Scholar, and for spending XP."""

from django import forms

from rules.engine.ink.character.advancement import PurchaseKind
from rules.web.forms import choice_field, text_field
from sheets.ink.forms import KeyForm
from sheets.ink.making.actions import CHOICES
from sheets.ink.making.holdings import MakingStep
from sheets.ink.making.steps import REVIEW


class MakingStepForm(forms.Form):
    step = choice_field((*MakingStep, REVIEW), required=False)
    look = text_field(required=False)
    buy = choice_field(PurchaseKind, required=False)
    ruling = forms.BooleanField(required=False)


class MakingChoiceForm(forms.Form):
    choice = choice_field(CHOICES)
    key = text_field(required=False)
    name = text_field(required=False)


class SpendXpForm(KeyForm):
    buy = choice_field(PurchaseKind)
    name = text_field(required=False)
