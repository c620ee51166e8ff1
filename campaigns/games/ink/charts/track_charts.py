"""Each Scholar's Stress, Blood and Ink over the sessions, laid out as a line chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from campaigns.models import SessionEnd
from rules.engine.ink.character.stain_and_blood_marks import total_stain
from rules.engine.ink.character.tracks import STAIN_SLOTS
from rules.models import Table
from sheets.models import Scholar, Talent

# Each series' key and label, in the order of `SessionEnd.tracks`.
SERIES = (("stress", "Stress"), ("blood", "Blood"), ("ink", "Ink"))
# The plot's edges, within the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 34, 302, 10, 130
MAX_LABELS = 7
MAX_MARKERS = 14

# A session's number, "Now" or "End", and a value for each series.
Reading = tuple[str, Sequence[int]]


@dataclass(frozen=True)
class ChartSeries:
    key: str
    label: str
    last: int
    points: str
    markers: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Chart:
    name: str
    fate: str
    readings: tuple[Reading, ...]
    series: tuple[ChartSeries, ...]
    # Each label, with its place along its axis.
    x_labels: tuple[tuple[str, int], ...]
    y_labels: tuple[tuple[int, int], ...]


def charts_of(table: Table) -> list[Chart]:
    """One chart for each Scholar, all to one scale. Empty until a session has ended."""
    ends = SessionEnd.objects.filter(table=table, removed=False).order_by("number", "pk")
    sessions = dict(ends.values_list("number", "tracks"))
    if not sessions:
        return []
    scholars = Scholar.objects.filter(table=table, removed=False, claimable=False)
    found = []
    for scholar in scholars.order_by("fate", "pk"):
        readings: list[Reading] = [
            (str(number), tracks[scholar.uid])
            for number, tracks in sessions.items()
            if scholar.uid in tracks
        ]
        readings.append(("End" if scholar.fate else "Now", tracks_of(scholar)))
        found.append((scholar, readings))
    highest = max((max(values) for _, each in found for _, values in each), default=0)
    return [build_chart(scholar.name, scholar.fate, each, highest) for scholar, each in found]


def tracks_of(scholar: Scholar) -> list[int]:
    """Stress, total Blood Stain and total Ink Stain, counting Marks and Pigmentations as Stain."""
    stats, taken = scholar.stats, len(scholar.talents_of(Talent.Kind.PIGMENTATION))
    ink = total_stain(stats, "ink_stain") + taken * STAIN_SLOTS
    return [stats.stress, total_stain(stats, "blood_stain"), ink]


def build_chart(name: str, fate: str, readings: Sequence[Reading], highest: int) -> Chart:
    step = 5 * max(ceil(highest / 20), 1)
    ceiling = step * max(ceil(highest / step), 2)
    last = len(readings) - 1

    def x(index: int) -> int:
        return RIGHT - round((RIGHT - LEFT) * (last - index) / max(last, 1))

    def y(value: int) -> int:
        return BOTTOM - round((BOTTOM - TOP) * value / ceiling)

    def spaced_indexes(most: int) -> range:
        """At most this many evenly spaced indexes, always including the last."""
        return range(last, -1, -ceil(len(readings) / most))[::-1]

    series = []
    for track, (key, label) in enumerate(SERIES):
        points = [(x(index), y(values[track])) for index, (_, values) in enumerate(readings)]
        line = " ".join(f"{across},{down}" for across, down in points)
        markers = tuple(points[index] for index in spaced_indexes(MAX_MARKERS))
        series.append(ChartSeries(key, label, readings[-1][1][track], line, markers))
    return Chart(
        name,
        fate,
        tuple(readings),
        tuple(series),
        tuple((readings[index][0], x(index)) for index in spaced_indexes(MAX_LABELS)),
        tuple((value, y(value)) for value in range(0, ceiling + 1, step)),
    )
