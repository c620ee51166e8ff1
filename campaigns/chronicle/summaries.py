"""A page as lists and search results show it: its title, and one line of its text."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from django.utils.text import Truncator

from campaigns.chronicle.markdown.link_syntax import with_links_as_words
from campaigns.models import Page
from rules.log.search_index import fold_case_and_accents, normalize_for_search

EXCERPT_LENGTH = 90
# How many characters a search's excerpt may show before its match.
LEAD_LENGTH = 24
_MARKUP = re.compile(r"\[[ xX]\] |\[![\w-]+\][+-]?|==|[\[\]*#_>\\]")


@dataclass(frozen=True)
class PageSummary:
    uid: str
    title: str
    kind: str
    excerpt: str
    hidden: bool
    private: bool


def page_summary(page: Page, query: str = "", also: str = "") -> PageSummary:
    line = excerpt(f"{page.text}\n{also}", query)
    return PageSummary(page.uid, page.title, page.kind, line, page.hidden, page.private)


def page_summaries(pks: list[int]) -> list[PageSummary]:
    """In the order given. Each excerpt comes from the index, so that no text is loaded."""
    fields = ("uid", "title", "kind", "entry__excerpt", "hidden", "private")
    rows = Page.objects.filter(pk__in=pks).values_list("pk", *fields)
    found = {pk: PageSummary(*row) for pk, *row in rows}
    return [found[pk] for pk in pks if pk in found]


def excerpt(text: str, query: str = "") -> str:
    """The first line that holds the most of the query's words, from near the first of them."""
    words = set(normalize_for_search(query).split())
    text = with_links_as_words(text if words else text.lstrip()[: 50 * EXCERPT_LENGTH]).strip()
    whole = fold_case_and_accents(text) if words else ""
    words = {word for word in words if word in whole}
    folded = whole.split("\n") if words else [""]
    at = max(range(len(folded)), key=lambda at: sum(word in folded[at] for word in words))
    line = text.split("\n", at + 1)[at]
    first = min((folded[at].find(word) for word in words if word in folded[at]), default=0)
    start = _start_before(line, folded[at], first) if first else 0
    plain = _MARKUP.sub("", line[start:].strip()[: 10 * EXCERPT_LENGTH]).lstrip("- ")
    return Truncator(f"…{plain}" if start else plain).chars(EXCERPT_LENGTH)


def _start_before(line: str, folded: str, match: int) -> int:
    """Where in the line to begin, given where a match is in its folded form."""
    if len(folded) != len(line):
        # Folding turns some characters into several, and drops others.
        match = bisect_left(
            range(len(line)), match, key=lambda end: len(fold_case_and_accents(line[:end]))
        )
    if match <= LEAD_LENGTH:
        return 0
    space = line.find(" ", match - LEAD_LENGTH, match)
    return space + 1 if space >= 0 else match - LEAD_LENGTH // 2
