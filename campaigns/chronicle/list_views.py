"""Views for searching the Chronicle, and for its lists of pages, bonds and prep."""

from django.http import HttpRequest
from django.utils.html import format_html

from campaigns.chronicle import search_box
from campaigns.chronicle.bond_graph import bond_graph_of
from campaigns.chronicle.forms import PRIVATE, ChronicleSearchForm, PageListForm
from campaigns.chronicle.permissions import may_erase, may_write, pages_for
from campaigns.chronicle.summaries import page_summaries, page_summary
from campaigns.games.interface import game_of
from campaigns.models import Page
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import panel, render_for

LIST_TITLES = {
    Page.Kind.PERSON: "People",
    Page.Kind.BEAST: "Beasts",
    Page.Kind.PLACE: "Places",
    Page.Kind.CLUE: "Clues",
    Page.Kind.NOTE: "Notes",
    Page.Kind.HANDOUT: "Handouts",
    PRIVATE: "Private notes",
}


@for_players
@tap("GET")
def search_chronicle(request: HttpRequest, seat: Seat) -> Reply:
    data = form_data(ChronicleSearchForm, request.GET)
    query, peek = data["q"], seat.is_dean and (data["peek"] or seat.sees_sealed)
    found = search_box.search_chronicle(seat, query, peek=peek, whole=data["whole"])
    template = "campaigns/chronicle/search_results.html"
    results = render_for(seat, template, query=query, found=found, peek=peek)
    return format_html("<hx-found>{}</hx-found>", results)


@for_players
@tap("GET")
def list_pages(request: HttpRequest, seat: Seat) -> Reply:
    kind = form_data(PageListForm, request.GET)["kind"] or Page.Kind.NOTE
    covers = seat.is_dean and not seat.sees_sealed and (kind == PRIVATE or "peek" in request.GET)
    pages = pages_for(seat, peek=covers).filter(private=kind == PRIVATE)
    if kind != PRIVATE:
        pages = pages.filter(kind=kind)
    return panel(
        seat,
        "campaigns/chronicle/page_list.html",
        kind=kind,
        covers=covers,
        hidden_count=0 if covers or kind == PRIVATE else _count_covered(seat, kind),
        name=LIST_TITLES.get(kind, "Pages"),
        pages=sorted(page_summaries(pages), key=lambda each: each.title.casefold()),
        clues=game_of(seat.table).clues(seat.table) if kind == Page.Kind.CLUE else (),
    )


def _count_covered(seat: Seat, kind: str) -> int:
    if not seat.is_dean or seat.sees_sealed:
        return 0
    return pages_for(seat, peek=True).filter(kind=kind, hidden=True).count()


@for_players
@tap("GET")
def list_deleted_pages(request: HttpRequest, seat: Seat) -> Reply:
    return deleted_pages_panel(seat, peek="peek" in request.GET)


@for_players
@tap("GET")
def list_bonds(request: HttpRequest, seat: Seat) -> Reply:
    bonds = game_of(seat.table).bonds(seat.table)
    return panel(seat, "campaigns/chronicle/bonds.html", web=bond_graph_of(seat.table), bonds=bonds)


@tap("GET")
def show_prep(request: HttpRequest, seat: Seat) -> Reply:
    return panel(
        seat,
        "campaigns/chronicle/prep.html",
        pages=page_summaries(pages_for(seat, peek=True).filter(hidden=True)),
        **game_of(seat.table).prep_context(seat.table),
    )


def deleted_pages_panel(seat: Seat, *, peek: bool) -> str:
    """Leaves out empty pages that were removed by undoing the Debt or fight that made them."""
    pages = [
        each
        for each in pages_for(seat, peek=peek, removed=True).select_related("sealed")
        if may_write(seat, each)
        and (each.text or each.picture or each.author_id or not each.sealed.removed)
    ]
    return panel(
        seat,
        "campaigns/chronicle/deleted_pages.html",
        pages=[(page_summary(each), may_erase(seat, each)) for each in pages],
        covers=seat.is_dean and not all(each.is_public for each in pages),
    )
