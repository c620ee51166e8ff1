"""Forms for adding a page, and for acting on one."""

from django import forms

from campaigns.chronicle.permissions import PLAYER_WRITABLE_KINDS
from campaigns.models import Page
from rules.web.forms import choice_field, text_field, uid_field

PRIVATE = "private"


class NewPageForm(forms.Form):
    q = text_field()
    kind = choice_field((*PLAYER_WRITABLE_KINDS, Page.Kind.HANDOUT, PRIVATE))


class UidForm(forms.Form):
    to = uid_field()


class BacklinksForm(forms.Form):
    skip = forms.IntegerField(min_value=0, max_value=100_000, required=False)


class TaskForm(forms.Form):
    task = text_field(30)
    done = forms.BooleanField(required=False)
    sealed = forms.BooleanField(required=False)
