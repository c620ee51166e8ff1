"""Forms for a Scholar's sheet, tests, Debts, purchases and Spells."""

from typing import Any

from django import forms

from rules.engine import equipment
from rules.engine.advancing import Buy
from rules.engine.blood_and_ink import STAINS
from rules.engine.claims import Answer, Bracket, Effect, Load, Tag, Trial, Wanted
from rules.engine.pool import CALLED_PENALTIES, SKILL_DICE
from rules.engine.refusal import Refusal
from rules.engine.spells import FAMILIES, GLAMOURS
from rules.engine.tracks import SHOWN_TRACKS
from rules.forms import ListField, line, named, one_of, uid_field
from sheets.actions.making import CHOICES
from sheets.build import STEPS
from sheets.choices import Choices
from sheets.making_steps import REVIEW
from sheets.models import Scholar
from sheets.models.scholars import ELEMENT_LENGTH

PUSH = "push"
LARGEST_BONUS = 50


def _tags() -> forms.Field:
    return forms.TypedMultipleChoiceField(choices=named(Tag), coerce=Tag, required=False)


def penalty_field() -> forms.Field:
    choices = named((0, *CALLED_PENALTIES))
    return forms.TypedChoiceField(choices=choices, coerce=int, required=False)


def _bonus(*, required: bool) -> forms.Field:
    return forms.IntegerField(min_value=-LARGEST_BONUS, max_value=LARGEST_BONUS, required=required)


class TrayForm(forms.Form):
    powers = ListField(line())
    # The automatic powers that the tray showed. One listed here but not in `powers` is off.
    automatic = ListField(line())
    attack = forms.BooleanField(required=False)
    targets = ListField(uid_field())
    weapon = uid_field()
    defends = uid_field()
    spell = uid_field()
    victim = uid_field()
    sacrifice = forms.IntegerField(min_value=1, max_value=20, required=False)
    trial = one_of((Trial.RECOVERY, Trial.MULE), required=False)
    revels = uid_field()
    item = line(required=False)
    bracket = one_of(Bracket, required=False)
    price = forms.IntegerField(required=False)
    token = forms.BooleanField(required=False)
    skill = uid_field()
    background = forms.BooleanField(required=False)
    flaws = ListField(uid_field())
    penalty = penalty_field()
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
            # P3 needs only the highest Penalty and whether there are others, so any small one does.
            penalties += (min(CALLED_PENALTIES),)
        skill = "" if data["skill"] == PUSH else data["skill"]
        return Choices(
            skill=skill,
            push=data["skill"] == PUSH,
            background=data["background"],
            flaws=tuple(dict.fromkeys(data["flaws"])),
            penalties=penalties,
            # Ignore tags ticked for a different Skill, so that this Skill's defaults apply.
            tags=tuple(data["tags"]) if data["tags_for"] == f"for-{skill}" else None,
            claimed=tuple(data["claimed"]),
            ally=data["ally"],
            helps=data["helps"],
            ask=data["ask"],
            secret=data["secret"],
            serendipity=data["serendipity"],
            ruling=data["ruling"] or 0,
            reason=data["reason"],
            powers=tuple(data["powers"]),
            off=tuple(key for key in data["automatic"] if key not in data["powers"]),
            attack=data["attack"],
            targets=tuple(dict.fromkeys(data["targets"])),
            weapon=data["weapon"],
            defends=data["defends"],
            spell=data["spell"],
            victim=data["victim"],
            sacrifice=data["sacrifice"] or 1,
            trial=data["trial"],
            revels=data["revels"],
            item=data["item"],
            bracket=data["bracket"] or Bracket.Standard,
            price=data["price"],
            token=data["token"],
        )


class EffectForm(forms.Form):
    effect = one_of(Effect)
    replaces = forms.ChoiceField(choices=named(Effect), required=False)


class CorrectionForm(forms.Form):
    die = line(30, required=False)


class AskForm(forms.Form):
    scholars = ListField(uid_field())
    purpose = line(200, required=False)
    skill = line(required=False)
    penalty = penalty_field()
    tags = _tags()


