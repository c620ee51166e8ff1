from dataclasses import dataclass

from django import template

from rules.engine.pool import LADDER
from rules.engine.tracks import STRESS_SLOTS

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
