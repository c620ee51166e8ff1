"""The form for passing hours."""

from django import forms

from rules.web.forms import ListField, uid_field


class HoursForm(forms.Form):
    hours = forms.IntegerField(min_value=1, max_value=1000)
    scholars = ListField(uid_field())
