"""Dice statistics: the Scholars' results, compared with the exact odds of what they rolled."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rules.engine.ink.rolls.breakdown import Band, band_of
from rules.engine.odds import Chances, chances_of
from rules.log.search_index import load_cards, search_log
from rules.models import Table
from sheets.ink.log.cards import RollCard
from sheets.models import Scholar

MAX_TESTS = 2000


@dataclass(frozen=True)
class BandCount:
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
class DiceStatistics:
    name: str
    tests: int
    counts: tuple[BandCount, ...]


def dice_statistics_of(table: Table) -> list[DiceStatistics]:
    """Statistics for the whole table, then for each Scholar who has rolled. Empty if nobody has."""
    names = dict(Scholar.objects.filter(table=table, removed=False).values_list("uid", "name"))
    # Filter by subject, so that Foes' tests do not count towards the limit.
    lines = search_log(table).filter(kind=RollCard.kind, card__subject__in=list(names))
    odds = cache(chances_of)
    rolled: dict[str, list[tuple[Band, Chances]]] = defaultdict(list)
    for card in load_cards(lines, MAX_TESTS):
        breakdown = RollCard.of(card).roll.breakdown
        parts = tuple(line.part for line in breakdown.lines)
        rolled[card.subject].append((band_of(breakdown.rolled), odds(parts)))
    if not rolled:
        return []
    return [
        _statistics("The table", [test for tests in rolled.values() for test in tests]),
        *(_statistics(name, rolled[uid]) for uid, name in names.items() if uid in rolled),
    ]


def _statistics(name: str, tests: Sequence[tuple[Band, Chances]]) -> DiceStatistics:
    bands = [band for band, _ in tests]
    counts = tuple(
        BandCount(band, bands.count(band), sum(odds[index] for _, odds in tests), len(tests))
        for index, band in enumerate(Band)
    )
    return DiceStatistics(name, len(tests), counts)
