"""The form in which a player turns notifications on, and ticks what they want."""

from django import forms

from campaigns.models.push import ENDPOINT_LENGTH
from campaigns.notify.alerts import Reason
from rules.web.forms import as_choices, text_field


class PushForm(forms.Form):
    reasons = forms.MultipleChoiceField(choices=as_choices(Reason), required=False)
    # The browser's script fills these in when it subscribes.
    endpoint = text_field(ENDPOINT_LENGTH, required=False)
    p256dh = text_field(88, required=False)
    auth = text_field(24, required=False)

    def clean_reasons(self) -> list[str]:
        return [each.value for each in Reason if each in self.cleaned_data["reasons"]]
