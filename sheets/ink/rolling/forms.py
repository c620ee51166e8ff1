"""The roll tray’s form."""

from dataclasses import fields, replace

from django import forms

from rules.engine.ink.rolls.dice_pool import CALLED_PENALTIES
from rules.engine.ink.rolls.spec import Bracket, SpecialRoll
from rules.web.forms import ListField, choice_field, shares_fields, text_field, uid_field
from sheets.ink.forms import bonus_field, penalty_field, tags_field
from sheets.ink.rolling.choices import RollChoices

PUSH = "push"


@shares_fields
class TrayForm(forms.Form):
    powers = ListField(text_field())
    # The automatic powers that the tray showed. One listed here but not in `powers` is off.
    automatic = ListField(text_field())
    attack = forms.BooleanField(required=False)
    targets = ListField(uid_field())
    weapon = uid_field()
    defends = uid_field()
    spell = uid_field()
    victim = uid_field()
    sacrifice = forms.IntegerField(min_value=1, max_value=20, required=False)
    trial = choice_field((SpecialRoll.RECOVERY, SpecialRoll.MULE), required=False)
    revels = uid_field()
    item = text_field(required=False)
    bracket = choice_field(Bracket, required=False)
    price = forms.IntegerField(required=False)
    token = forms.BooleanField(required=False)
    skill = uid_field()
    background = forms.BooleanField(required=False)
    flaws = ListField(uid_field())
    penalty = penalty_field()
    several = forms.BooleanField(required=False)
    tags = tags_field()
    tags_for = text_field(20, required=False)
    claimed = ListField(text_field(40))
    ally = uid_field()
    helps = uid_field()
    ask = uid_field()
    secret = forms.BooleanField(required=False)
    serendipity = forms.BooleanField(required=False)
    ruling = bonus_field(required=False)
    reason = text_field(200, required=False)

    def choices(self) -> RollChoices:
        data = self.cleaned_data
        penalties: tuple[int, ...] = (data["penalty"],) if data["penalty"] else ()
        if penalties and data["several"]:
            # P3 needs only the highest Penalty and whether there are others, so any small one does.
            penalties += (min(CALLED_PENALTIES),)
        skill = "" if data["skill"] == PUSH else data["skill"]
        as_sent = {each.name: data[each.name] for each in fields(RollChoices) if each.name in data}
        return replace(
            RollChoices(**as_sent),
            skill=skill,
            special_roll=data["trial"],
            push=data["skill"] == PUSH,
            flaws=tuple(dict.fromkeys(data["flaws"])),
            penalties=penalties,
            # Ignore tags ticked for a different Skill, so that this Skill's defaults apply.
            tags=tuple(data["tags"]) if data["tags_for"] == f"for-{skill}" else None,
            claimed=tuple(data["claimed"]),
            ruling=data["ruling"] or 0,
            powers=tuple(data["powers"]),
            off=tuple(key for key in data["automatic"] if key not in data["powers"]),
            targets=tuple(dict.fromkeys(data["targets"])),
            sacrifice=data["sacrifice"] or 1,
            bracket=data["bracket"] or Bracket.Standard,
        )
