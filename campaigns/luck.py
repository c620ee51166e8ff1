"""Dice statistics: the Scholars' results, compared with the exact odds of what they rolled."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rules.engine.odds import Chances, chances_of
from rules.engine.working import Band, band_of
from rules.index import cards_of, lines_at
from rules.models import Table
from sheets.cards import Tested
from sheets.models import Scholar

MOST_TESTS = 2000


@dataclass(frozen=True)
class Count:
    band: Band
    actual: int
    expected: float
    tests: int

    @property
    def actual_share(self) -> str:
        return f"{self.actual / self.tests:.1%}"

    @property
    def expected_share(self) -> str:
        return f"{self.expected / self.tests:.1%}"


@dataclass(frozen=True)
class Luck:
    name: str
    tests: int
    counts: tuple[Count, ...]


def luck_of(table: Table) -> list[Luck]:
    """Statistics for the whole table, then for each Scholar who has rolled. Empty if nobody has."""
    names = dict(Scholar.objects.filter(table=table, removed=False).values_list("uid", "name"))
    # Filter by subject, so that Foes' tests do not count towards the limit.
    lines = lines_at(table).filter(kind=Tested.kind, card__subject__in=list(names))
    odds = cache(chances_of)
    rolled: dict[str, list[tuple[Band, Chances]]] = defaultdict(list)
    for card in cards_of(lines, MOST_TESTS):
        working = Tested.of(card).roll.working
        parts = tuple(line.part for line in working.lines)
        rolled[card.subject].append((band_of(working.rolled), odds(parts)))
    if not rolled:
        return []
    return [
        _statistics("The table", [test for tests in rolled.values() for test in tests]),
        *(_statistics(name, rolled[uid]) for uid, name in names.items() if uid in rolled),
    ]


def _statistics(name: str, tests: Sequence[tuple[Band, Chances]]) -> Luck:
    fell = [band for band, _ in tests]
    counts = tuple(
        Count(band, fell.count(band), sum(odds[index] for _, odds in tests), len(tests))
        for index, band in enumerate(Band)
    )
    return Luck(name, len(tests), counts)
