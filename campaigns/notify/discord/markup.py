"""Writing Discord's Markdown, so that users' words stay text and each message fits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

MESSAGE_LENGTH, NAME_LENGTH = 2000, 80
BOLD, ITALIC, STRUCK = "**", "*", "~~"
_ZERO_WIDTH = "\u200b"
# A colon within a word could begin an address or an emoji. The last two would begin a list.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=\S)|^[-+]|(?<=[0-9])\.(?= )")
_NOT_IN_A_NAME = re.compile(r"[\\*_~`|<>\[\]#@:]")
_RESERVED_IN_A_NAME = re.compile(r"disc(?=ord)|cl(?=yde)|^every(?=one$)|^he(?=re$)", re.IGNORECASE)
# Escaping at most doubles a word, so this much of one always fits in a message.
_WORD = re.compile(r"\S{1,400}\s*|\s+")


class Span(NamedTuple):
    text: str
    mark: str = ""


Line = Sequence[Span]


def escape(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        is_full_stop = found[0] == "." and not text[: found.start()].isdigit()
        return found[0] if is_full_stop else f"\\{found[0]}"

    return _MARKUP.sub(escaped, text).replace("@", f"@{_ZERO_WIDTH}")


def username(name: str) -> str:
    """A name has no escapes, and Discord refuses some characters and words in one."""
    printable = "".join(each if each.isprintable() else " " for each in name)
    plain = " ".join(_NOT_IN_A_NAME.sub(" ", printable).split())
    plain = _RESERVED_IN_A_NAME.sub(r"\g<0>·", plain)
    while _length(plain) > NAME_LENGTH:
        plain = f"{plain[:-2]}…"
    return plain or "Someone"


def as_messages(lines: Iterable[Line], *, struck: bool = False) -> list[str]:
    """Break between lines where that is enough, and otherwise between words."""
    messages = [""]
    for line in lines:
        for piece in _pieces(line):
            text = f"{STRUCK}{piece}{STRUCK}" if struck and piece else piece
            if _length(messages[-1]) + 1 + _length(text) > MESSAGE_LENGTH:
                messages.append(text)
            else:
                messages[-1] += f"\n{text}"
    return [each.strip() for each in messages if each.strip()]


def _pieces(line: Line) -> Iterator[str]:
    """The line, in as few pieces as will each fit a message when struck out."""
    # A few are spare, since a colon at which a long word is cut may be escaped once it is joined.
    room = MESSAGE_LENGTH - 2 * len(STRUCK) - 10
    spans: list[Span] = []
    used = 0
    for text, mark in line:
        for word in _WORD.findall(re.sub(r"\s+", " ", text)):
            # The most that it can cost: as the first word of a line, and of a span.
            cost, marks = _length(escape(word)), 2 * len(mark) + len(_ZERO_WIDTH)
            if used + cost + marks > room:
                yield _joined(spans)
                spans, used = [], 0
            if spans and spans[-1].mark == mark:
                spans[-1] = Span(spans[-1].text + word, mark)
                used += cost
            else:
                spans.append(Span(word, mark))
                used += cost + marks
    yield _joined(spans)


def _joined(spans: Line) -> str:
    joined, last_mark = "", ""
    for text, mark in spans:
        if not (words := text.strip()):
            joined += " "
            continue
        # A mark must touch its words, and two marks that touch would be read as a third.
        gap = _ZERO_WIDTH if mark and last_mark and not joined.endswith(" ") else ""
        before, after = " " if text[0] == " " else gap, " " if text[-1] == " " else ""
        joined, last_mark = f"{joined}{before}{mark}{escape(words)}{mark}{after}", mark
    return joined.strip()


def _length(text: str) -> int:
    """An emoji may count as two characters."""
    return len(text) + sum(each > "\uffff" for each in text)
