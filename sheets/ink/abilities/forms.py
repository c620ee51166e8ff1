"""Forms for using an ability."""

from django import forms

from rules.web.forms import ListField, text_field, uid_field


class LongKeyForm(forms.Form):
    key = text_field(120)


class UseAbilityForm(forms.Form):
    way = text_field(required=False)
    allies = ListField(uid_field())
    words = text_field(100, required=False)