class NumberForm(forms.Form):
    track = one_of(SHOWN_TRACKS)
    value = forms.IntegerField()
    seen = forms.IntegerField(required=False)
    reason = line(200, required=False)


class DealForm(forms.Form):
    amount = forms.IntegerField(min_value=-99, max_value=99)
    source = line(required=False)
    stain = one_of(STAINS, required=False)
    eldritch = forms.BooleanField(required=False)
    also = ListField(uid_field(), 60)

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
    die = one_of(SKILL_DICE)
    tags = _tags()


class AnswerForm(forms.Form):
    answer = one_of(Answer)
    name = line(required=False)


class StepForm(forms.Form):
    step = one_of((*STEPS, REVIEW), required=False)
    look = line(required=False)
    buy = one_of(Buy, required=False)
    ruling = forms.BooleanField(required=False)


class ChoiceForm(forms.Form):
    choice = one_of(CHOICES)
    key = line(required=False)
    name = line(required=False)


class KeyForm(forms.Form):
    key = line(required=False)
    ruling = forms.BooleanField(required=False)


class BuyForm(KeyForm):
    buy = one_of(Buy)
    name = line(required=False)


class WordsForm(forms.Form):
    words = line(200, required=False)


class TokenForm(WordsForm):
    buys = one_of(("a clue", "a story development"), required=False)
    taker = uid_field()
    trade = forms.IntegerField(required=False, min_value=1)


class DebtForm(forms.Form):
    owes = forms.BooleanField(required=False)
    other = uid_field()
    name = line(required=False)
    cause = line(200, required=False)


class LoadForm(forms.Form):
    load = one_of(Load)


class FamilyForm(forms.Form):
    family = line(required=False)


class PriceForm(forms.Form):
    item = line()
    bracket = one_of(Bracket, required=False)
    price = forms.IntegerField(required=False)

    def wanted(self) -> Wanted:
        item, bracket, price = (self.cleaned_data[name] for name in ("item", "bracket", "price"))
        if bracket is None and price is None:
            raise Refusal("Type a price, or tap a bracket.", "price")
        return equipment.priced(item, bracket or Bracket.Standard, price)


class AwardForm(forms.Form):
    xp = forms.IntegerField(min_value=0, max_value=99)
    scholars = ListField(uid_field())


class HoursForm(forms.Form):
    hours = forms.IntegerField(min_value=1, max_value=1000)
    scholars = ListField(uid_field())


class MaybeNameForm(forms.Form):
    name = line(required=False)


class HistoryForm(forms.Form):
    track = one_of(SHOWN_TRACKS, required=False)


class FateForm(forms.Form):
    fate = one_of(Scholar.Fate)


class EarnForm(forms.Form):
    amount = forms.IntegerField(min_value=1, max_value=100_000)
    spend = forms.BooleanField(required=False)
    reason = line(200, required=False)


class SpellForm(forms.Form):
    """Either the `key` of a Spell in the pack, or the details of a new one."""

    key = line(required=False)
    name = line(required=False)
    preparation = line(ELEMENT_LENGTH, required=False)
    target = line(ELEMENT_LENGTH, required=False)
    component = line(ELEMENT_LENGTH, required=False)
    effect = line(ELEMENT_LENGTH, required=False)
    harms = forms.BooleanField(required=False)
    heals = forms.IntegerField(min_value=0, max_value=20, required=False)
    penalty = penalty_field()

    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        texts = {name: data[name] for name in ("preparation", "target", "component", "effect")}
        numbers = {name: data[name] or 0 for name in ("heals", "penalty")}
        return {**texts, **numbers, "harms": data["harms"]}


class PassiveForm(forms.Form):
    family = one_of(FAMILIES)


class AfterCastingForm(forms.Form):
    glamour = one_of(GLAMOURS, required=False)
    gift_to = uid_field()
    bearer = uid_field()


class MisspellForm(forms.Form):
    misspell = line(300, required=False)
