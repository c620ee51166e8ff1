"""A line is an entry, unless it plainly continues the one above."""

import re
from dataclasses import replace

from rules.models import NAME_LENGTH
from rules.packs.outline.levels import with_parents
from rules.packs.outline.lines import Line
from rules.packs.outline.names import FULL_STOPS, Separator, split
from rules.packs.outline.terms import BRACKETS

# Few pages wrap a shorter line, and few names are as long.
FULL_LINE = 30
# Within a paragraph, a long word on the next line can leave one this short.
RAGGED_LINE = 20

_CLOSERS = "\"”’'*_"
_FINISHED = (*FULL_STOPS, *"!?؟…])")
_BROKEN_OFF = re.compile(r"(?:,|\w-|\s(?:the|and|or|of))$", re.IGNORECASE)
_PREREQUISITE = re.compile(
    r"(?:needs|requires|prerequisites?):|(?:requires|prerequisites?) [^:]+$|needs [^:]+\.$",
    re.IGNORECASE,
)


def join_wrapped(lines: list[Line], *, has_descriptions: bool, is_tree: bool) -> list[Line]:
    entries = lines[:1]
    for line, is_sentence in zip(lines[1:], _sentences(lines[1:]), strict=True):
        entry, words = entries[-1], _words(line.text)
        if line.marker or line.heading:
            entries.append(line)
        elif not words or _is_enclosed(entry.text, line.text):
            entries[-1] = _joined(entry, line)
        elif is_tree and _PREREQUISITE.match(words):
            entries[-1] = _described(entry, line, "\n")
        elif has_descriptions and _continues_description(entry, line, is_sentence, is_tree):
            entries[-1] = _described(entry, line)
        elif not has_descriptions and _continues_name(entry, line):
            entries[-1] = _joined(entry, line)
        else:
            entries.append(line)
    return entries


def join_indented(lines: list[Line]) -> list[Line]:
    """Outside a tree, an indented line describes the one above, unless both have descriptions."""
    entries: list[Line] = []
    for line, parent in with_parents(lines):
        if not parent or (_separator(parent) and _separator(line) not in (None, Separator.STOP)):
            entries.append(line)
        elif entries[-1] is parent:
            entries[-1] = _described(parent, line)
        else:
            raise line.refusal(
                "this list has no levels. Line its entries up, "
                "with at most one line of description under each."
            )
    return entries


def _continues_name(entry: Line, line: Line) -> bool:
    return bool(entry.marker) and (line.indent > entry.indent or _is_cut(entry))


def _continues_description(entry: Line, line: Line, is_sentence: bool, is_tree: bool) -> bool:
    if _has_name(line, entry):
        return False
    if _separator(entry) and not _is_finished(entry.text):
        hangs = entry.marker or (line.indent > entry.indent and not is_tree)
        return is_sentence or bool(hangs or _BROKEN_OFF.search(entry.text))
    if entry.marker or entry.heading:
        return is_sentence
    is_long = len(_words(line.text)) >= FULL_LINE
    if _separator(entry):
        return is_sentence and is_long and not entry.text.endswith("]")
    is_set_under = is_long or line.indent > entry.indent
    return is_sentence and is_set_under and not _is_finished(_words(entry.text))


def _has_name(line: Line, entry: Line) -> bool:
    """Wrapped prose holds dashes and full stops too, so they count only where none is expected."""
    own, above = _separator(line), _separator(entry)
    if own is Separator.DASH:
        return above in (None, Separator.DASH) or not _is_cut(entry)
    if own is Separator.STOP:
        if above not in (None, Separator.STOP) and len(split(line.text).name) >= FULL_LINE:
            return False
        return not (entry.marker or entry.heading or (above and _is_cut(entry)))
    return own is Separator.COLON


def _is_enclosed(above: str, below: str) -> bool:
    """Whether a bracket, or a spreadsheet's quoted cell, is still open where `below` begins."""
    if above.rfind("[") > above.rfind("]"):
        return "[" not in below.partition("]")[0]
    cell = above.rpartition("\t")[2]
    # With no tab on either side, the quote is not known to be a spreadsheet's.
    return cell.startswith('"') and cell.count('"') % 2 == 1 and ("\t" in above or '"\t' in below)


def _sentences(lines: list[Line]) -> list[bool]:
    """Whether each ends in a full stop, runs on to one, or is too long for a name."""
    found, runs_on = [], False
    for line in reversed(lines):
        words, separator = _words(line.text), _separator(line)
        is_sentence = (
            words.rstrip(f"{_CLOSERS})").endswith(tuple(FULL_STOPS))
            or (runs_on and len(words) >= RAGGED_LINE and not line.text.endswith("]"))
            or (not separator and len(words) > NAME_LENGTH)
        )
        found.append(is_sentence)
        is_named = separator in (Separator.COLON, Separator.DASH)
        runs_on = is_sentence and not (line.marker or line.heading or is_named)
    return found[::-1]


def _is_cut(entry: Line) -> bool:
    last = entry.joined[-1].text if entry.joined else entry.text
    return bool(_BROKEN_OFF.search(last)) or (len(last) >= FULL_LINE and not _is_finished(last))


def _is_finished(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_FINISHED)


def _separator(line: Line) -> Separator | None:
    name, _, separator = split(_words(line.text))
    return separator if len(name) <= NAME_LENGTH else None


def _words(text: str) -> str:
    return BRACKETS.sub("", text).partition("[")[0].strip()


def _described(entry: Line, line: Line, space: str = " ") -> Line:
    """What follows a bare name describes it."""
    if _separator(entry):
        return _joined(entry, line, space)
    return _joined(replace(entry, text=entry.text.rstrip(FULL_STOPS)), line, ": ")


def _joined(entry: Line, line: Line, space: str = " ") -> Line:
    is_hyphenated = entry.text.endswith("-") and entry.text[-2:-1].isalpha()
    text = entry.text + ("" if is_hyphenated else space) + line.text
    return replace(entry, text=text, joined=(*entry.joined, line, *line.joined))
