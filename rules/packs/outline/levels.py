"""Which pasted line stands under which."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rules.packs.outline.lines import Line
from rules.packs.outline.markers import series_of

DEEPEST = 50


def with_parents(lines: list[Line]) -> Iterator[tuple[Line, Line | None]]:
    """A line's parent is the nearest one above that is indented less."""
    above: list[Line] = []
    for line in lines:
        while above and (line.heading or above[-1].indent >= line.indent):
            above.pop()
        if len(above) >= DEEPEST:
            raise line.refusal(f"this is nested more than {DEEPEST} deep.")
        yield line, above[-1] if above else None
        above.append(line)


def indented_by_markers(lines: list[Line]) -> list[Line]:
    """Copying often drops the indents. Then each new series of markers is one level further in."""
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
