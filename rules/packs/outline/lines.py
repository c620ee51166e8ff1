"""Splitting pasted text into lines, and separating their indents, bullets and numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.refusal import Refusal
from rules.packs.outline.markers import markers_of

MAX_CHARACTERS = 200_000
MAX_LINES = 3000
LONGEST_ENTRY = 2000
TAB = 4

# Byte-order marks, soft hyphens, zero-width spaces and marks of direction.
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\xad\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_FULL_WIDTH_BRACKETS = str.maketrans("\uff3b\uff3d【】", "[][]")
_BLANK_OR_RULE = re.compile(r"[-=_*|:\s]*|```\w*")
_HEADING_OR_CHECKBOX = re.compile(r"^(?:#+\s+|\[[ xX]\] )")


class OutlineError(Refusal):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"Line {line}: {cause}")
        self.line = line


@dataclass(frozen=True)
class OutlineLine:
    number: int
    text: str
    indent: int
    # Its bullet or number, as written.
    marker: str
    # Its Markdown heading level, or 0.
    heading: int
    # The later lines whose words have been added to `text`.
    joined: tuple["OutlineLine", ...] = ()

    def __post_init__(self) -> None:
        if len(self.text) > LONGEST_ENTRY:
            raise self.refusal(f"an entry can be {LONGEST_ENTRY:,} characters.")

    def refusal(self, cause: str) -> OutlineError:
        return OutlineError(self.number, cause)


def lines_of(text: str, units: Sequence[str]) -> list[OutlineLine]:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"An outline can be {MAX_CHARACTERS:,} characters. Paste it in parts.")
    numbered = enumerate(_INVISIBLE.sub("", text).translate(_FULL_WIDTH_BRACKETS).splitlines(), 1)
    written = {number: each for number, each in numbered if not _BLANK_OR_RULE.fullmatch(each)}
    if len(written) > MAX_LINES:
        raise Refusal(f"An outline can be {MAX_LINES:,} lines. Paste it in parts.")
    markers = markers_of([_tidied(each) for each in written.values()], units)
    return [each for each in map(_line, written, written.values(), markers) if each.text]


def _line(number: int, written: str, marker: str) -> OutlineLine:
    indent = len(written[: -len(written.lstrip())].expandtabs(TAB))
    marked = _tidied(written)[len(marker) :]
    text = _HEADING_OR_CHECKBOX.sub("", marked)
    return OutlineLine(number, text, indent, marker, heading=marked.removesuffix(text).count("#"))


def _tidied(written: str) -> str:
    text = written.strip()
    if text.startswith("|") and text.endswith("|"):
        text = text.replace("|", "\t").strip()
    # Word's bullet "o" is known by the tab or the two spaces after it.
    return re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " " * min(len(gap[0]), 2), text)
