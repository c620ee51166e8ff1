"""The forms for starting the lesson and for going on."""

from django import forms

from campaigns.lesson.script import script
from rules.web.forms import text_field


class StartForm(forms.Form):
    ready_made = forms.ChoiceField(
        choices=lambda: [(each.key, each.name) for each in script().scholars],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Pick one of these Scholars."),
    )
    name = text_field(required=False)


class GoOnForm(forms.Form):
    beat = text_field(40)
    choice = forms.IntegerField(min_value=0, required=False)
