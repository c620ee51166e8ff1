"""The find-or-jot box: pages, clues, Debts and the log at once."""

from dataclasses import dataclass

from campaigns.chronicle.pages import pages_for
from campaigns.models import Page, SealedHalf, Slot
from rules import index
from rules.cards import CardView
from rules.engine.inquiries import CRUX, Fill
from rules.index import fold, matches
from rules.log import views_of
from rules.models import Seat, Table
from sheets.models import Debt
from sheets.party import debts_at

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
class Clue:
    text: str
    label: str
    inquiry: str
    unverified: bool
    finder: str
    session: int


@dataclass(frozen=True)
class Found:
    pages: tuple[Listed, ...]
    clues: tuple[Clue, ...]
    debts: tuple[tuple[str, str], ...]
    cards: tuple[CardView, ...]


def listed(page: Page, query: str = "", also: str = "") -> Listed:
    """Its glimpse is the first line that holds the query, or else its first."""
    lines = [line for line in f"{page.text}\n{also}".splitlines() if line.strip()]
    line = next((each for each in lines if matches(each, query)), lines[0] if lines else "")
    glimpse = line.translate(str.maketrans("", "", "[]*#_>\\")).lstrip("- ")[:GLIMPSE]
    return Listed(page.uid, page.title, page.kind, glimpse, page.hidden, page.private)


def clues_at(table: Table) -> list[Clue]:
    """What the inquiries have told the table, newest first."""
    slots = Slot.objects.filter(table=table, removed=False, inquiry__hidden=False)
    slots = slots.filter(inquiry__removed=False, number__gt=CRUX).exclude(text="")
    return [
        Clue(s.text, s.label, s.inquiry.title, s.fill == Fill.UNVERIFIED, s.finder, s.session)
        for s in slots.select_related("inquiry").order_by("-revision")
    ]


def told(debt: Debt) -> tuple[str, str]:
    return debt.title, " · ".join(filter(None, (debt.cause, debt.get_call_display())))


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
    clues = [c for c in clues_at(seat.table) if matches(f"{c.text} {c.label} {c.inquiry}", query)]
    debts = [each for each in map(told, debts_at(seat.table)) if matches(" ".join(each), query)]
    cards = index.cards_of(index.lines_at(seat.table, query), MOST_OTHERS)
    return Found(
        tuple(listed(page, query, sealed.get(page.pk, "")) for page in pages[:MOST_PAGES]),
        tuple(clues[:MOST_OTHERS]),
        tuple(debts[:MOST_OTHERS]),
        views_of(seat, cards),
    )
