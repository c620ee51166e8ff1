"""Forms for editing a sheet."""

from django import forms

from rules.engine.ink.rolls.dice_pool import SKILL_DICE
from rules.web.forms import choice_field, text_field
from sheets.ink.forms import bonus_field, tags_field


class BonusForm(forms.Form):
    amount = bonus_field(required=True)
    source = text_field()
    condition = text_field(100, required=False)


class SkillForm(forms.Form):
    die = choice_field(SKILL_DICE)
    tags = tags_field()
