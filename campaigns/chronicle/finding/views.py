"""Views for the Chronicle's contents, its search box and its lists."""

from collections import Counter
from contextlib import suppress

from django.db.models import Count
from django.http import HttpRequest
from django.utils.html import format_html

from campaigns.chronicle.finding import actions, lists, search_box
from campaigns.chronicle.finding.entries import count_paths, entries_for, listed_pages
from campaigns.chronicle.finding.forms import (
    ChronicleSearchForm,
    PageListForm,
    ShowLabelForm,
    SkipForm,
)
from campaigns.chronicle.finding.lists import BY_FOLDER, BY_KIND, Selection
from campaigns.chronicle.finding.paging import Pager
from campaigns.chronicle.forms import PRIVATE
from campaigns.chronicle.labels.actions import LabelKind
from campaigns.chronicle.labels.display import sees_secret_labels
from campaigns.chronicle.maps.display import maps_for
from campaigns.chronicle.people.bond_graph import bond_graph_of
from campaigns.chronicle.permissions import may_erase, may_write, pages_for
from campaigns.chronicle.summaries import page_summaries
from campaigns.first_evening import spoilers
from campaigns.games.interface import game_of
from campaigns.models import Page
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data, read_form
from rules.web.trays import CLOSE_TRAY, panel, render_for

TEMPLATES = "campaigns/chronicle/finding"


@for_players
@tap("GET")
def show_contents(request: HttpRequest, seat: Seat) -> Reply:
    contents = render_for(seat, f"{TEMPLATES}/contents.html", counts=_contents_counts(seat))
    return format_html("<hx-contents>{}</hx-contents>", contents)


def _contents_counts(seat: Seat) -> Counter[str]:
    """By a page's kind or an entry's name. They hold only what the Seat sees without Peek."""
    entries, game = entries_for(seat), game_of(seat.table)
    counts: Counter[str] = Counter()
    groups = entries.values_list("kind", "private", "hidden").annotate(Count("pk"))
    for kind, private, hidden, count in groups:
        counts[PRIVATE if private else kind] += count
        if hidden and seat.is_dean:
            counts["prep"] += count
    counts[Page.Kind.CLUE] += len(game.clues(seat.table))
    counts["bonds"] = len(game.bonds(seat.table))
    counts["sessions"] = seat.table.session
    counts["maps"] = len(maps_for(seat))
    labelled = entries.filter(private=False).exclude(folder="", tags={})
    labels = [page.labels for page in listed_pages(seat, labelled, peek=False)]
    counts["folders"] = len(count_paths(labels, LabelKind.FOLDER))
    counts["tags"] = len(count_paths(labels, LabelKind.TAG))
    return counts


@for_players
@tap("GET")
def search_chronicle(request: HttpRequest, seat: Seat) -> Reply:
    data = form_data(ChronicleSearchForm, request.GET)
    query, peek = data["q"], seat.is_dean and (data["peek"] or seat.sees_sealed)
    if peek and (spoiler := spoilers.any_spoiler_to_ask(request, seat)):
        if data["peek"]:
            return spoilers.question_tray(request, seat, spoiler)
        # A private screen searches as a public one does, and so offers the Peek that asks.
        seat, peek = seat.with_screen_covered(), False
    whole = data["whole"] or ("pages" if data["skip"] else "")
    found = search_box.search_chronicle(seat, query, peek=peek, whole=whole, skip=data["skip"])
    template = f"{TEMPLATES}/search_results.html"
    results = render_for(seat, template, query=query, found=found, peek=peek, whole=whole)
    closing = CLOSE_TRAY if spoilers.YES in request.GET else ""
    return closing + format_html("<hx-found>{}</hx-found>", results)


@for_players
@tap("GET")
def list_pages(request: HttpRequest, seat: Seat) -> Reply:
    form = read_form(PageListForm, request.GET)
    skip = form.cleaned_data["skip"]
    return list_panel(seat, form.selection(), peek="peek" in request.GET, skip=skip)


