"""Forms for inquiries, hints and guesses."""

from django import forms

from campaigns.models.inquiries import CLUE_LENGTH, TITLE_LENGTH
from rules.engine.ink.inquiries import HINTS, SECRET_DIE, Currency, InquiryKind
from rules.web.forms import choice_field, text_field, uid_field

INVALID_GUESS = f"A guess is a whole number from 1 to {SECRET_DIE}."


class InquiryForm(forms.Form):
    kind = choice_field(InquiryKind, required=False)
    title = text_field(TITLE_LENGTH, required=False)
    crux = text_field(CLUE_LENGTH, required=False)
    scholar = uid_field()
    hidden = forms.BooleanField(required=False)
    key = text_field(required=False)
    mystery = text_field(required=False)
    ready_made = forms.BooleanField(required=False)


class HintForm(forms.Form):
    hint = forms.ChoiceField(
        choices=[(f"{points}-{currency}", "") for points in HINTS for currency in Currency]
    )

    def chosen(self) -> tuple[int, Currency]:
        points, currency = self.cleaned_data["hint"].split("-")
        return int(points), Currency(currency)


class GuessForm(forms.Form):
    guess = forms.IntegerField(error_messages=dict.fromkeys(("required", "invalid"), INVALID_GUESS))


class SlotAnswerForm(forms.Form):
    text = text_field(CLUE_LENGTH, required=False)
    pick = text_field(required=False)
    sealed = choice_field(("answer", "false_lead"), required=False)
    seen = text_field(10, required=False)
    truth = forms.NullBooleanField()


class ActingScholarForm(forms.Form):
    scholar = uid_field()


class HowForm(forms.Form):
    """Where and how a Scholar searches, in the player's words."""

    how = text_field(200, required=False)
