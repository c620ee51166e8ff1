"""Forms for opening a map, for its pins, and for pointing."""

from django import forms

from campaigns.models.maps import FULL_SPAN
from rules.web.forms import text_field, uid_field


def _coordinate() -> forms.IntegerField:
    errors = dict.fromkeys(("required", "invalid"), "Choose a spot on the picture first.")
    errors |= dict.fromkeys(("min_value", "max_value"), "That spot is outside the picture.")
    return forms.IntegerField(min_value=0, max_value=FULL_SPAN, error_messages=errors)


class OpenMapForm(forms.Form):
    # The uid of the card whose spot is to be shown.
    point = uid_field()
    # The revision at which the map was opened. Only a map that is fetching itself again sends it.
    opened = forms.IntegerField(min_value=0, max_value=2**53, required=False)


class SpotForm(forms.Form):
    x = _coordinate()
    y = _coordinate()


class NewPinForm(SpotForm):
    name = text_field()
    hidden = forms.BooleanField(required=False)


class PinForm(forms.Form):
    pin = uid_field()


class ScenePictureForm(forms.Form):
    picture = uid_field()
