"""Form fields and forms that several of Blood & Ink’s features share."""

from django import forms

from rules.engine.ink.character.tracks import SHOWN_TRACKS
from rules.engine.ink.rolls.dice_pool import CALLED_PENALTIES
from rules.engine.ink.rolls.spec import Tag
from rules.web.forms import as_choices, choice_field, text_field

LARGEST_BONUS = 50


def tags_field() -> forms.Field:
    return forms.TypedMultipleChoiceField(choices=as_choices(Tag), coerce=Tag, required=False)


def penalty_field() -> forms.Field:
    choices = as_choices((0, *CALLED_PENALTIES))
    # django-stubs allows only text as the empty value, though Django takes anything.
    return forms.TypedChoiceField(choices=choices, coerce=int, required=False, empty_value=0)  # type: ignore[arg-type]


def bonus_field(*, required: bool) -> forms.Field:
    return forms.IntegerField(min_value=-LARGEST_BONUS, max_value=LARGEST_BONUS, required=required)


class TrackValueForm(forms.Form):
    track = choice_field(SHOWN_TRACKS)
    value = forms.IntegerField()
    seen = forms.IntegerField(required=False)
    reason = text_field(200, required=False)
    is_step = forms.BooleanField(required=False)


class KeyForm(forms.Form):
    key = text_field(required=False)
    ruling = forms.BooleanField(required=False)
