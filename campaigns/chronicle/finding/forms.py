"""Forms for searching and listing pages."""

from django import forms

from campaigns.chronicle.finding.lists import BY_FOLDER, BY_KIND, BY_TAG, LABEL_KINDS, Selection
from campaigns.chronicle.finding.search_box import EXPANDABLE_LISTS
from campaigns.chronicle.forms import PRIVATE
from campaigns.models import Page
from rules.web.forms import choice_field, text_field

PATH_LENGTH = 1000


class SkipForm(forms.Form):
    skip = forms.IntegerField(min_value=0, max_value=1_000_000, required=False)


class ChronicleSearchForm(SkipForm):
    q = text_field(200, required=False)
    peek = forms.BooleanField(required=False)
    whole = choice_field(EXPANDABLE_LISTS, required=False)


class PageListForm(SkipForm):
    by = choice_field((BY_KIND, *LABEL_KINDS), required=False)
    kind = choice_field((*Page.Kind, PRIVATE), required=False)
    folder = text_field(PATH_LENGTH, required=False)
    tag = text_field(PATH_LENGTH, required=False)

    def clean_tag(self) -> str:
        return str(self.cleaned_data["tag"]).lstrip("#").lower()

    def selection(self, by: str = "") -> Selection:
        """Without `by`, the list is of the first field that is given, or else of notes."""
        data = self.cleaned_data
        given = (name for name in (BY_KIND, BY_FOLDER, BY_TAG) if data[name])
        by = by or data["by"] or next(given, BY_KIND)
        kind = data["kind"] or (Page.Kind.NOTE if by == BY_KIND else "")
        return Selection(by, str(kind), data["folder"], data["tag"])


class ShowLabelForm(PageListForm):
    by = choice_field(LABEL_KINDS)
    do = choice_field(("show", "hide"))
    nested = forms.BooleanField(required=False)
