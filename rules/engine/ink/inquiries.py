"""Inquiries (Find Cryptic Data): slots, guess windows and hints (rules C1 to C4)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.spec import FREE, Cost

SECRET_DIE = 100
LEAST_REACH = 2
CONCLUSION_REST = 8
UNVERIFIED_REST = 3
# C3
HOURS_OR_REST_PER_STRESS = 8
CRUX, LAST = 1, 5


class InquiryKind(StrEnum):
    MYSTERY = "mystery"
    RESEARCH = "research"
    SPELL = "spell"


SLOTS = {
    InquiryKind.MYSTERY: ("Crime", "Motive", "Implement", "Method", "Perpetrator"),
    InquiryKind.RESEARCH: ("Question", "Hypothesis", "Experiment", "Analysis", "Conclusion"),
    InquiryKind.SPELL: ("Name", "Preparation", "Target", "Component", "Effect"),
}


class SlotStatus(StrEnum):
    EMPTY = "empty"
    UNVERIFIED = "unverified"
    FOUND = "found"


class FillMethod(StrEnum):
    NONE = "none"
    SEARCH = "search"
    REST = "rest"


class Currency(StrEnum):
    STRESS = "Stress"
    HOURS = "hours"
    REST = "Rest"


@dataclass(frozen=True)
class NumberRange:
    """Inclusive at both ends."""

    low: int = 1
    high: int = SECRET_DIE

    def __len__(self) -> int:
        return max(self.high - self.low + 1, 0)

    def __contains__(self, number: int) -> bool:
        return self.low <= number <= self.high

    def __and__(self, other: "NumberRange") -> "NumberRange":
        return NumberRange(max(self.low, other.low), min(self.high, other.high))

    def __str__(self) -> str:
        return f"{self.low}–{self.high}"


@dataclass(frozen=True)
class Hint:
    points: int
    name: str
    spans: tuple[NumberRange, ...]

    def price(self, currency: Currency) -> str:
        per_point = 1 if currency is Currency.STRESS else HOURS_OR_REST_PER_STRESS
        return f"{self.points * per_point} {currency}"

    def cost(self, currency: Currency) -> Cost:
        """The cost of one instalment. Hours are only logged."""
        if currency is Currency.STRESS:
            return Cost(stress=self.points)
        return Cost(rest=HOURS_OR_REST_PER_STRESS) if currency is Currency.REST else FREE

    def parts(self, currency: Currency) -> int:
        """The number of instalments: nobody holds 16 Rest, so Rest is paid 8 at a time."""
        return self.points if currency is Currency.REST else 1

    def about(self, secret: int) -> NumberRange:
        return next(span for span in self.spans if secret in span)


_HALVES = NumberRange(1, 50), NumberRange(51, 100)
_THIRDS = NumberRange(1, 33), NumberRange(34, 66), NumberRange(67, 100)
_QUARTERS = NumberRange(1, 25), NumberRange(26, 50), NumberRange(51, 75), NumberRange(76, 100)
HINTS = {
    1: Hint(1, "which half", _HALVES),
    2: Hint(2, "which third", _THIRDS),
    3: Hint(3, "which quarter", _QUARTERS),
}


def reach_of(total: int) -> int:
    return max(total, LEAST_REACH)


def guess_window(number: int, total: int) -> NumberRange:
    """C2: as far as the total to each side, with no wrap-around."""
    return NumberRange(number - reach_of(total), number + reach_of(total)) & NumberRange()


def count_covered(guess: int, total: int, left: NumberRange) -> int:
    """How many of the numbers that are left a guess would find. It never reads the secret."""
    return len(guess_window(guess, total) & left)


def chance_to_find(chance_above: Callable[[int], float], left: NumberRange) -> float:
    """The chance that a guess in the middle of the numbers that are left finds the secret."""
    middle = (left.low + left.high) // 2
    found = float(count_covered(middle, LEAST_REACH, left))
    for total in range(LEAST_REACH + 1, len(left) // 2 + 1):
        gained = count_covered(middle, total, left) - count_covered(middle, total - 1, left)
        found += gained * chance_above(total - 1)
    return found / len(left)


def way_to_fill(
    kind: InquiryKind, number: int, fills: Mapping[int, SlotStatus], switches: Switches
) -> FillMethod:
    """C1. An unverified slot counts as filled, and can still be searched."""
    if number == CRUX or fills[number] is SlotStatus.FOUND:
        return FillMethod.NONE
    others_filled = all(fills[other] is not SlotStatus.EMPTY for other in fills if other != number)
    if kind is InquiryKind.SPELL:
        bought = switches.learning_a_spell == "three_searches" and fills[number] is SlotStatus.EMPTY
        return FillMethod.REST if bought and others_filled else FillMethod.SEARCH
    if number < LAST:
        return FillMethod.SEARCH
    return FillMethod.REST if others_filled else FillMethod.NONE
