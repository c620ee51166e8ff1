"""Finding %%comments%% in a text, and escaping the marker where it is meant as text."""

import re
from dataclasses import dataclass

from rules.engine.refusal import Refusal
from rules.models import Seat

MARKER = "%%"
# One that is not closed runs to the end, so that it is a comment while it is still being typed.
# Of three signs in a row, the first is text, as in "50%%%or more%%".
COMMENT = re.compile(r"%%(?!%(?!%))(.*?)(?:%%|\Z)", re.DOTALL)
ESCAPED_MARKER = "%\\%"
HIDES_NOTHING = "Only a page’s words can hide a %%comment%%. Take it out of these."


@dataclass(frozen=True)
class CommentedText:
    whole: str

    @property
    def spans(self) -> list[tuple[int, int]]:
        return [found.span() for found in COMMENT.finditer(self.whole)]

    @property
    def public(self) -> str:
        return COMMENT.sub("", self.whole)

    @property
    def comments(self) -> list[str]:
        return [words for each in COMMENT.findall(self.whole) if (words := each.strip())]

    def position(self, in_public: int, *, past_comment: bool) -> int:
        """Where a place in `public` is in the whole. If a comment is there, on which side of it."""
        at = in_public
        for start, end in self.spans:
            if start < at or (start == at and past_comment):
                at += end - start
        return at


def seal_comments(text: str, sealed: str) -> tuple[str, str]:
    """A page's two texts, with the first one's comments moved to the end of the second."""
    commented = CommentedText(text)
    return commented.public, "\n\n".join(filter(None, (sealed, *commented.comments)))


def refuse_comment(seat: Seat, text: str, field: str) -> None:
    """For a text with no sealed half, where the Dean might trust a comment to be hidden."""
    if seat.is_dean and MARKER in text:
        raise Refusal(HIDES_NOTHING, field)


def escape_markers(text: str) -> str:
    """It is drawn as it was before."""
    return re.sub(r"%(?=%)", r"%\\", text)


def as_comment(text: str) -> str:
    """Any text as one comment, from which `from_comment` gives it back exactly."""
    escaped = re.sub(r"%(?=\\*%)", r"%\\", text)
    return f"{MARKER}\n{escaped}\n{MARKER}"


def from_comment(inside: str) -> str:
    return re.sub(r"%\\(?=\\*%)", "%", inside.removeprefix("\n").removesuffix("\n"))
