"""Forms for clocks."""

from django import forms

from campaigns.models.story import SEGMENTS
from rules.web.forms import choice_field, text_field


class ClockForm(forms.Form):
    name = text_field()
    segments = choice_field(SEGMENTS)
    in_scene = forms.BooleanField(required=False)


class TickForm(forms.Form):
    by = choice_field((-1, 1))
