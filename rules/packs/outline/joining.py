"""Rejoining wrapped lines. Each line is a new entry unless it clearly continues the last."""

import re
from dataclasses import replace

from rules.models import NAME_LENGTH
from rules.packs.outline.lines import OutlineLine
from rules.packs.outline.names import FULL_STOPS, split_name
from rules.packs.outline.terms import BRACKETS

# A line this long is probably a wrapped sentence, and not a name.
LONG_LINE = 30

_FULL_STOP = re.compile(rf"[{FULL_STOPS}][\"”’'*_)]*$")
_FINISHED = re.compile(rf"[{FULL_STOPS}!?؟…\])][\"”’'*_]*$")
_BROKEN_OFF = re.compile(r"(?i)(?:,|\w-|\s(?:the|and|or|of))$")
_PREREQUISITE = re.compile(r"(?i)(?:requires|prerequisites?|needs(?=:|.*\.$))(?::| [^:]+$)")


def join_wrapped(
    lines: list[OutlineLine], *, has_descriptions: bool, is_tree: bool
) -> list[OutlineLine]:
    has_sentences = any(_FULL_STOP.search(_without_brackets(each)) for each in lines)
    entries = lines[:1]
    for line in lines[1:]:
        entry, is_plain = entries[-1], not (line.marker or line.heading)
        if is_plain and (not _without_brackets(line) or _is_enclosed(entry.text, line.text)):
            entries[-1] = _joined(entry, line)
        elif is_plain and is_tree and _PREREQUISITE.match(_without_brackets(line)):
            entries[-1] = _with_description(entry, line, "\n")
        elif has_descriptions and _continues_description(entry, line, is_tree, has_sentences):
            entries[-1] = _with_description(entry, line)
        elif is_plain and not has_descriptions and _continues_name(entry, line):
            entries[-1] = _joined(entry, line)
        else:
            entries.append(line)
    return entries


def _continues_description(
    entry: OutlineLine, line: OutlineLine, is_tree: bool, has_sentences: bool
) -> bool:
    above, own = split_name(_without_brackets(entry)), split_name(_without_brackets(line))
    if line.heading or (own.separator == ":" and len(own.name) <= NAME_LENGTH):
        return False
    if line.indent > entry.indent and not is_tree:
        return True
    if line.marker:
        return False
    is_long = has_sentences and len(line.text) >= LONG_LINE and "[" not in line.text
    is_sentence = is_long or bool(_FULL_STOP.search(_without_brackets(line)))
    if above.separator and not _FINISHED.search(entry.text):
        return is_sentence or bool(entry.marker or _BROKEN_OFF.search(entry.text))
    if entry.marker or entry.heading:
        return is_sentence
    if own.separator or entry.text.endswith("]"):
        return False
    if above.separator:
        return is_long and line.indent == entry.indent
    return is_sentence and not _FULL_STOP.search(entry.text)


def _continues_name(entry: OutlineLine, line: OutlineLine) -> bool:
    return bool(entry.marker) and (line.indent > entry.indent or len(entry.text) >= LONG_LINE)


def _is_enclosed(above: str, below: str) -> bool:
    """Whether a bracket, or a spreadsheet's quoted cell, is still open where `below` begins."""
    if above.rfind("[") > above.rfind("]"):
        return "[" not in below.partition("]")[0]
    cell = above.rpartition("\t")[2]
    # With no tab on either side, the quote is not known to be a spreadsheet's.
    return cell.startswith('"') and cell.count('"') % 2 == 1 and ("\t" in above or '"\t' in below)


def _without_brackets(line: OutlineLine) -> str:
    return BRACKETS.sub("", line.text).partition("[")[0].strip()


def _with_description(entry: OutlineLine, line: OutlineLine, space: str = " ") -> OutlineLine:
    """Append the line to the entry's description, starting one if it has only a name."""
    if split_name(_without_brackets(entry)).separator:
        return _joined(entry, line, space)
    return _joined(replace(entry, text=entry.text.rstrip(FULL_STOPS)), line, ": ")


def _joined(entry: OutlineLine, line: OutlineLine, space: str = " ") -> OutlineLine:
    is_hyphenated = entry.text.endswith("-") and entry.text[-2:-1].isalpha()
    text = entry.text + ("" if is_hyphenated else space) + line.text
    return replace(entry, text=text, joined=(*entry.joined, line))
