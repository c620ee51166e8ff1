"""Telling a note's prose from its code and its comments, and changing the links in its prose."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto

from campaigns.chronicle.markdown.link_syntax import LINK, Link, is_in_table

_OPENING = re.compile(
    r"""^(?P<before>(?:[> \t]|[-*+][ ]|[0-9]{1,9}[.)][ ]){0,40}+)
        (?P<fence>`{3,40}+(?![^\n`]{0,200}`)|~{3,40}+)
      | (?<!`)(?P<ticks>`{1,3}+)(?!`)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`)
      | (?P<comment>%%|<!--)""",
    re.VERBOSE | re.MULTILINE,
)
_COMMENT_ENDS = {"%%": "%%", "<!--": "-->"}


class Piece(Enum):
    PROSE = auto()
    CODE = auto()
    COMMENT = auto()


def pieces_of(text: str, *, comments: bool = True) -> Iterator[tuple[Piece, str]]:
    """A comment comes without its markers, and runs to the end if nothing closes it."""
    done, at, prose_ends, no_fences_before = 0, 0, -1, 0
    while found := _OPENING.search(text, at):
        at = end = found.end()
        kind, piece = Piece.CODE, found[0]
        if found["comment"]:
            if not comments:
                continue
            closer = _COMMENT_ENDS[found[0]]
            stop = stop if (stop := text.find(closer, at)) >= 0 else len(text)
            kind, piece, end = Piece.COMMENT, text[at:stop], stop + len(closer)
        elif found["fence"]:
            if found.start() == prose_ends or found.start() < no_fences_before:
                continue
            closing, limit = _closing_fence(text, found)
            # A fence that nothing closes must not turn the comments after it into public code.
            if not closing:
                no_fences_before = limit
                continue
            # The Admonition plugin's blocks are prose, and may hold comments.
            if comments and text.startswith("ad-", at):
                prose_ends = closing.start() + 1
                continue
            piece, end = text[found.start() : closing.end()], closing.end()
        yield Piece.PROSE, text[done : found.start()]
        yield kind, piece
        done = at = end
    yield Piece.PROSE, text[done:]


def _closing_fence(text: str, opening: re.Match[str]) -> tuple[re.Match[str] | None, int]:
    """The fence that closes it within its quotation, if it is in one, and where that ends."""
    indent = r"[> \t]{0,40}" if ">" in opening["before"] else r"[ \t]{0,40}"
    leaves = r"|\n(?![ \t]{0,40}>)" if ">" in opening["before"] else ""
    pattern = rf"(\n{indent}{opening['fence']}[`~]*+[ \t]*+$){leaves}"
    found = re.compile(pattern, re.MULTILINE).search(text, opening.end())
    return (found if found and found[1] else None), (found.start() if found else len(text))


def replace_links(text: str, replace: Callable[[Link], Link | str]) -> str:
    """Outside code, put another link or plain words for each link. An equal one stays as typed."""

    def replacement(found: re.Match[str]) -> str:
        old = Link.of(found)
        new = replace(old)
        if isinstance(new, str):
            return new
        return found[0] if new == old else new.markdown(in_table=is_in_table(found))

    return "".join(
        LINK.sub(replacement, piece) if kind is Piece.PROSE else piece
        for kind, piece in pieces_of(text, comments=False)
    )
