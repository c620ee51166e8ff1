"""Saving a page in which the Dean has typed %%comments%%.

A shared page's stored text never holds one. The Dean's editor keeps them where they were typed,
and each save stores the words around them in the page, and the comments in its sealed half.
"""

import re
from collections.abc import Iterable
from itertools import zip_longest

from campaigns.chronicle.markdown.comments import MARKER, CommentedText
from rules.engine.refusal import Refusal
from rules.text.diff import TextEdit, edits_between


def require_comments_stay_hidden(seen: CommentedText, typed: CommentedText) -> None:
    """One marker too many or too few turns every later comment inside out."""
    if typed.whole.count(MARKER) % 2 == 0:
        return
    added = " ".join(edit.text for edit in edits_between(seen.public, typed.public))
    if _words(added) & (_words(" ".join(seen.comments)) - _words(seen.public)):
        raise Refusal("A %% has no partner, which would show a comment. Close it to save.", "text")


def with_comments_updated(sealed: str, seen: CommentedText, typed: CommentedText) -> str:
    """The sealed text, in which each comment takes the place of its last saved form."""
    gone = [each for each in seen.comments if each not in typed.comments]
    added = [each for each in typed.comments if each not in seen.comments]
    for old, new in zip_longest(gone, dict.fromkeys(added), fillvalue=""):
        before, found, after = f"\n\n{sealed}\n\n".rpartition(f"\n\n{old}\n\n")
        parts = (before[2:], new, after[:-2]) if old and found else (sealed, new)
        sealed = "\n\n".join(filter(None, parts))
    return sealed


def edits_around_comments(typed: CommentedText, edits: Iterable[TextEdit]) -> list[TextEdit]:
    """Turn edits of the public words into edits of the whole text, which keep its comments."""
    moved, spans = [], typed.spans
    for edit in edits:
        start = typed.position(edit.start, past_comment=edit.start < edit.end)
        end = typed.position(edit.end, past_comment=False)
        within = "".join(typed.whole[a:b] for a, b in spans if start <= a and b <= end)
        moved.append(TextEdit(start, end, edit.text + within))
    return moved


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
