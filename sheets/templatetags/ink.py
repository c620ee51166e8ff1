"""Template tags and filters for Blood & Ink’s tracks, odds and rule links."""

from collections.abc import Container
from dataclasses import dataclass

from django import template

from rules.engine.ink.character.tracks import STRESS_SLOTS
from rules.engine.ink.combat.mark_stress import harm_left
from rules.engine.ink.rolls.breakdown import Band
from rules.engine.ink.rolls.dice_pool import BONUS_TIERS, PoolPart
from rules.engine.ink.rolls.spec import Bracket, Load, Power, PowerKind
from rules.engine.odds import Chances
from rules.templatetags.icons_and_dice import signed
from sheets.ink.pigmentations.power_text import describe_power_cost

register = template.Library()
register.filter("rule_in", PoolPart.rule)
register.filter("total", harm_left)


@dataclass(frozen=True)
class TrackBox:
    number: int
    filled: bool
    # Where a tap moves the track. A tap on the last filled box empties it.
    moves_to: int

    @property
    def extra(self) -> bool:
        return self.number > STRESS_SLOTS

    @property
    def mark_die(self) -> int:
        return BONUS_TIERS[self.number]


@register.filter
def boxes(value: int, most: int) -> list[TrackBox]:
    return [TrackBox(n, n <= value, n - 1 if n == value else n) for n in range(1, most + 1)]


@register.simple_tag
def brackets() -> list[Bracket]:
    return list(Bracket)


@register.filter
def in_brief(power: Power) -> str:
    does = {
        PowerKind.BONUS: signed(power.amount),
        PowerKind.EXTRA_D10: "another d10",
        PowerKind.LESS_STRESS: f"{power.amount} less Stress",
    }
    return " ".join(filter(None, (does.get(power.kind), power.also, describe_power_cost(power))))


@register.simple_tag
def loads() -> list[Load]:
    return list(Load)


@register.filter
def same_as(one: object, other: object) -> bool:
    """For `{% include ... with %}`, which accepts filters but not comparisons."""
    return one == other


@register.filter
def among(one: object, others: Container[object]) -> bool:
    return one in others


@dataclass(frozen=True)
class OddsBarSegment:
    band: Band
    start: str
    width: str
    per_cent: str


@register.filter
def bar_segments(chances: Chances) -> list[OddsBarSegment]:
    """The odds as parts of a bar. Rounding never gives 0% or 100%."""
    start, parts = 0.0, []
    for band, chance in zip(Band, chances, strict=True):
        words = {"0%": "under 1%", "100%": "over 99%"}.get(f"{chance:.0%}", f"{chance:.0%}")
        parts.append(OddsBarSegment(band, f"{start:.1%}", f"{chance:.1%}", words))
        start += chance
    return parts
