from django import forms

from campaigns.models.inquiries import CLUE_LENGTH, TITLE_LENGTH
from rules.engine.inquiries import HINTS, SECRET_DIE, Currency, Kind
from rules.forms import line, one_of, uid_field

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
    truth = forms.NullBooleanField()


class AsForm(forms.Form):
    scholar = uid_field()
