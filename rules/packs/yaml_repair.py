"""Repairing YAML that an editor has mangled: tabs, curly quotes and Markdown fences."""

import json
import re
from collections.abc import Iterator

TAB_WIDTHS = (2, 4, 8)
_INDENT = re.compile(r"^[ \t\xa0-]+", re.MULTILINE)
# A Markdown code fence, left on a pack that was copied out of a chat message.
_FENCE = re.compile(r"^\ufeff?```\w*$", re.MULTILINE)
# A line's indent, dashes and field, and then its value.
_LINE = re.compile(r"^([ -]*+(?:[\w -]++:[ \t]++)?)(.+)", re.MULTILINE)
_CURLED = "“([^“”]*+)”|\u2018([^\u2018]*?)’"
_WHOLE_VALUE = re.compile(rf"(?:{_CURLED})(?=\s*$|\s+#)")
_IN_BRACKETS = re.compile(rf"(?<=[\[{{,:]) ?(?:{_CURLED})(?=\s*[,\]}}])")


def repaired_versions(text: str) -> Iterator[str]:
    """Yield the repaired text, once for each common tab width if it is indented with tabs."""
    text = re.sub(r"\r\n?", "\n", text)
    text = _FENCE.sub("", text).replace(":\xa0", ": ")
    has_tabs = any("\t" in indent for indent in _INDENT.findall(text))
    for width in TAB_WIDTHS if has_tabs else TAB_WIDTHS[:1]:
        yield _LINE.sub(_with_straight_quotes, _with_spaces(text, width))


def _with_spaces(text: str, width: int) -> str:
    return _INDENT.sub(lambda indent: indent[0].replace("\xa0", " ").expandtabs(width), text)


def _with_straight_quotes(line: re.Match[str]) -> str:
    """Straighten only the quotes around a whole value. Any others are part of the text."""
    lead, value = line[1], line[2]
    if lead.strip() and (whole := _WHOLE_VALUE.match(value)):
        return lead + _straight(whole).lstrip() + value[whole.end() :]
    if value[0] in "[{" and '"' not in value:
        return lead + _IN_BRACKETS.sub(_straight, value)
    return line[0]


def _straight(curled: re.Match[str]) -> str:
    words = curled[1] or (curled[2] or "").replace("’’", "’")
    return f" {json.dumps(words, ensure_ascii=False)}"
