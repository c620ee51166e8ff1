"""Forms for rolls, calls, costs and BLOODSALT."""

from django import forms

from rules.engine.salt import MAX_EXTRA, Approach, SaltPool
from rules.web.forms import ListField, choice_field, text_field, uid_field
from sheets.models.salt import ANSWER_LENGTH, QUESTION_LENGTH


class SaltDiceForm(forms.Form):
    prepared = forms.BooleanField(required=False)
    edge = forms.BooleanField(required=False)
    extra = choice_field(range(MAX_EXTRA + 1), required=False)
    purpose = text_field(200, required=False)

    def clean_extra(self) -> int:
        return self.cleaned_data["extra"] or 0


class SaltRollForm(SaltDiceForm):
    approach = choice_field(Approach)

    def pool(self) -> SaltPool:
        data = self.cleaned_data
        return SaltPool(data["approach"], data["prepared"], data["edge"], extra=data["extra"])


class HelpOrCallForm(forms.Form):
    helps = uid_field()
    call = uid_field()


class CallForm(SaltDiceForm):
    approach = choice_field(Approach, required=False)
    sailors = ListField(uid_field())


class CostForm(forms.Form):
    who = uid_field()
    action = text_field(200, required=False)
    cost = text_field(200)


class BloodsaltAnswerForm(forms.Form):
    answer = text_field(ANSWER_LENGTH)
    to = text_field(QUESTION_LENGTH, required=False)
