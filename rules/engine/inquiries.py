"""Inquiries (Find Cryptic Data): slots, guess windows and hints (rules C1 to C4)."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules.engine.claims import FREE, Cost
from rules.engine.switches import Switches

SECRET_DIE = 100
LEAST_REACH = 2
CONCLUSION_REST = 8
UNVERIFIED_REST = 3
# C3
PER_POINT = 8
CRUX, LAST = 1, 5


class Kind(StrEnum):
    MYSTERY = "mystery"
    RESEARCH = "research"
    SPELL = "spell"


SLOTS = {
    Kind.MYSTERY: ("Crime", "Motive", "Implement", "Method", "Perpetrator"),
    Kind.RESEARCH: ("Question", "Hypothesis", "Experiment", "Analysis", "Conclusion"),
    Kind.SPELL: ("Name", "Preparation", "Target", "Component", "Effect"),
}


class Fill(StrEnum):
    EMPTY = "empty"
    UNVERIFIED = "unverified"
    FOUND = "found"


class Way(StrEnum):
    NONE = "none"
    SEARCH = "search"
    REST = "rest"


class Currency(StrEnum):
    STRESS = "Stress"
    HOURS = "hours"
    REST = "Rest"


@dataclass(frozen=True)
class Span:
    """Inclusive at both ends."""

    low: int = 1
    high: int = SECRET_DIE

    def __len__(self) -> int:
        return max(self.high - self.low + 1, 0)

    def __contains__(self, number: int) -> bool:
        return self.low <= number <= self.high

    def __and__(self, other: "Span") -> "Span":
        return Span(max(self.low, other.low), min(self.high, other.high))

    def __str__(self) -> str:
        return f"{self.low}–{self.high}"


@dataclass(frozen=True)
class Hint:
    points: int
    name: str
    spans: tuple[Span, ...]

    def price(self, currency: Currency) -> str:
        return f"{self.points * (1 if currency is Currency.STRESS else PER_POINT)} {currency}"

    def cost(self, currency: Currency) -> Cost:
        """The cost of one instalment. Hours are only logged."""
        costs = {Currency.STRESS: Cost(stress=self.points), Currency.REST: Cost(rest=PER_POINT)}
        return costs.get(currency, FREE)

    def parts(self, currency: Currency) -> int:
        """The number of instalments: nobody holds 16 Rest, so Rest is paid 8 at a time."""
        return self.points if currency is Currency.REST else 1

    def about(self, secret: int) -> Span:
        return next(span for span in self.spans if secret in span)


HINTS = {
    1: Hint(1, "which half", (Span(1, 50), Span(51, 100))),
    2: Hint(2, "which third", (Span(1, 33), Span(34, 66), Span(67, 100))),
    3: Hint(3, "which quarter", (Span(1, 25), Span(26, 50), Span(51, 75), Span(76, 100))),
}


def reach_of(total: int) -> int:
    return max(total, LEAST_REACH)


def around(number: int, total: int) -> Span:
    """C2: as far as the total to each side, with no wrap-around."""
    return Span(number - reach_of(total), number + reach_of(total)) & Span()


def covered(guess: int, total: int, left: Span) -> int:
    """How many of the numbers that are left a guess would find. It never reads the secret."""
    return len(around(guess, total) & left)


def way_to_fill(kind: Kind, number: int, fills: Mapping[int, Fill], switches: Switches) -> Way:
    """C1. An unverified slot counts as filled, and can still be searched."""
    if number == CRUX or fills[number] is Fill.FOUND:
        return Way.NONE
    others_filled = all(fill is not Fill.EMPTY for other, fill in fills.items() if other != number)
    if kind is Kind.SPELL:
        bought = switches.learning_a_spell == "three_searches" and fills[number] is Fill.EMPTY
        return Way.REST if bought and others_filled else Way.SEARCH
    if number < LAST:
        return Way.SEARCH
    return Way.REST if others_filled else Way.NONE
