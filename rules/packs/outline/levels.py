"""Finding each pasted line's parent, from its indent or its kind of bullet."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rules.packs.outline.lines import OutlineLine
from rules.packs.outline.markers import series_of

MAX_DEPTH = 50


def with_parents(lines: list[OutlineLine]) -> Iterator[tuple[OutlineLine, OutlineLine | None]]:
    """A line's parent is the nearest one above that is indented less."""
    above: list[OutlineLine] = []
    for line in lines:
        while above and (line.heading or above[-1].indent >= line.indent):
            above.pop()
        if len(above) >= MAX_DEPTH:
            raise line.refusal(f"this is nested more than {MAX_DEPTH} deep.")
        yield line, above[-1] if above else None
        above.append(line)


def indented_by_markers(lines: list[OutlineLine]) -> list[OutlineLine]:
    """If copying lost the indents, restore them: each new kind of marker is one level deeper."""
    if len({each.indent for each in lines}) > 1:
        return lines
    levels: list[str] = []
    indented = []
    for above, line in pairwise([lines[0], *lines]):
        series = series_of(line.marker, above.marker) if line.marker else ""
        if series in ("", "•"):
            levels.clear()
        elif series in levels:
            del levels[levels.index(series) :]
        if series:
            levels.append(series)
        indented.append(replace(line, indent=len(levels)))
    return indented
