"""The odds explorer’s form."""

from django import forms

from rules.engine.ink.rolls.dice_pool import BONUS_TIERS, FLAT, SKILL_DICE
from rules.templatetags.icons_and_dice import signed

_FLAT_CHOICES = {bonus: signed(bonus) if bonus else "None" for bonus in range(-2, 7)}


def _choice_field(label: str, choices: dict[int, str]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, required=False)


def _die_choices(sizes: tuple[int, ...], flat: str = "") -> dict[int, str]:
    return {0: "None"} | {size: flat if size == FLAT else f"d{size}" for size in sizes}


class OddsForm(forms.Form):
    d10s = _choice_field("Number of d10", {count: str(count) for count in (1, 2, 3)})
    skill = _choice_field("Skill die", _die_choices(SKILL_DICE))
    background = _choice_field("Background die", _die_choices(BONUS_TIERS, "+1"))
    flat = _choice_field("Flat bonus", _FLAT_CHOICES)
    penalty = _choice_field("Penalty", _die_choices(BONUS_TIERS, "−1"))

    def clean(self) -> dict[str, int]:
        """Default to one d10 and no modifiers."""
        asked = {name: value for name, value in self.cleaned_data.items() if value}
        return dict.fromkeys(self.fields, 0) | {"d10s": 1} | asked

    def rows(self) -> list[tuple[forms.BoundField, int, str]]:
        """Each field, with its chosen value and the id of its rule."""
        cited = {"d10s": "H2", "skill": "T1", "background": "B1", "flat": "T5", "penalty": "P1"}
        return [(field, self.cleaned_data[field.name], cited[field.name]) for field in self]
