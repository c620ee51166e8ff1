"""Forms for making a sailor, and for their fate."""

from django import forms

from rules.engine.salt import LISTS, NUMBERS, SIDES
from rules.web.forms import choice_field, text_field
from sheets.models.salt import Sailor


class WhichListForm(forms.Form):
    place = choice_field(range(LISTS))


class PickForm(WhichListForm):
    face = choice_field(range(1, SIDES + 1))


class OwnWordsForm(WhichListForm):
    words = text_field()


class SailorNumberForm(forms.Form):
    number = choice_field(NUMBERS)


class SailorFateForm(forms.Form):
    fate = choice_field(Sailor.Fate, required=False)
