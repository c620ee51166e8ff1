"""Forms for inquiries, the Chronicle, filtering the log and restoring a pack."""

from django import forms

from campaigns.chronicle.finding import LISTS
from campaigns.chronicle.pages import SHARED
from campaigns.models import Boundary, Page
from campaigns.models.chronicle import BOUNDARY_LENGTH
from campaigns.models.inquiries import CLUE_LENGTH, TITLE_LENGTH
from rules.engine.inquiries import HINTS, SECRET_DIE, Currency, Kind
from rules.forms import line, one_of, uid_field

PRIVATE = "private"
WHOLE_GUESS = f"A guess is a whole number from 1 to {SECRET_DIE}."


class InquiryForm(forms.Form):
    kind = one_of(Kind, required=False)
    title = line(TITLE_LENGTH, required=False)
    crux = line(CLUE_LENGTH, required=False)
    scholar = uid_field()
    hidden = forms.BooleanField(required=False)
    key = line(required=False)
    mystery = line(required=False)


class HintForm(forms.Form):
    hint = forms.ChoiceField(
        choices=[(f"{points}-{currency}", "") for points in HINTS for currency in Currency]
    )

    def chosen(self) -> tuple[int, Currency]:
        points, currency = self.cleaned_data["hint"].split("-")
        return int(points), Currency(currency)


class GuessForm(forms.Form):
    guess = forms.IntegerField(error_messages=dict.fromkeys(("required", "invalid"), WHOLE_GUESS))


class SlotAnswerForm(forms.Form):
    text = line(CLUE_LENGTH, required=False)
    pick = line(required=False)
    sealed = one_of(("answer", "false_lead"), required=False)
    seen = line(10, required=False)
    truth = forms.NullBooleanField()


class AsForm(forms.Form):
    scholar = uid_field()


class FindForm(forms.Form):
    q = line(200, required=False)
    peek = forms.BooleanField(required=False)
    whole = one_of(LISTS, required=False)


class JotForm(forms.Form):
    q = line()
    kind = one_of((*SHARED, Page.Kind.HANDOUT, PRIVATE))


class ListForm(forms.Form):
    kind = one_of((*Page.Kind, PRIVATE), required=False)


class VersionForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**53)


class MaybeVersionForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**53, required=False)


class UidForm(forms.Form):
    to = uid_field()


class BoundaryForm(forms.Form):
    kind = one_of(Boundary.Kind)
    text = line(BOUNDARY_LENGTH)


class LogFilterForm(forms.Form):
    q = line(200, required=False)
    session = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    scholar = uid_field()
    kind = line(20, required=False)
    result = line(20, required=False)
    kept = forms.BooleanField(required=False)
    before = forms.IntegerField(min_value=0, max_value=2**53, required=False)


class PackVersionForm(forms.Form):
    """With no version, the starter pack."""

    version = forms.IntegerField(min_value=0, max_value=2**53, required=False)
