"""Forms for searching, listing and adding pages."""

from django import forms

from campaigns.chronicle.permissions import PLAYER_WRITABLE_KINDS
from campaigns.chronicle.search_box import EXPANDABLE_LISTS
from campaigns.models import Page
from rules.web.forms import choice_field, text_field, uid_field

PRIVATE = "private"


class ChronicleSearchForm(forms.Form):
    q = text_field(200, required=False)
    peek = forms.BooleanField(required=False)
    whole = choice_field(EXPANDABLE_LISTS, required=False)


class NewPageForm(forms.Form):
    q = text_field()
    kind = choice_field((*PLAYER_WRITABLE_KINDS, Page.Kind.HANDOUT, PRIVATE))


class PageListForm(forms.Form):
    kind = choice_field((*Page.Kind, PRIVATE), required=False)


class UidForm(forms.Form):
    to = uid_field()


class BacklinksForm(forms.Form):
    skip = forms.IntegerField(min_value=0, max_value=100_000, required=False)


class TaskForm(forms.Form):
    task = text_field(30)
    done = forms.BooleanField(required=False)
    sealed = forms.BooleanField(required=False)
