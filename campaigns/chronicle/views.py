"""Views for finding, reading, editing and revealing Chronicle pages."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.html import format_html
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET

from campaigns.chronicle import actions, people, reveals, search_box
from campaigns.chronicle.bond_graph import bond_graph_of
from campaigns.chronicle.forms import (
    PRIVATE,
    ChronicleSearchForm,
    NewPageForm,
    PageListForm,
    UidForm,
)
from campaigns.chronicle.markdown.rendering import render_markdown
from campaigns.chronicle.markdown.wiki_links import LinkResolver, rows_with_link_names
from campaigns.chronicle.permissions import (
    follow_merge,
    may_erase,
    may_see,
    may_write,
    page_for,
    pages_for,
    public_namesake,
)
from campaigns.games.interface import game_of
from campaigns.models import Page, Picture, SealedHalf
from campaigns.sessions import recaps
from rules.engine.refusal import Refusal
from rules.log.history import card_views
from rules.log.search_index import name_key
from rules.models import Seat
from rules.text.display import autosaved_text, conflicts_at
from rules.web.forms import NameForm
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, panel, render_for, tray

LIST_TITLES = {
    Page.Kind.PERSON: "People",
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
    query, peek = data["q"], data["peek"] and seat.is_dean
    found = search_box.search_chronicle(seat, query, peek=peek, whole=data["whole"])
    results = render_for(
        seat, "campaigns/chronicle/search_results.html", query=query, found=found, peek=peek
    )
    return format_html("<hx-found>{}</hx-found>", results)


@for_players
@tap("POST")
def create_page(request: HttpRequest, seat: Seat) -> Reply:
    data = form_data(NewPageForm, request.POST)
    private = data["kind"] == PRIVATE
    kind = Page.Kind.NOTE if private else data["kind"]
    made = actions.get_or_create_page(seat, kind, data["q"], private=private)
    return "<hx-found></hx-found>" + page_panel(seat, made.uid, peek=True, edit=not made.text)


@for_players
@tap("GET")
def list_pages(request: HttpRequest, seat: Seat) -> Reply:
    kind = form_data(PageListForm, request.GET)["kind"] or Page.Kind.NOTE
    covers = seat.is_dean and kind == PRIVATE
    seen = pages_for(seat, peek=covers)
    pages = (each for each in seen if (PRIVATE if each.private else each.kind) == kind)
    return panel(
        seat,
        "campaigns/chronicle/page_list.html",
        kind=kind,
        covers=covers,
        name=LIST_TITLES.get(kind, "Pages"),
        pages=sorted(map(search_box.page_summary, pages), key=lambda each: each.title.casefold()),
        clues=game_of(seat.table).clues(seat.table) if kind == Page.Kind.CLUE else (),
    )


@for_players
@tap("GET")
def list_deleted_pages(request: HttpRequest, seat: Seat) -> Reply:
    return deleted_pages_panel(seat, peek="peek" in request.GET)


def deleted_pages_panel(seat: Seat, *, peek: bool) -> str:
    """Leaves out empty pages that were removed by undoing the Debt or fight that made them."""
    pages = [
        each
        for each in pages_for(seat, peek=peek, removed=True)
        if may_write(seat, each)
        and (each.text or each.picture or each.author_id or not each.sealed.removed)
    ]
    return panel(
        seat,
        "campaigns/chronicle/deleted_pages.html",
        pages=[(search_box.page_summary(each), may_erase(seat, each)) for each in pages],
        covers=seat.is_dean and not all(each.is_public for each in pages),
    )


@for_players
@tap("GET", "POST")
def show_or_rename_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    if request.method == "POST":
        actions.rename_page(seat, page, form_data(NameForm, request.POST)["name"])
        return None
    return page_panel(seat, page, peek="peek" in request.GET, edit="edit" in request.GET)


@for_players
@tap("POST")
def read_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    return page_panel(seat, page)


@for_players
@tap("POST")
def delete_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    actions.delete_page(seat, page)
    return page_panel(seat, page, peek=True)


@for_players
@tap("POST")
def restore_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    actions.restore_page(seat, page)
    return page_panel(seat, page, peek=True)


@tap("GET")
def show_page_secret(request: HttpRequest, seat: Seat, page: str) -> Reply:
    found = page_for(seat, page, peek=True)
    half: SealedHalf = found.sealed
    pages = pages_for(seat, peek=True)
    prep = (each for each in pages if each.hidden and each != found)
    return tray(
        seat,
        "campaigns/chronicle/sealed.html",
        uid=page,
        title=found.title,
        words=render_markdown(half.text, LinkResolver(seat.table.uid, pages, public_text=False)),
        namesakes=[
            search_box.page_summary(p) for p in prep if name_key(p.title) == name_key(found.title)
        ],
        text=autosaved_text(half, "text", conflicts_at(seat.table)),
        writing="write" in request.GET or not half.text,
    )


@for_players
@tap("POST")
def set_picture(request: HttpRequest, seat: Seat, page: str) -> Reply:
    upload = request.FILES.get("picture")
    if not (upload or "remove" in request.POST):
        raise Refusal("Pick a picture first.")
    actions.set_picture(seat, page, upload)
    return None


@for_players
@require_GET
@cache_control(private=True, no_cache=True)
def page_picture(request: HttpRequest, seat: Seat, page: str) -> HttpResponse:
    found = get_object_or_404(Page, table=seat.table, uid=page, removed=False)
    if not may_see(seat, found, peek=True):
        raise Http404
    image = get_object_or_404(Picture, table=seat.table, uid=found.picture).image
    return HttpResponse(bytes(image), content_type="image/webp")


@tap("GET", "POST")
def reveal_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    if request.method == "POST":
        revealed = reveals.reveal_page(seat, page, form_data(UidForm, request.POST)["to"])
        return page_panel(seat, revealed.uid, peek=True) + CLOSE_TRAY
    found = page_for(seat, page, peek=True)
    players = seat.table.members().filter(role=Seat.Role.PLAYER).exclude(uid__in=found.confidants)
    return tray(
        seat,
        "campaigns/chronicle/reveal.html",
        uid=page,
        players=players.values("uid", "name"),
        joins=public_namesake(found) is not None,
    )


@tap("POST")
def show_on_tv(request: HttpRequest, seat: Seat) -> Reply:
    reveals.show_on_tv(seat, form_data(UidForm, request.POST)["to"])
    return None


def page_panel(seat: Seat, uid: str, *, peek: bool = False, edit: bool = False) -> str:
    if asked := Page.objects.filter(table=seat.table_id, uid=uid).defer("text").first():
        uid = follow_merge(asked).uid
    found = page_for(seat, uid, peek=peek, removed=None)
    reveals.mark_read(seat, uid)
    writes = may_write(seat, found)
    # A page that needs Peek covers itself again soon, since players can see the Dean's screen.
    covers = not may_see(seat, found)
    # Someone who is editing a page when it is deleted keeps the editor until they tap Done.
    if found.removed and not (edit and writes):
        return panel(
            seat,
            "campaigns/chronicle/deleted_page.html",
            uid=uid,
            writes=writes,
            covers=covers,
            erases=may_erase(seat, found),
        )
    pages = pages_for(seat, peek=covers)
    links = {
        public: LinkResolver(seat.table.uid, pages, public_text=public) for public in (True, False)
    }
    context: dict[str, Any] = {
        "page": search_box.page_summary(found),
        "words": render_markdown(found.text, links[found.is_public]),
        "picture": found.picture,
        "writes": writes,
        "covers": covers,
        "peeking": found.hidden and seat.is_dean,
        "has_namesake": found.hidden and seat.is_dean and public_namesake(found) is not None,
        "on_show": seat.table.on_show == uid,
        "linked_from": [
            search_box.page_summary(each)
            for each, names in rows_with_link_names(pages)
            if each != found and found in map(links[each.is_public].resolve, names)
        ],
    }
    if writes:
        context["text" if edit else "conflicts"] = autosaved_text(
            found, "text", conflicts_at(seat.table)
        )
    if seat.is_dean:
        confidants = seat.table.members().filter(uid__in=found.confidants)
        context["confidants"] = [each.name for each in confidants]
    if found.kind == Page.Kind.PERSON:
        context["gathered"] = people.person_summary(seat, found)
    if found.kind == Page.Kind.RECAP:
        context["session"] = found.session
        context["kept"] = card_views(seat, recaps.kept_cards(seat.table, found.session))
        if found == recaps.latest_recap(seat.table):
            context["loose_ends"] = game_of(seat.table).loose_ends(seat.table)
    return panel(seat, "campaigns/chronicle/page.html", **context)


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
        pages=[search_box.page_summary(page) for page in pages_for(seat, peek=True) if page.hidden],
        **game_of(seat.table).prep_context(seat.table),
    )
