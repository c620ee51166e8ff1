"""The find-or-jot box: pages, clues, Debts and the log at once."""

from dataclasses import dataclass

from django.utils.text import Truncator

from campaigns.chronicle.facts import Bond, Clue
from campaigns.chronicle.pages import pages_for
from campaigns.games import game_of
from campaigns.models import Page, SealedHalf
from rules import index
from rules.cards import CardView
from rules.index import fold, matches
from rules.log import views_of
from rules.models import Seat

MOST_PAGES = 12
MOST_OTHERS = 4
GLIMPSE = 90


@dataclass(frozen=True)
class Listed:
    uid: str
    title: str
    kind: str
    glimpse: str
    hidden: bool
    private: bool


@dataclass(frozen=True)
class Found:
    pages: tuple[Listed, ...]
    clues: tuple[Clue, ...]
    bonds: tuple[Bond, ...]
    cards: tuple[CardView, ...]
    # What else a Peek finds: each with its address, name and glimpse.
    sealed: tuple[tuple[str, str, str], ...] = ()


def listed(page: Page, query: str = "", also: str = "") -> Listed:
    glimpse = _glimpse(f"{page.text}\n{also}", query)
    return Listed(page.uid, page.title, page.kind, glimpse, page.hidden, page.private)


def _glimpse(text: str, query: str) -> str:
    """The first line that holds the query, or else the first."""
    lines = [line for line in text.splitlines() if line.strip()]
    line = next((each for each in lines if matches(each, query)), lines[0] if lines else "")
    return Truncator(line.translate(str.maketrans("", "", "[]*#_>\\")).lstrip("- ")).chars(GLIMPSE)


def find(seat: Seat, query: str, *, peek: bool = False) -> Found:
    if not fold(query):
        return Found((), (), (), ())
    halves = SealedHalf.objects.filter(table=seat.table).exclude(text="")
    sealed = dict(halves.values_list("page", "text")) if peek and seat.is_dean else {}
    pages = [
        page
        for page in pages_for(seat, peek=peek)
        if matches(
            " ".join((page.title, *page.former_titles, page.text, sealed.get(page.pk, ""))), query
        )
    ]
    pages.sort(key=lambda page: (not matches(page.title, query), len(page.title)))
    game = game_of(seat.table)
    clues = [c for c in game.clues(seat.table) if matches(f"{c.text} {c.label} {c.source}", query)]
    bonds = [b for b in game.bonds(seat.table) if matches(f"{b.title} {b.about}", query)]
    cards = index.cards_of(index.lines_at(seat.table, query), MOST_OTHERS)
    elsewhere = [
        (address, name, _glimpse(words, query))
        for address, name, words in (game.under_seal(seat.table) if peek and seat.is_dean else ())
        if matches(f"{name} {words}", query)
    ]
    return Found(
        tuple(listed(page, query, sealed.get(page.pk, "")) for page in pages[:MOST_PAGES]),
        tuple(clues[:MOST_OTHERS]),
        tuple(bonds[:MOST_OTHERS]),
        views_of(seat, cards),
        tuple(elsewhere[:MOST_OTHERS]),
    )
