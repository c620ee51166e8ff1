"""Forms for free dice, undo and searching the log."""

from django import forms

from rules.web.forms import text_field, uid_field


class FreeDiceForm(forms.Form):
    expression = text_field(200, required=False)
    die = text_field(10, required=False)
    purpose = text_field(200, required=False)
    secret = forms.BooleanField(required=False)


class UndoForm(forms.Form):
    revision = forms.IntegerField()


class LogFilterForm(forms.Form):
    q = text_field(200, required=False)
    session = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    scholar = uid_field()
    kind = text_field(20, required=False)
    result = text_field(20, required=False)
    kept = forms.BooleanField(required=False)
    before = forms.IntegerField(min_value=0, max_value=2**53, required=False)
