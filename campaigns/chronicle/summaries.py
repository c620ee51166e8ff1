"""A page as lists and search results show it: its title, and one line of its text."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.text import Truncator

from campaigns.models import Page
from rules.log.search_index import fold_case_and_accents, normalize_for_search

EXCERPT_LENGTH = 90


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
    text, words = text.strip(), normalize_for_search(query).split()
    folded = fold_case_and_accents(text).split("\n") if words else []
    likely = (at for at, each in enumerate(folded) if words[0] in each)
    at = next((at for at in likely if all(word in folded[at] for word in words)), 0)
    line = text.split("\n", at + 1)[at].strip()[: 10 * EXCERPT_LENGTH]
    plain = line.translate(str.maketrans("", "", "[]*#_>\\")).lstrip("- ")
    return Truncator(plain).chars(EXCERPT_LENGTH)
