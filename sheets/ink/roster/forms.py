"""Forms for a Scholar’s player and fate."""

from django import forms

from rules.web.forms import choice_field, uid_field
from sheets.models import Scholar


class ScholarFateForm(forms.Form):
    fate = choice_field(Scholar.Fate)


class AssignPlayerForm(forms.Form):
    seat = uid_field()
    lend = forms.BooleanField(required=False)
