"""Saving a page in which the Dean has typed %%comments%%.

A shared page's stored text never holds one. The Dean's editor keeps them where they were typed,
and each save stores the words around them in the page, and the comments in its sealed half.
"""

import re
from collections.abc import Iterable
from itertools import zip_longest

from campaigns.chronicle.markdown.comments import COMMENT, MARKER, CommentedText
from rules.engine.refusal import Refusal
from rules.text.diff import TextEdit, common_prefix_length, common_suffix_length

_BLANK = "\0"


def require_comments_stay_hidden(seen: CommentedText, typed: CommentedText) -> None:
    """One marker too many or too few turns every later comment inside out."""
    was, now = seen.whole.count(MARKER), typed.whole.count(MARKER)
    has_half_markers = seen.whole.count("%") - typed.whole.count("%") < len(MARKER) * (was - now)
    if (now % 2 or has_half_markers) and _shows_commented_letters(seen, typed):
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


def _shows_commented_letters(seen: CommentedText, typed: CommentedText) -> bool:
    """Of what lies between the texts' common start and end, only whole words can be followed."""
    start = common_prefix_length(seen.whole, typed.whole)
    end = common_suffix_length(seen.whole[start:], typed.whole[start:])
    old, new = _blanked(seen), _blanked(typed)
    old_end, new_end = len(old) - end, len(new) - end
    kept = zip(old[:start] + old[old_end:], new[:start] + new[new_end:], strict=True)
    if any(before == _BLANK and after.isalnum() for before, after in kept):
        return True
    commented = _words(seen.whole[start:old_end]) - _words(old[start:old_end])
    return not _words(new[start:new_end]).isdisjoint(commented)


def _blanked(text: CommentedText) -> str:
    return COMMENT.sub(lambda found: _BLANK * len(found[0]), text.whole)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
