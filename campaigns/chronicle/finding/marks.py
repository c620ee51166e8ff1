"""Marking a search's matches in a result, with case and accents folded as search folds them."""

import html
import re
from functools import lru_cache
from itertools import groupby

from django.utils.html import conditional_escape, escape
from django.utils.safestring import SafeString

from rules.log.search_index import fold_case_and_accents, normalize_for_search

_TEXT_BETWEEN_TAGS = re.compile(r"(<[^>]*>)|([^<]+)")
_fold_character = lru_cache(maxsize=4096)(fold_case_and_accents)


def marked(text: str, query: str) -> SafeString:
    """Plain text is escaped. In markup that is already safe, only the text is marked."""
    escaped = conditional_escape(text)
    if not (words := set(normalize_for_search(query).split())):
        return escaped

    def mark(found: re.Match[str]) -> str:
        return found[1] or _with_marks(html.unescape(found[2]), words)

    return SafeString(_TEXT_BETWEEN_TAGS.sub(mark, escaped))


def _with_marks(text: str, words: set[str]) -> str:
    whole = fold_case_and_accents(text)
    if not (words := {word for word in words if word in whole}):
        return escape(text)
    # A character may fold to two, as ß does, or to none, as a combining accent does.
    folded = [_fold_character(character) for character in text]
    sources = [at for at, each in enumerate(folded) for _ in each]
    whole, matched = "".join(folded), set[int]()
    for word in words:
        for found in re.finditer(re.escape(word), whole):
            matched.update(sources[found.start() : found.end()])
    for at, each in enumerate(folded):
        if not each and at - 1 in matched:
            matched.add(at)
    parts = []
    for is_match, run in groupby(enumerate(text), lambda each: each[0] in matched):
        part = escape("".join(character for _, character in run))
        parts.append(f"<mark>{part}</mark>" if is_match else part)
    return "".join(parts)
