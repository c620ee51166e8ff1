"""Which pasted line stands under which."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rules.packs.outline.lines import Line
from rules.packs.outline.markers import Marker

DEEPEST = 50
# The bullets of a word processor's list, outermost first.
RANKED = ("•", "◦", "▪")
# Its numbers go 1, a, i, and then begin again.
_CYCLE = 3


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
    """Copying often drops the indents, and then only the markers tell the levels apart."""
    if len({each.indent for each in lines}) > 1:
        return lines
    leaders = [a for a, b in pairwise(lines) if b.marker and not (a.marker or a.heading)]
    if len(leaders) == 1:
        raise leaders[0].refusal(
            f"“{leaders[0].text[:60]}” has no bullet, and the next line has. "
            "Give it one too, or indent the lines that need it."
        )
    # The last marker of each level that is open.
    levels: list[Marker] = []
    indented = []
    for line in lines:
        if line.marker:
            levels[_level(line, line.marker, levels) :] = [line.marker]
        else:
            levels.clear()
        indented.append(replace(line, indent=len(levels)))
    return indented


def _level(line: Line, marker: Marker, levels: list[Marker]) -> int:
    alike = [at for at, each in enumerate(levels) if each.kind == marker.kind][::-1]
    if marker.number == 1:
        alike = [at for at in alike if levels[at].punctuation == marker.punctuation]
        alike = [at for at in alike if len(levels) - at < _CYCLE]
    if alike:
        return next((at for at in alike if levels[at].number + 1 == marker.number), alike[0])
    inner = RANKED[RANKED.index(marker.kind) + 1 :] if marker.kind in RANKED else ()
    if any(each.kind in inner for each in levels):
        raise line.refusal(
            "its bullet belongs further out than those above it. "
            "Indent each line under the one that it needs."
        )
    return len(levels)
