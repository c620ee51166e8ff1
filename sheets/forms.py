from typing import Any

from django import forms

from rules.engine.claims import Effect, Tag
from rules.engine.pool import CALLED_PENALTIES, SKILL_DICE
from rules.engine.tracks import TRACKS
from rules.forms import ListField, line, named, uid_field
from sheets.choices import Choices

PUSH = "push"
LARGEST_BONUS = 50


def _tags() -> forms.Field:
    return forms.TypedMultipleChoiceField(choices=named(Tag), coerce=Tag, required=False)


def _penalty() -> forms.Field:
    choices = named((0, *CALLED_PENALTIES))
    return forms.TypedChoiceField(choices=choices, coerce=int, required=False)


def _bonus(*, required: bool) -> forms.Field:
    return forms.IntegerField(min_value=-LARGEST_BONUS, max_value=LARGEST_BONUS, required=required)


class TrayForm(forms.Form):
    skill = uid_field()
    background = forms.BooleanField(required=False)
    flaws = ListField(uid_field())
    penalty = _penalty()
    several = forms.BooleanField(required=False)
    tags = _tags()
    tags_for = line(20, required=False)
    claimed = ListField(line(40))
    ally = uid_field()
    helps = uid_field()
    ask = uid_field()
    secret = forms.BooleanField(required=False)
    serendipity = forms.BooleanField(required=False)
    ruling = _bonus(required=False)
    reason = line(200, required=False)

    def choices(self) -> Choices:
        data: dict[str, Any] = self.cleaned_data
        penalties: tuple[int, ...] = (data["penalty"],) if data["penalty"] else ()
        if penalties and data["several"]:
            # P3 asks only for the highest and whether there are more, so the least will do.
            penalties += (min(CALLED_PENALTIES),)
        skill = "" if data["skill"] == PUSH else data["skill"]
        return Choices(
            skill=skill,
            push=data["skill"] == PUSH,
            background=data["background"],
            flaws=tuple(dict.fromkeys(data["flaws"])),
            penalties=penalties,
            # Tags that were ticked under another Skill give way to the new Skill's own.
            tags=tuple(data["tags"]) if data["tags_for"] == f"for-{skill}" else None,
            claimed=tuple(data["claimed"]),
            ally=data["ally"],
            helps=data["helps"],
            ask=data["ask"],
            secret=data["secret"],
            serendipity=data["serendipity"],
            ruling=data["ruling"] or 0,
            reason=data["reason"],
        )


class EffectForm(forms.Form):
    effect = forms.TypedChoiceField(choices=named(Effect), coerce=Effect)
    replaces = forms.ChoiceField(choices=named(Effect), required=False)


class CorrectionForm(forms.Form):
    die = line(30, required=False)


class AskForm(forms.Form):
    scholars = ListField(uid_field())
    purpose = line(200, required=False)
    skill = line(required=False)
    penalty = _penalty()
    tags = _tags()


class NumberForm(forms.Form):
    track = forms.ChoiceField(choices=named(TRACKS))
    value = forms.IntegerField()
    seen = forms.IntegerField(required=False)
    reason = line(200, required=False)


class DealForm(forms.Form):
    amount = forms.IntegerField(min_value=-99, max_value=99)
    source = line(200, required=False)

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError("Deal or clear at least 1.")
        return amount


class BonusForm(forms.Form):
    amount = _bonus(required=True)
    source = line()
    condition = line(100, required=False)


class SkillForm(forms.Form):
    die = forms.TypedChoiceField(choices=named(SKILL_DICE), coerce=int)
    tags = _tags()