@tap("POST")
def show_label(request: HttpRequest, seat: Seat) -> Reply:
    form = read_form(ShowLabelForm, request.POST)
    selection, data = form.selection(), form.cleaned_data
    if not selection.subject:
        raise Refusal("Open a folder or a tag first.")
    kind, shown = lists.LABEL_KINDS[selection.by], data["do"] == "show"
    with suppress(AlreadyDone):
        actions.set_label_shown(seat, kind, selection.subject, shown=shown, nested=data["nested"])
    return list_panel(seat, selection, peek=True, skip=data["skip"])


def list_panel(seat: Seat, selection: Selection, *, peek: bool, skip: int | None = None) -> str:
    is_covered, is_private = seat.is_dean and not seat.sees_sealed, selection.kind == PRIVATE
    covers = is_covered and (peek or is_private)
    kind = selection.kind if selection.by == BY_KIND else ""
    entries = entries_for(seat, peek=covers).filter(private=is_private)
    if kind and not is_private:
        entries = entries.filter(kind=kind)
    has_clues = kind == Page.Kind.CLUE and not selection.is_filtered
    clues = game_of(seat.table).clues(seat.table) if has_clues else ()
    hidden = entries_for(seat, peek=True).filter(kind=kind, hidden=True)
    return panel(
        seat,
        f"{TEMPLATES}/page_list.html",
        listing=lists.listing_of(seat, entries, selection, peek=covers, skip=skip, clues=clues),
        selection=selection,
        kind=kind,
        name=lists.KIND_TITLES[kind] if kind else lists.last_part(selection.subject),
        covers=covers,
        offers_peek=is_covered and not covers,
        hidden_count=hidden.count() if kind and is_covered and not covers else 0,
        shows_labels=sees_secret_labels(seat, peek=covers),
    )


@tap("GET")
def show_prep(request: HttpRequest, seat: Seat) -> Reply:
    form = read_form(PageListForm, request.GET)
    selection, skip = form.selection(BY_FOLDER), form.cleaned_data["skip"]
    hidden = entries_for(seat, peek=True).filter(hidden=True)
    listing = lists.listing_of(seat, hidden, selection, peek=True, skip=skip, lists_unlabelled=True)
    return panel(
        seat,
        f"{TEMPLATES}/prep.html",
        listing=listing,
        selection=selection,
        name=lists.last_part(selection.folder),
        **({} if selection.folder else game_of(seat.table).prep_context(seat.table)),
    )


@for_players
@tap("GET")
def list_maps(request: HttpRequest, seat: Seat) -> Reply:
    maps = maps_for(seat)
    pager = Pager.at(len(maps), lists.ROWS_SHOWN, form_data(SkipForm, request.GET)["skip"])
    return panel(seat, f"{TEMPLATES}/maps.html", maps=pager.cut(maps), pager=pager)


@for_players
@tap("GET")
def list_bonds(request: HttpRequest, seat: Seat) -> Reply:
    bonds = game_of(seat.table).bonds(seat.table)
    return panel(seat, "campaigns/chronicle/bonds.html", web=bond_graph_of(seat.table), bonds=bonds)


@for_players
@tap("GET")
def list_deleted_pages(request: HttpRequest, seat: Seat) -> Reply:
    skip = form_data(SkipForm, request.GET)["skip"]
    return deleted_pages_panel(seat, peek="peek" in request.GET, skip=skip)


def deleted_pages_panel(seat: Seat, *, peek: bool, skip: int | None = None) -> str:
    """Leaves out empty pages that were removed by undoing the Debt or fight that made them."""
    removed = pages_for(seat, peek=peek, removed=True).defer("text")
    removed = removed.exclude(text="", picture="", author=None, sealed__removed=True)
    pages = [each for each in removed if may_write(seat, each)]
    pager = Pager.at(len(pages), lists.ROWS_SHOWN, skip)
    shown = pager.cut(pages)
    erasable = {each.uid for each in shown if may_erase(seat, each)}
    summaries = page_summaries([each.pk for each in shown])
    return panel(
        seat,
        f"{TEMPLATES}/deleted_pages.html",
        pages=[(each, each.uid in erasable) for each in summaries],
        pager=pager,
        covers=seat.is_dean and not all(each.is_public for each in pages),
    )
