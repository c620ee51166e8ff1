"""Where a pasted entry's name ends, and its description begins."""

import re
from collections.abc import Iterator

_QUOTED = r'"([^"]+)"|“([^“”]+)”|\'(.+?)\'|\u2018(.+?)’'
_BOLD = r"\*\*\*?([^*]+?)[.:]?\*\*\*?|__([^_]+?)[.:]?__"
# Unlike bold, italics are as often on a name's first word as on all of it.
_ITALIC = r"[*_]([^*_]+?)[.:]?[*_](?! [^:]{1,60}:)"
_APART = re.compile(r"\s*(?::(?:\s+|$)|\t\s*| [-–|] | -- |—)\s*")
_SET_OFF = re.compile(rf"(?:{_QUOTED}|{_BOLD}|{_ITALIC})(?:{_APART.pattern}|\.? |\.?$)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_]+)(?<=\S)\1(?![\w*])")
_STOP = re.compile(r"(?<![\w.’'])([\w’']+)\)?([.!?])(?:\s+|$)")
_ABBREVIATION = re.compile(
    r"[^\W\d]|st|ste|mt|mr|mrs|ms|mme|mlle|dr|prof|rev|fr|br|sr|jr|hon|capt|col|gen|lt|sgt|vs|vol",
    re.IGNORECASE,
)
# A title leaves these in lower case.
MINOR = frozenset(
    {"a", "an", "the", "and", "or", "of", "in", "on", "at", "to", "for", "by", "with", "from"}
)


def name_and_words(line: str) -> tuple[str, str]:
    found = _SET_OFF.match(line)
    # Quotes may be round a name's first word, as in "Mad" Tom.
    if found and (line[0] in "*_" or not re.search(r"[\"”'’] $", found[0])):
        return next(filter(None, found.groups())), unquoted(line[found.end() :])
    line = _EMPHASIS.sub(r"\2", line)
    apart = _APART.search(line, 1)
    head = line[: apart.start()] if apart else line
    for stop in stops_in(head):
        rest = head[stop.end() :]
        if rest and (not is_title(rest) or next(stops_in(rest), None)):
            return head[: stop.end(2)].removesuffix("."), unquoted(line[stop.end() :])
        if not (rest or apart):
            return head.removesuffix("."), ""
    return head, unquoted(line[apart.end() :]) if apart else ""


def stops_in(words: str) -> Iterator[re.Match[str]]:
    """The ends of its sentences, of which "St. Gall" has none."""
    stops = _STOP.finditer(words)
    return (each for each in stops if each[2] != "." or not _ABBREVIATION.fullmatch(each[1]))


def is_title(words: str) -> bool:
    return not any(each[0].islower() and each not in MINOR for each in words.split())


def has_name(line: str) -> bool:
    """Whether it begins as an entry does, and not as a sentence."""
    name, words = name_and_words(line)
    if not words:
        return line.endswith(":") and is_title(name)
    has_colon = line.removeprefix(name).startswith((":", "\t"))
    return is_title(name) or (has_colon and len(name.split()) <= 4)


def unquoted(words: str) -> str:
    words = _EMPHASIS.sub(r"\2", words)
    found = re.fullmatch(_QUOTED, words)
    return next(filter(None, found.groups())) if found else words
