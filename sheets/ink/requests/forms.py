"""The form with which the Dean asks for a test."""

from django import forms

from rules.web.forms import ListField, text_field, uid_field
from sheets.ink.forms import penalty_field, tags_field


class AskForm(forms.Form):
    scholars = ListField(uid_field())
    purpose = text_field(200, required=False)
    skill = text_field(required=False)
    penalty = penalty_field()
    tags = tags_field()
