"""Splitting a pasted entry into its name and its description."""

import re
from typing import NamedTuple

_QUOTED = r'"([^"]+)"|“([^“”]+)”|\'(.+?)\'|\u2018(.+?)’'
_BOLD = r"\*\*\*?([^*]+?)[.:]?\*\*\*?|__([^_]+?)[.:]?__"
# Italics may cover only a name's first word, so they do not count if a colon soon follows.
_ITALIC = r"[*_]([^*_]+?)[.:]?[*_](?! [^:]{1,60}:)"
_SEPARATOR = re.compile(r"\s*(?::(?=\s|$)|[\t\uff1a]| [-–|] | -- |—+)\s*")
# A name in quotes, bold or italics. Quotes need a separator after them, for "Mad" Tom.
_MARKED_NAME = re.compile(
    rf"(?:{_QUOTED}|{_BOLD}|{_ITALIC})(?:{_SEPARATOR.pattern}|\. |\.?$|(?<=[*_]) )"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_]+)(?<=\S)\1(?![\w*])")
FULL_STOPS = ".。।\u06d4"
# Abbreviations, grouped by length because a lookbehind must have a fixed width.
_TITLES = ("[a-z]", "st|mt|mr|ms|dr|fr|sr|jr|lt|vs", "mrs|mme|rev|col|gen|sgt", "prof|capt|insp")
_NOT_TITLE = "".join(rf"(?<!(?<![\w’'])(?:{each})\.)" for each in _TITLES)
# The full stops in "St. Gall" and "No. 9" do not end a sentence.
SENTENCE_END = re.compile(
    rf"(?i:(?<![\s.])(?:[.।\u06d4!?؟]{_NOT_TITLE}(?!(?<=\bno\.) \d)(?:\s+|$)|。\s*))"
)


class NameAndDescription(NamedTuple):
    name: str
    description: str = ""
    # "." if a sentence end followed the name, ":" for any other separator, or "" for none.
    separator: str = ""


def split_name(text: str) -> NameAndDescription:
    """Split at the first separator or sentence end, but not one word before a separator."""
    if found := _MARKED_NAME.match(text):
        name, rest = next(filter(None, found.groups())), unquoted(text[found.end() :])
        return NameAndDescription(name, rest, ":" if rest or text[0] in "*_" else "")
    text = _EMPHASIS.sub(r"\2", text)
    found = _SEPARATOR.search(text, 1)
    head = text[: found.start()] if found else text
    if (stop := SENTENCE_END.search(head)) and (not found or " " in head[stop.end() :]):
        name, rest = head[: stop.start() + 1].rstrip(FULL_STOPS), unquoted(text[stop.end() :])
        return NameAndDescription(name, rest, "." if rest else "")
    if not found:
        return NameAndDescription(text)
    return NameAndDescription(head, unquoted(text[found.end() :]), ":")


def unquoted(text: str) -> str:
    text = _EMPHASIS.sub(r"\2", text)
    # A spreadsheet doubles the quotes within a cell that it has put in quotes.
    if cell := re.fullmatch(r'"((?:[^"]|"")+)"', text):
        return cell[1].replace('""', '"')
    found = re.fullmatch(_QUOTED, text)
    return next(filter(None, found.groups())) if found else text
