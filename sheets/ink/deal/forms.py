"""The Deal tray’s form."""

from django import forms

from rules.engine.ink.character.stain_and_blood_marks import STAINS
from rules.web.forms import ListField, choice_field, text_field, uid_field


class DealForm(forms.Form):
    amount = forms.IntegerField(min_value=-99, max_value=99)
    source = text_field(required=False)
    stain = choice_field(STAINS, required=False)
    eldritch = forms.BooleanField(required=False)
    also = ListField(uid_field(), 60)

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError("Deal or clear at least 1.")
        return amount
