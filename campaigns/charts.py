"""Each Scholar's Stress, Blood and Ink over the sessions, laid out as a line chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from campaigns.models import SessionEnd
from rules.engine.blood_and_ink import depth
from rules.engine.tracks import STAIN_SLOTS
from rules.models import Table
from sheets.models import Scholar, Talent

# In the order of `SessionEnd.tracks`.
SERIES = ("Stress", "Blood", "Ink")
# The plot's edges, within the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 34, 302, 10, 130
MOST_LABELS = 7
MOST_MARKERS = 14

# A session's number, "Now" or "End", and a value for each series.
Reading = tuple[str, Sequence[int]]


@dataclass(frozen=True)
class Series:
    label: str
    last: int
    points: str
    markers: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Chart:
    name: str
    fate: str
    readings: tuple[Reading, ...]
    series: tuple[Series, ...]
    # Each label, with its place along its axis.
    across: tuple[tuple[str, int], ...]
    up: tuple[tuple[int, int], ...]


def charts_of(table: Table) -> list[Chart]:
    """None until a session has ended. They share a scale, so that they can be compared."""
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
    return [chart(scholar.name, scholar.fate, each, highest) for scholar, each in found]


def tracks_of(scholar: Scholar) -> list[int]:
    """Stress, then all the Stain that they bear, with what has become Marks and Pigmentations."""
    now, talents = scholar.standing, scholar.talents
    taken = sum(each.kind == Talent.Kind.PIGMENTATION and not each.removed for each in talents)
    return [now.stress, depth(now, "blood_stain"), depth(now, "ink_stain") + taken * STAIN_SLOTS]


def chart(name: str, fate: str, readings: Sequence[Reading], highest: int) -> Chart:
    step = 5 * max(ceil(highest / 20), 1)
    ceiling = step * max(ceil(highest / step), 2)
    last = len(readings) - 1

    def x(index: int) -> int:
        return RIGHT - round((RIGHT - LEFT) * (last - index) / max(last, 1))

    def y(value: int) -> int:
        return BOTTOM - round((BOTTOM - TOP) * value / ceiling)

    def thinned(most: int) -> range:
        """Counted back from the last, which must always show."""
        return range(last, -1, -ceil(len(readings) / most))[::-1]

    series = []
    for track, label in enumerate(SERIES):
        points = [(x(index), y(values[track])) for index, (_, values) in enumerate(readings)]
        line = " ".join(f"{across},{down}" for across, down in points)
        markers = tuple(points[index] for index in thinned(MOST_MARKERS))
        series.append(Series(label, readings[-1][1][track], line, markers))
    return Chart(
        name,
        fate,
        tuple(readings),
        tuple(series),
        tuple((readings[index][0], x(index)) for index in thinned(MOST_LABELS)),
        tuple((value, y(value)) for value in range(0, ceiling + 1, step)),
    )
