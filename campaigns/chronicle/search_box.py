"""The Chronicle's search box, which covers pages, clues, bonds and the log."""

from dataclasses import dataclass, field
from typing import TypeVar

from django.utils.text import Truncator

from campaigns.chronicle.permissions import pages_for
from campaigns.games.chronicle_facts import Bond, Clue
from campaigns.games.interface import game_of
from campaigns.models import Page, SealedHalf
from rules.log import search_index
from rules.log.cards import CardView
from rules.log.history import card_views
from rules.log.search_index import fold_case_and_accents, matches, normalize_for_search
from rules.models import Seat

MAX_PAGE_RESULTS = 12
MAX_OTHER_RESULTS = 4
# The lists of results that can be asked for in full. The log has a search page of its own.
EXPANDABLE_LISTS = ("pages", "sealed", "clues", "bonds")
EXCERPT_LENGTH = 90

T = TypeVar("T")


@dataclass(frozen=True)
class PageSummary:
    uid: str
    title: str
    kind: str
    excerpt: str
    hidden: bool
    private: bool


@dataclass(frozen=True)
class SearchResults:
    pages: tuple[PageSummary, ...]
    clues: tuple[Clue, ...]
    bonds: tuple[Bond, ...]
    cards: tuple[CardView, ...]
    # Matches in the Dean's other prep, on Peek: (address, name, excerpt).
    sealed: tuple[tuple[str, str, str], ...] = ()
    # For each list that was cut short, how many matches were left out.
    more: dict[str, int] = field(default_factory=dict)


def page_summary(page: Page, query: str = "", also: str = "") -> PageSummary:
    excerpt = _excerpt(f"{page.text}\n{also}", query)
    return PageSummary(page.uid, page.title, page.kind, excerpt, page.hidden, page.private)


def search_chronicle(
    seat: Seat, query: str, *, peek: bool = False, whole: str = ""
) -> SearchResults:
    """`whole` names one of the EXPANDABLE_LISTS to return in full."""
    if not normalize_for_search(query):
        return SearchResults((), (), (), ())
    halves = SealedHalf.objects.filter(table=seat.table).exclude(text="")
    sealed = dict(halves.values_list("page", "text")) if peek and seat.is_dean else {}
    pages = [
        page
        for page in pages_for(seat, peek=peek)
        if matches(" ".join((*page.names, page.text, sealed.get(page.pk, ""))), query)
    ]
    pages.sort(key=lambda page: (not matches(page.title, query), len(page.title)))
    game = game_of(seat.table)
    clues = [c for c in game.clues(seat.table) if matches(f"{c.text} {c.label} {c.source}", query)]
    bonds = [b for b in game.bonds(seat.table) if matches(f"{b.title} {b.about}", query)]
    cards = search_index.load_cards(search_index.search_log(seat.table, query), MAX_OTHER_RESULTS)
    elsewhere = [
        (address, name, _excerpt(words, query))
        for address, name, words in (game.sealed_texts(seat.table) if peek and seat.is_dean else ())
        if matches(f"{name} {words}", query)
    ]
    more: dict[str, int] = {}

    def truncated(name: str, found: list[T], most: int = MAX_OTHER_RESULTS) -> tuple[T, ...]:
        if name == whole or len(found) <= most:
            return tuple(found)
        more[name] = len(found) - most
        return tuple(found[:most])

    shown = truncated("pages", pages, MAX_PAGE_RESULTS)
    return SearchResults(
        tuple(page_summary(page, query, sealed.get(page.pk, "")) for page in shown),
        truncated("clues", clues),
        truncated("bonds", bonds),
        card_views(seat, cards),
        truncated("sealed", elsewhere),
        more,
    )


def _excerpt(text: str, query: str) -> str:
    """The first line that holds the query, or else the first."""
    text, words = text.strip(), normalize_for_search(query).split()
    folded = fold_case_and_accents(text).split("\n") if words else []
    likely = (at for at, each in enumerate(folded) if words[0] in each)
    at = next((at for at in likely if all(word in folded[at] for word in words)), 0)
    line = text.split("\n", at + 1)[at].strip()[: 10 * EXCERPT_LENGTH]
    plain = line.translate(str.maketrans("", "", "[]*#_>\\")).lstrip("- ")
    return Truncator(plain).chars(EXCERPT_LENGTH)
