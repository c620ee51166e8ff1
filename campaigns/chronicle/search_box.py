"""The Chronicle's search box, which covers pages, clues, bonds and the log."""

from dataclasses import dataclass, field
from itertools import chain
from typing import TypeVar

from campaigns.chronicle.permissions import may_see
from campaigns.chronicle.summaries import PageSummary, excerpt, page_summary
from campaigns.chronicle.word_search import matching_page_ids
from campaigns.games.chronicle_facts import Bond, Clue
from campaigns.games.interface import game_of
from campaigns.models import Page, SealedHalf
from campaigns.plan import notes
from rules.log import search_index
from rules.log.cards import CardView
from rules.log.history import card_views
from rules.log.search_index import matches, normalize_for_search
from rules.models import Seat

MAX_PAGE_RESULTS = 12
MAX_OTHER_RESULTS = 4
# The lists of results that can be asked for in full. The log has a search page of its own.
EXPANDABLE_LISTS = ("pages", "sealed", "clues", "bonds")

T = TypeVar("T")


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


def search_chronicle(
    seat: Seat, query: str, *, peek: bool = False, whole: str = ""
) -> SearchResults:
    """`whole` names one of the EXPANDABLE_LISTS to return in full."""
    if not normalize_for_search(query):
        return SearchResults((), (), (), ())
    game = game_of(seat.table)
    clues = [c for c in game.clues(seat.table) if matches(f"{c.text} {c.label} {c.source}", query)]
    bonds = [b for b in game.bonds(seat.table) if matches(f"{b.title} {b.about}", query)]
    cards = search_index.load_cards(search_index.search_log(seat.table, query), MAX_OTHER_RESULTS)
    prep = chain(game.sealed_texts(seat.table), notes.sealed_texts(seat.table))
    elsewhere = [
        (address, name, excerpt(words, query))
        for address, name, words in (prep if peek and seat.is_dean else ())
        if matches(f"{name} {words}", query)
    ]
    more: dict[str, int] = {}

    def truncated(name: str, found: list[T], most: int = MAX_OTHER_RESULTS) -> tuple[T, ...]:
        if name == whole or len(found) <= most:
            return tuple(found)
        more[name] = len(found) - most
        return tuple(found[:most])

    page_ids = truncated("pages", matching_page_ids(seat, query, peek=peek), MAX_PAGE_RESULTS)
    return SearchResults(
        _page_results(seat, page_ids, query, peek=peek),
        truncated("clues", clues),
        truncated("bonds", bonds),
        card_views(seat, cards),
        truncated("sealed", elsewhere),
        more,
    )


def _page_results(
    seat: Seat, ids: tuple[int, ...], query: str, *, peek: bool
) -> tuple[PageSummary, ...]:
    pages = Page.objects.in_bulk(ids)
    halves = SealedHalf.objects.filter(page__in=ids)
    sealed = dict(halves.values_list("page", "text")) if peek and seat.is_dean else {}
    # Check the page itself too, so that no secret depends on the index being right.
    shown = (pages[pk] for pk in ids if may_see(seat, pages[pk], peek=peek))
    return tuple(page_summary(page, query, sealed.get(page.pk, "")) for page in shown)
