"""The form with which the Dean asks for a test."""

from typing import Any

from django import forms

from rules.web.forms import ListField, text_field, uid_field
from sheets.ink.forms import penalty_field, tags_field


class AskForm(forms.Form):
    scholars = ListField(uid_field())
    purpose = text_field(200, required=False)
    skill = text_field(required=False)
    penalty = penalty_field()
    tags = tags_field()
    flaws = ListField(uid_field())

    def terms(self) -> dict[str, Any]:
        """What is asked, whoever it is asked of."""
        data = self.cleaned_data
        named = {"purpose": data["purpose"], "skill": data["skill"]}
        return named | {"penalty": data["penalty"], "tags": tuple(data["tags"])}
