"""Where a pasted entry's name ends, and its description begins."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

_QUOTED = r'"([^"]+)"|“([^“”]+)”|\'(.+?)\'|\u2018(.+?)’'
_BOLD = r"\*\*\*?([^*]+?)[.:]?\*\*\*?|__([^_]+?)[.:]?__"
# Unlike bold, italics are as often on a name's first word as on all of it.
_ITALIC = r"[*_]([^*_]+?)[.:]?[*_](?! [^:]{1,60}:)"
_SEPARATOR = re.compile(r"\s*(?:(?P<colon>:(?=\s|$)|[\t\uff1a])| [-–|] | -- |—+)\s*")
# Quotes may be round a name's first word, as in "Mad" Tom, so a space after them is not enough.
_SET_OFF = re.compile(
    rf"(?:{_QUOTED}|{_BOLD}|{_ITALIC})(?:{_SEPARATOR.pattern}|\. |\.?$|(?<=[*_]) )"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_]+)(?<=\S)\1(?![\w*])")
FULL_STOPS = ".。।\u06d4"
_STOP = re.compile(r"(?<![\s.])(?!(?<=\b[Nn][Oo])\. \d)(?:[.।\u06d4!?؟](?:\s+|$)|。\s*)")
_ABBREVIATION = re.compile(
    r"(?<![\w’'])(?:[a-z]|st|ste|mt|mr|mrs|ms|mme|mlle|dr|prof|rev|fr|br|sr|jr|hon|insp|capt|col"
    r"|gen|lt|sgt|vs|vol)\.$",
    re.IGNORECASE,
)


class Separator(Enum):
    # Or a tab, or the end of a name in bold.
    COLON = auto()
    DASH = auto()
    STOP = auto()


class Split(NamedTuple):
    name: str
    description: str = ""
    separator: Separator | None = None


def split(text: str) -> Split:
    """At the first separator. A stop with one word between it and another is part of the name."""
    if found := _SET_OFF.match(text):
        name, rest = next(filter(None, found.groups())), unquoted(text[found.end() :])
        return Split(name, rest, Separator.COLON if rest or text[0] in "*_" else None)
    text = _EMPHASIS.sub(r"\2", text)
    found = _SEPARATOR.search(text, 1)
    head = text[: found.start()] if found else text
    for stop in stops_in(head):
        if not found or " " in head[stop.end() :]:
            name, rest = head[: stop.start() + 1].rstrip(FULL_STOPS), unquoted(text[stop.end() :])
            return Split(name, rest, Separator.STOP if rest else None)
    if not found:
        return Split(text)
    separator = Separator.COLON if found["colon"] else Separator.DASH
    return Split(head, unquoted(text[found.end() :]), separator)


def stops_in(text: str) -> Iterator[re.Match[str]]:
    """The ends of its sentences, of which "St. Gall" and "No. 9" have none."""
    for stop in _STOP.finditer(text):
        if not _ABBREVIATION.search(text, max(stop.start() - 4, 0), stop.start() + 1):
            yield stop


def unquoted(text: str) -> str:
    text = _EMPHASIS.sub(r"\2", text)
    # A spreadsheet doubles the quotes within a cell that it has put in quotes.
    if cell := re.fullmatch(r'"((?:[^"]|"")+)"', text):
        return cell[1].replace('""', '"')
    found = re.fullmatch(_QUOTED, text)
    return next(filter(None, found.groups())) if found else text
