"""The Chronicle's search box, which covers pages, tags, clues, bonds, the rules and the log."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TypeVar

from campaigns.chronicle.finding.lists import LabelLink
from campaigns.chronicle.finding.paging import Pager
from campaigns.chronicle.finding.rule_search import matching_rules
from campaigns.chronicle.finding.tag_search import split_tags, tagged_pages
from campaigns.chronicle.finding.word_search import matching_page_ids
from campaigns.chronicle.labels.display import labels_of, sees_secret_labels
from campaigns.chronicle.permissions import may_see
from campaigns.chronicle.summaries import PageSummary, excerpt, page_summary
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
# Of one list, when it is asked for without `skip`.
MAX_WHOLE_RESULTS = 200
# The lists of results that can be paged through. The log has a search page of its own.
EXPANDABLE_LISTS = ("tags", "pages", "sealed", "clues", "bonds", "rules")

T = TypeVar("T")


@dataclass(frozen=True)
class SearchResults:
    tags: tuple[LabelLink, ...] = ()
    pages: tuple[PageSummary, ...] = ()
    clues: tuple[Clue, ...] = ()
    bonds: tuple[Bond, ...] = ()
    cards: tuple[CardView, ...] = ()
    # Matches in the Dean's other prep, on Peek: (address, name, excerpt).
    sealed: tuple[tuple[str, str, str], ...] = ()
    # Each rule's id, title and excerpt.
    rules: tuple[tuple[str, str, str], ...] = ()
    # For each list that has matches, which part of it this is.
    pagers: dict[str, Pager] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.pagers or self.cards)


@dataclass(frozen=True)
class _Paging:
    """The first few of every list or, with `whole`, a part of that list alone."""

    whole: str
    skip: int | None
    pagers: dict[str, Pager] = field(default_factory=dict)

    def cut(self, name: str, found: Sequence[T]) -> tuple[T, ...]:
        if not found or self.whole not in ("", name):
            return ()
        if self.whole:
            size = MAX_WHOLE_RESULTS if self.skip is None else MAX_PAGE_RESULTS
        else:
            size = MAX_PAGE_RESULTS if name == "pages" else MAX_OTHER_RESULTS
        self.pagers[name] = Pager.at(len(found), size, self.skip if self.whole else 0)
        return tuple(self.pagers[name].cut(found))


def search_chronicle(
    seat: Seat, query: str, *, peek: bool = False, whole: str = "", skip: int | None = None
) -> SearchResults:
    """`whole` names one of the EXPANDABLE_LISTS, and `skip` is where in it to begin."""
    paging = _Paging(whole, skip)
    tags, words = split_tags(query)
    if tags:
        return _search_tags(seat, tags, words, paging, peek=peek)
    if not normalize_for_search(query):
        return SearchResults()
    table, game = seat.table, game_of(seat.table)
    page_ids = paging.cut("pages", matching_page_ids(seat, query, peek=peek))
    clues = [c for c in game.clues(table) if matches(f"{c.text} {c.label} {c.source}", query)]
    bonds = [b for b in game.bonds(table) if matches(f"{b.title} {b.about}", query)]
    prep = chain(game.sealed_texts(table), notes.sealed_texts(table))
    sealed = [
        (address, name, text)
        for address, name, text in (prep if peek and seat.is_dean else ())
        if matches(f"{name} {text}", query)
    ]
    rules = paging.cut("rules", matching_rules(table, query))
    lines = search_index.search_log(table, query)
    return SearchResults(
        pages=_page_results(seat, page_ids, query, peek=peek),
        clues=paging.cut("clues", clues),
        bonds=paging.cut("bonds", bonds),
        cards=() if whole else card_views(seat, search_index.load_cards(lines, MAX_OTHER_RESULTS)),
        sealed=tuple(
            (address, name, excerpt(text, query))
            for address, name, text in paging.cut("sealed", sealed)
        ),
        rules=tuple((rule.id, rule.title, excerpt(rule.text, query)) for rule in rules),
        pagers=paging.pagers,
    )


def _search_tags(
    seat: Seat, tags: list[str], words: str, paging: _Paging, *, peek: bool
) -> SearchResults:
    links, ids = tagged_pages(seat, tags, peek=peek)
    if normalize_for_search(words):
        tagged = set(ids)
        ids = [pk for pk in matching_page_ids(seat, words, peek=peek) if pk in tagged]
    return SearchResults(
        tags=paging.cut("tags", links),
        pages=_page_results(seat, paging.cut("pages", ids), words, peek=peek),
        pagers=paging.pagers,
    )


def _page_results(
    seat: Seat, ids: tuple[int, ...], query: str, *, peek: bool
) -> tuple[PageSummary, ...]:
    pages = Page.objects.in_bulk(ids)
    halves = SealedHalf.objects.filter(page__in=ids)
    sealed = dict(halves.values_list("page", "text")) if peek and seat.is_dean else {}
    secret = sees_secret_labels(seat, peek=peek)
    # Check the page itself too, so that no secret depends on the index being right.
    shown = (pages[pk] for pk in ids if may_see(seat, pages[pk], peek=peek))
    return tuple(
        page_summary(page, query, "\n".join((sealed.get(page.pk, ""), *_label_lines(page, secret))))
        for page in shown
    )


def _label_lines(page: Page, secret: bool) -> list[str]:
    """For the excerpt of a page that was found by a label."""
    labels = labels_of(page, secret=secret)
    lines = {
        "Also called": ", ".join(labels.aliases),
        "Tagged": ", ".join(labels.tags),
        "In": labels.folder,
    }
    return [f"{lead} {words}" for lead, words in lines.items() if words]
