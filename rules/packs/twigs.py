"""Pasted text as lines within lines, without its bullets and numbers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules.engine.refusal import Refusal
from rules.packs.markers import RANKED, Marker, markers_of

MOST_CHARACTERS = 200_000
MOST_LINES = 3000
LONGEST_LINE = 2000
DEEPEST = 50
TAB = 4
# A word processor's numbers go 1, a, i, and then begin again.
_CYCLE = 3

_UNSEEN = re.compile("[\ufeff\u200b\u2060\xad]")
_RULE = re.compile(r"[-=_*\s]*|```\w*")
_BEFORE_WORDS = re.compile(r"#+\s+|\[[ x]\] |")


@dataclass
class Twig:
    line: int
    words: str
    indent: int
    # Whether Markdown's # stood before it.
    is_heading: bool = False
    marker: Marker | None = None
    under: list["Twig"] = field(default_factory=list)


def twigs_of(text: str) -> list[Twig]:
    """The outermost lines, each with those that are indented under it."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"An outline can be {MOST_CHARACTERS:,} characters. Paste it in parts.")
    numbered = enumerate(_UNSEEN.sub("", text).splitlines(), 1)
    lines = [(number, line) for number, line in numbered if not _RULE.fullmatch(line)]
    if len(lines) > MOST_LINES:
        raise Refusal(f"An outline can be {MOST_LINES:,} lines. Paste it in parts.")
    twigs = [_twig(number, line) for number, line in lines]
    for twig, marker in zip(twigs, markers_of([each.words for each in twigs]), strict=True):
        if marker:
            twig.marker, twig.words = marker, twig.words[marker.length :]
            twig.indent += TAB * marker.dots
        if before := _BEFORE_WORDS.match(twig.words):
            twig.words, twig.is_heading = twig.words[before.end() :], "#" in before[0]
    return nested(each for each in twigs if each.words)


def require_brief(line: int, words: str) -> None:
    if len(words) > LONGEST_LINE:
        raise Refusal(f"Line {line}: an entry can be {LONGEST_LINE:,} characters.")


def nested(lines: Iterable[Twig]) -> list[Twig]:
    outermost: list[Twig] = []
    above: list[Twig] = []
    for twig in (replace(each, under=[]) for each in lines):
        while above and (twig.is_heading or above[-1].indent >= twig.indent):
            above.pop()
        if len(above) >= DEEPEST:
            raise Refusal(f"Line {twig.line}: this is nested more than {DEEPEST} deep.")
        (above[-1].under if above else outermost).append(twig)
        above.append(twig)
    return outermost


def flattened(twigs: list[Twig], parent: Twig | None = None) -> Iterator[tuple[Twig, Twig | None]]:
    for twig in twigs:
        yield twig, parent
        yield from flattened(twig.under, twig)


def indented_by_markers(lines: list[Twig]) -> list[Twig]:
    """Copying often drops the indents, and then only the markers tell the levels apart."""
    if len({each.indent for each in lines}) > 1:
        return lines
    leaders = [a for a, b in pairwise(lines) if b.marker and not (a.marker or a.is_heading)]
    if len(leaders) == 1:
        raise Refusal(
            f"Line {leaders[0].line}: “{leaders[0].words[:60]}” has no bullet, and the next line "
            "has. Give it one too, or indent the lines that need it."
        )
    levels: list[Marker] = []
    indented = []
    for twig in lines:
        if twig.marker:
            levels[_level(twig.line, twig.marker, levels) :] = [twig.marker]
        else:
            levels.clear()
        indented.append(replace(twig, indent=len(levels)))
    return indented


def _level(line: int, marker: Marker, levels: list[Marker]) -> int:
    """`levels` holds the last marker of each level that is open."""
    alike = [at for at, each in enumerate(levels) if each.kind == marker.kind][::-1]
    if marker.number == 1:
        alike = [at for at in alike if levels[at].dress == marker.dress]
        alike = [at for at in alike if len(levels) - at < _CYCLE]
    if alike:
        return next((at for at in alike if levels[at].number + 1 == marker.number), alike[0])
    inner = RANKED[RANKED.index(marker.kind) + 1 :] if marker.kind in RANKED else ()
    if any(each.kind in inner for each in levels):
        raise Refusal(
            f"Line {line}: its bullet belongs further out than those above it. "
            "Indent each line under the one that it needs."
        )
    return len(levels)


def _twig(number: int, line: str) -> Twig:
    words = line.strip()
    require_brief(number, words)
    indent = len(line[: -len(line.lstrip())].expandtabs(TAB))
    return Twig(
        number, re.sub(r"\s\s+", lambda gap: "\t" if "\t" in gap[0] else "  ", words), indent
    )
