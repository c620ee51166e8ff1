"""The form for a new Debt."""

from django import forms

from rules.web.forms import text_field, uid_field


class DebtForm(forms.Form):
    owes = forms.BooleanField(required=False)
    other = uid_field()
    name = text_field(required=False)
    cause = text_field(200, required=False)
