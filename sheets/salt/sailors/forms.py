"""Forms for picking from the four lists."""

from django import forms

from rules.engine.salt import LISTS, SIDES
from rules.web.forms import choice_field, text_field


class WhichListForm(forms.Form):
    place = choice_field(range(LISTS))


class PickForm(WhichListForm):
    face = choice_field(range(1, SIDES + 1))


class OwnWordsForm(WhichListForm):
    words = text_field()
