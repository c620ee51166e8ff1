"""Forms for Blood & Salt's rolls and sailors."""

from django import forms

from rules.engine.salt import LISTS, MOST_EXTRA, NUMBERS, SIDES, Approach, Hand
from rules.forms import ListField, line, one_of, uid_field
from sheets.models import Sailor
from sheets.models.sailors import ANSWER_LENGTH, QUESTION_LENGTH


class DiceForm(forms.Form):
    prepared = forms.BooleanField(required=False)
    edge = forms.BooleanField(required=False)
    extra = one_of(range(MOST_EXTRA + 1), required=False)
    purpose = line(200, required=False)

    def clean_extra(self) -> int:
        return self.cleaned_data["extra"] or 0


class RollForm(DiceForm):
    approach = one_of(Approach)

    def hand(self) -> Hand:
        data = self.cleaned_data
        return Hand(data["approach"], data["prepared"], data["edge"], extra=data["extra"])


class AmendForm(RollForm):
    without = ListField(uid_field())


class OccasionForm(forms.Form):
    helps = uid_field()
    call = uid_field()


class CallForm(DiceForm):
    approach = one_of(Approach, required=False)
    sailors = ListField(uid_field())


class WhoForm(forms.Form):
    who = uid_field()


class CostForm(WhoForm):
    action = line(200, required=False)
    cost = line(200)


class QuestionForm(forms.Form):
    question = line(QUESTION_LENGTH)


class AnswerForm(forms.Form):
    answer = line(ANSWER_LENGTH)
    to = line(QUESTION_LENGTH, required=False)


class PlaceForm(forms.Form):
    place = one_of(range(LISTS))


class PickForm(PlaceForm):
    face = one_of(range(1, SIDES + 1))


class OwnWordsForm(PlaceForm):
    words = line()


class NumberForm(forms.Form):
    number = one_of(NUMBERS)


class FateForm(forms.Form):
    fate = one_of(Sailor.Fate, required=False)
