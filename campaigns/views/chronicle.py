"""Views for finding, reading, editing and revealing Chronicle pages."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.html import format_html
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET

from campaigns.actions import chronicle, revealing
from campaigns.actions.seating import members
from campaigns.chronicle import finding, people, recaps
from campaigns.chronicle.links import Links, names_linked
from campaigns.chronicle.markup import rendered
from campaigns.chronicle.pages import (
    after_joining,
    may_erase,
    may_see,
    may_write,
    page_for,
    pages_for,
    public_namesake,
)
from campaigns.forms import PRIVATE, FindForm, JotForm, ListForm, UidForm
from campaigns.games import game_of
from campaigns.gate import for_players
from campaigns.live.scene import Scene
from campaigns.models import Page, Picture, SealedHalf
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, drawn, leaf, tray
from rules.engine.refusal import Refusal
from rules.forms import NameForm
from rules.index import name_key
from rules.log import views_of
from rules.models import Seat
from rules.prose import prose

SHELVES = {
    Page.Kind.PERSON: "People",
    Page.Kind.PLACE: "Places",
    Page.Kind.CLUE: "Clues",
    Page.Kind.NOTE: "Notes",
    Page.Kind.HANDOUT: "Handouts",
    PRIVATE: "Private notes",
}


@for_players
@tap("GET")
def find(request: HttpRequest, seat: Seat) -> Reply:
    data = read(FindForm, request.GET).cleaned_data
    query, peek = data["q"], data["peek"] and seat.is_dean
    found = finding.find(seat, query, peek=peek, whole=data["whole"])
    results = drawn(seat, "campaigns/chronicle/found.html", query=query, found=found, peek=peek)
    return format_html("<hx-found>{}</hx-found>", results)


@for_players
@tap("POST")
def jot(request: HttpRequest, seat: Seat) -> Reply:
    data = read(JotForm, request.POST).cleaned_data
    private = data["kind"] == PRIVATE
    kind = Page.Kind.NOTE if private else data["kind"]
    made = chronicle.jot(seat, kind, data["q"], private=private)
    return "<hx-found></hx-found>" + page_leaf(seat, made.uid, peek=True, edit=not made.text)


@for_players
@tap("GET")
def shelf(request: HttpRequest, seat: Seat) -> Reply:
    kind = read(ListForm, request.GET).cleaned_data["kind"] or Page.Kind.NOTE
    covers = seat.is_dean and kind == PRIVATE
    seen = pages_for(seat, peek=covers)
    pages = (each for each in seen if (PRIVATE if each.private else each.kind) == kind)
    return leaf(
        seat,
        "campaigns/chronicle/shelf.html",
        kind=kind,
        covers=covers,
        name=SHELVES.get(kind, "Pages"),
        pages=sorted(map(finding.listed, pages), key=lambda each: each.title.casefold()),
        clues=game_of(seat.table).clues(seat.table) if kind == Page.Kind.CLUE else (),
    )


@for_players
@tap("GET")
def deleted(request: HttpRequest, seat: Seat) -> Reply:
    return deleted_leaf(seat, peek="peek" in request.GET)


def deleted_leaf(seat: Seat, *, peek: bool) -> str:
    """Leaves out empty pages that were removed by undoing the Debt or fight that made them."""
    pages = [
        each
        for each in pages_for(seat, peek=peek, removed=True)
        if may_write(seat, each)
        and (each.text or each.picture or each.author_id or not each.sealed.removed)
    ]
    return leaf(
        seat,
        "campaigns/chronicle/deleted.html",
        pages=[(finding.listed(each), may_erase(seat, each)) for each in pages],
        covers=seat.is_dean and not all(each.is_public for each in pages),
    )


@for_players
@tap("GET", "POST")
def page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    if request.method == "POST":
        chronicle.rename(seat, page, read(NameForm, request.POST).cleaned_data["name"])
        return None
    return page_leaf(seat, page, peek="peek" in request.GET, edit="edit" in request.GET)


@for_players
@tap("POST")
def read_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    return page_leaf(seat, page)


@for_players
@tap("POST")
def delete_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    chronicle.delete(seat, page)
    return page_leaf(seat, page, peek=True)


@for_players
@tap("POST")
def restore_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    chronicle.restore(seat, page)
    return page_leaf(seat, page, peek=True)


@tap("GET")
def sealed_half(request: HttpRequest, seat: Seat, page: str) -> Reply:
    found = page_for(seat, page, peek=True)
    half: SealedHalf = found.sealed
    pages = pages_for(seat, peek=True)
    prep = (each for each in pages if each.hidden and each != found)
    return tray(
        seat,
        "campaigns/chronicle/sealed.html",
        uid=page,
        title=found.title,
        words=rendered(half.text, Links(seat.table.uid, pages, public_text=False)),
        namesakes=[finding.listed(p) for p in prep if name_key(p.title) == name_key(found.title)],
        text=prose(half, "text", Scene(seat.table_id).rivals),
        writing="write" in request.GET or not half.text,
    )


@for_players
@tap("POST")
def set_picture(request: HttpRequest, seat: Seat, page: str) -> Reply:
    upload = request.FILES.get("picture")
    if not (upload or "remove" in request.POST):
        raise Refusal("Pick a picture first.")
    chronicle.set_picture(seat, page, upload)
    return None


@for_players
@require_GET
@cache_control(private=True, no_cache=True)
def picture(request: HttpRequest, seat: Seat, page: str) -> HttpResponse:
    found = get_object_or_404(Page, table=seat.table, uid=page, removed=False)
    if not may_see(seat, found, peek=True):
        raise Http404
    image = get_object_or_404(Picture, table=seat.table, uid=found.picture).image
    return HttpResponse(bytes(image), content_type="image/webp")


@tap("GET", "POST")
def reveal_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    if request.method == "POST":
        revealed = revealing.reveal(seat, page, read(UidForm, request.POST).cleaned_data["to"])
        return page_leaf(seat, revealed.uid, peek=True) + CLOSE_TRAY
    found = page_for(seat, page, peek=True)
    players = members(seat.table).filter(role=Seat.Role.PLAYER).exclude(uid__in=found.confidants)
    return tray(
        seat,
        "campaigns/chronicle/reveal.html",
        uid=page,
        players=players.values("uid", "name"),
        joins=public_namesake(found) is not None,
    )


@tap("POST")
def show_on_tv(request: HttpRequest, seat: Seat) -> Reply:
    revealing.show(seat, read(UidForm, request.POST).cleaned_data["to"])
    return None


def page_leaf(seat: Seat, uid: str, *, peek: bool = False, edit: bool = False) -> str:
    if asked := Page.objects.filter(table=seat.table_id, uid=uid).defer("text").first():
        uid = after_joining(asked).uid
    found = page_for(seat, uid, peek=peek, removed=None)
    revealing.mark_read(seat, uid)
    writes = may_write(seat, found)
    # A page that needs Peek covers itself again soon, since players can see the Dean's screen.
    covers = not may_see(seat, found)
    # Someone who is editing a page when it is deleted keeps the editor until they tap Done.
    if found.removed and not (edit and writes):
        return leaf(
            seat,
            "campaigns/chronicle/gone.html",
            uid=uid,
            writes=writes,
            covers=covers,
            erases=may_erase(seat, found),
        )
    pages = pages_for(seat, peek=covers)
    links = {public: Links(seat.table.uid, pages, public_text=public) for public in (True, False)}
    context: dict[str, Any] = {
        "page": finding.listed(found),
        "words": rendered(found.text, links[found.is_public]),
        "picture": found.picture,
        "writes": writes,
        "covers": covers,
        "peeking": found.hidden and seat.is_dean,
        "has_namesake": found.hidden and seat.is_dean and public_namesake(found) is not None,
        "on_show": seat.table.on_show == uid,
        "linked_from": [
            finding.listed(each)
            for each, names in names_linked(pages)
            if each != found and found in map(links[each.is_public].resolve, names)
        ],
    }
    if writes:
        context["text" if edit else "conflicts"] = prose(found, "text", Scene(seat.table_id).rivals)
    if seat.is_dean:
        confidants = members(seat.table).filter(uid__in=found.confidants)
        context["confidants"] = [each.name for each in confidants]
    if found.kind == Page.Kind.PERSON:
        context["gathered"] = people.gather(seat, found)
    if found.kind == Page.Kind.RECAP:
        context["session"] = found.session
        context["kept"] = views_of(seat, recaps.kept_cards(seat.table, found.session))
        if found == recaps.latest_recap(seat.table):
            context["loose_ends"] = game_of(seat.table).loose_ends(seat.table)
    return leaf(seat, "campaigns/chronicle/page.html", **context)
