"""Pasted text as lines within lines, without its bullets and numbers."""

import re
from dataclasses import dataclass, field

from rules.engine.refusal import Refusal

MOST_CHARACTERS = 200_000
MOST_LINES = 3000
LONGEST_LINE = 1000
DEEPEST = 50
TAB = 4

_UNSEEN = re.compile("[\ufeff\u200b\u2060\xad]")
_RULE = re.compile(r"[-=_*\s]*|```\w*")
# Word's bullets come as private characters, and as the letter o.
_BULLET = (
    r"[•◦▪▫■□●○‣\u2043·§➢►❖\uf0a7\uf0b7\uf0d8\uf0fc]\s*|[-*+–—>]\s+|-(?=[^\W\d])|o(?:\t|  )\s*"
)
_NUMBER = r"(?:\(?(?:\d{1,4}|[a-z]|[ivx]{1,6})[.)]|\(?[A-Z]\)|\d{1,4}(?::| [-–—]|(?=\t)))\s+"
_MARKER = re.compile(rf"(?:(?P<dotted>\d+(?:\.\d+)+)\.?\s+|{_BULLET}|{_NUMBER})(?:\[[ x]\] )?")
# These may be the start of a name, as in "J. Harper", unless the whole outline is numbered so.
_DOUBTFUL = re.compile(r"(?:\d{1,4}|[A-Z]\.|[IVX]{1,6}\.)\s+")
_FIRST = ("1", "A.", "I.")


@dataclass
class Twig:
    line: int
    words: str
    indent: int
    # Whether Markdown's # stood before it.
    is_heading: bool = False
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
    doubtful = [found[0].strip() for each in twigs if (found := _DOUBTFUL.match(each.words))]
    if len(doubtful) > max(len(twigs) / 2, 1) and doubtful[0] in _FIRST:
        for twig in twigs:
            if found := _DOUBTFUL.match(twig.words):
                twig.words = twig.words[found.end() :]
    return _nested([each for each in twigs if each.words])


def _twig(number: int, line: str) -> Twig:
    words = line.strip()
    if len(words) > LONGEST_LINE:
        raise Refusal(f"Line {number}: a line can be {LONGEST_LINE:,} characters.")
    indent = len(line[: -len(line.lstrip())].expandtabs(TAB))
    words = re.sub(r"\s\s+", lambda gap: "\t" if "\t" in gap[0] else "  ", words)
    if heading := re.match(r"#+\s+", words):
        return Twig(number, words[heading.end() :], indent, is_heading=True)
    # The space lets a bullet with nothing after it be seen as one.
    if marker := _MARKER.match(f"{words} "):
        indent += TAB * (marker["dotted"] or "").count(".")
        words = words[marker.end() :]
    return Twig(number, words, indent)


def _nested(twigs: list[Twig]) -> list[Twig]:
    outermost: list[Twig] = []
    above: list[Twig] = []
    for twig in twigs:
        while above and (twig.is_heading or above[-1].indent >= twig.indent):
            above.pop()
        if len(above) >= DEEPEST:
            raise Refusal(f"Line {twig.line}: this is nested more than {DEEPEST} deep.")
        (above[-1].under if above else outermost).append(twig)
        above.append(twig)
    return outermost
