"""The Chronicle's search box, which covers pages, clues, bonds and the log."""

from dataclasses import dataclass, field
from typing import TypeVar

from django.utils.text import Truncator

from campaigns.chronicle.facts import Bond, Clue
from campaigns.chronicle.pages import pages_for
from campaigns.games import game_of
from campaigns.models import Page, SealedHalf
from rules import index
from rules.cards import CardView
from rules.index import fold, fold_letters, matches
from rules.log import views_of
from rules.models import Seat

MOST_PAGES = 12
MOST_OTHERS = 4
# The lists of results that can be asked for in full. The log has a search page of its own.
LISTS = ("pages", "sealed", "clues", "bonds")
GLIMPSE = 90

T = TypeVar("T")


@dataclass(frozen=True)
class Listed:
    uid: str
    title: str
    kind: str
    excerpt: str
    hidden: bool
    private: bool


@dataclass(frozen=True)
class Found:
    pages: tuple[Listed, ...]
    clues: tuple[Clue, ...]
    bonds: tuple[Bond, ...]
    cards: tuple[CardView, ...]
    # Matches in the Dean's other prep, on Peek: (address, name, excerpt).
    sealed: tuple[tuple[str, str, str], ...] = ()
    # For each list that was cut short, how many matches were left out.
    more: dict[str, int] = field(default_factory=dict)


def listed(page: Page, query: str = "", also: str = "") -> Listed:
    glimpse = _excerpt(f"{page.text}\n{also}", query)
    return Listed(page.uid, page.title, page.kind, glimpse, page.hidden, page.private)


def _excerpt(text: str, query: str) -> str:
    """The first line that holds the query, or else the first."""
    text, words = text.strip(), fold(query).split()
    folded = fold_letters(text).split("\n") if words else []
    likely = (at for at, each in enumerate(folded) if words[0] in each)
    at = next((at for at in likely if all(word in folded[at] for word in words)), 0)
    line = text.split("\n", at + 1)[at].strip()[: 10 * GLIMPSE]
    return Truncator(line.translate(str.maketrans("", "", "[]*#_>\\")).lstrip("- ")).chars(GLIMPSE)


def find(seat: Seat, query: str, *, peek: bool = False, whole: str = "") -> Found:
    """`whole` names one of the EXPANDABLE_LISTS to return in full."""
    if not fold(query):
        return Found((), (), (), ())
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
    cards = index.cards_of(index.lines_at(seat.table, query), MOST_OTHERS)
    elsewhere = [
        (address, name, _excerpt(words, query))
        for address, name, words in (game.under_seal(seat.table) if peek and seat.is_dean else ())
        if matches(f"{name} {words}", query)
    ]
    more: dict[str, int] = {}

    def truncated(name: str, found: list[T], most: int = MOST_OTHERS) -> tuple[T, ...]:
        if name == whole or len(found) <= most:
            return tuple(found)
        more[name] = len(found) - most
        return tuple(found[:most])

    return Found(
        tuple(
            listed(p, query, sealed.get(p.pk, "")) for p in truncated("pages", pages, MOST_PAGES)
        ),
        truncated("clues", clues),
        truncated("bonds", bonds),
        views_of(seat, cards),
        truncated("sealed", elsewhere),
        more,
    )
