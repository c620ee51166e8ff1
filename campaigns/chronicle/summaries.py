"""A page as lists and search results show it: its title, and one line of its text."""

import re
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.text import Truncator

from campaigns.chronicle.markdown.link_syntax import with_links_as_words
from campaigns.models import Page
from rules.log.search_index import fold_case_and_accents, normalize_for_search

EXCERPT_LENGTH = 90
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


def page_summaries(pages: QuerySet[Page]) -> list[PageSummary]:
    """Takes each excerpt from the index, so that no text is loaded."""
    rows = pages.values_list("uid", "title", "kind", "entry__excerpt", "hidden", "private")
    return [PageSummary(*row) for row in rows]


def excerpt(text: str, query: str = "") -> str:
    """The first line that holds the query, or else the first."""
    words = normalize_for_search(query).split()
    text = with_links_as_words(text if words else text.lstrip()[: 50 * EXCERPT_LENGTH]).strip()
    folded = fold_case_and_accents(text).split("\n") if words else []
    likely = (at for at, each in enumerate(folded) if words[0] in each)
    at = next((at for at in likely if all(word in folded[at] for word in words)), 0)
    line = text.split("\n", at + 1)[at].strip()[: 10 * EXCERPT_LENGTH]
    plain = _MARKUP.sub("", line).lstrip("- ")
    return Truncator(plain).chars(EXCERPT_LENGTH)
