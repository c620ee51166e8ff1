"""The form for moving a Token."""

from django import forms

from rules.web.forms import choice_field, uid_field
from sheets.ink.forms import WordsForm


class TokenForm(WordsForm):
    buys = choice_field(("a clue", "a story development"), required=False)
    taker = uid_field()
    trade = forms.IntegerField(required=False, min_value=1)
