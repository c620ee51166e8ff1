"""Template tags for a Scholar's sheet: the boxes of a track, Loads, brackets and powers."""

from collections.abc import Container
from dataclasses import dataclass

from django import template

from rules.engine.claims import Bracket, Gift, Load, Power
from rules.engine.marking import left
from rules.engine.pool import LADDER
from rules.engine.tracks import STRESS_SLOTS
from rules.templatetags.drawing import signed
from sheets.powers import price_of

register = template.Library()


@dataclass(frozen=True)
class Box:
    number: int
    filled: bool
    # Where a tap moves the track. A tap on the last filled box empties it.
    moves_to: int

    @property
    def extra(self) -> bool:
        return self.number > STRESS_SLOTS

    @property
    def mark_die(self) -> int:
        return LADDER[self.number]


@register.filter
def boxes(value: int, most: int) -> list[Box]:
    return [Box(n, n <= value, n - 1 if n == value else n) for n in range(1, most + 1)]


@register.simple_tag
def brackets() -> list[Bracket]:
    return list(Bracket)


@register.filter
def in_brief(power: Power) -> str:
    does = {
        Gift.BONUS: signed(power.amount),
        Gift.EXTRA_D10: "another d10",
        Gift.LESS_STRESS: f"{power.amount} less Stress",
    }
    return " ".join(filter(None, (does.get(power.gift), power.also, price_of(power))))


@register.simple_tag
def loads() -> list[Load]:
    return list(Load)


register.filter("total", left)


@register.filter
def same_as(one: object, other: object) -> bool:
    """For `{% include ... with %}`, which accepts filters but not comparisons."""
    return one == other


@register.filter
def among(one: object, others: Container[object]) -> bool:
    return one in others
