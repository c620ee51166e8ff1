"""Views for creating, reading, editing and revealing one Chronicle page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.access.share_links import share_link
from campaigns.chronicle import actions, reveals
from campaigns.chronicle.forms import PRIVATE, BacklinksForm, NewPageForm, TaskForm, UidForm
from campaigns.chronicle.labels.display import labels_of, sees_secret_labels
from campaigns.chronicle.links import backlink_ids, masking_labels
from campaigns.chronicle.markdown.page_text import PageText, render_sealed
from campaigns.chronicle.people.summary import person_summary
from campaigns.chronicle.permissions import (
    PLAYER_WRITABLE_KINDS,
    follow_merge,
    may_erase,
    may_see,
    may_write,
    page_for,
    public_namesake,
    visible_pages_titled,
)
from campaigns.chronicle.summaries import page_summaries, page_summary
from campaigns.first_evening import spoilers
from campaigns.games.interface import game_of
from campaigns.models import Page, SealedHalf
from campaigns.sessions import recaps
from campaigns.story.faces.display import face_by_name
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.log.history import card_views
from rules.models import Seat
from rules.text.display import autosaved_text, conflicts_at
from rules.web.forms import NameForm, PlayersForm
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, panel, tray

# How many backlinks a page shows at first, and after each tap on More.
FIRST_BACKLINKS, MORE_BACKLINKS = 12, 50


@for_players
@tap("POST")
def create_page(request: HttpRequest, seat: Seat) -> Reply:
    data = form_data(NewPageForm, request.POST)
    private = data["kind"] == PRIVATE
    kind = Page.Kind.NOTE if private else data["kind"]
    made = actions.get_or_create_page(seat, kind, data["q"], private=private)
    return "<hx-found></hx-found>" + page_panel(seat, made.uid, peek=True, edit=not made.text)


@for_players
def open_page(request: HttpRequest, seat: Seat, page: str) -> HttpResponse:
    """A browser that goes to a page's address is sent to the live page, open at it."""
    if request.method == "GET" and "xhtml" in request.headers.get("Accept", ""):
        return redirect(f"{reverse('campaigns:door', args=[seat.table.uid])}#chronicle/{page}")
    return _show_or_rename_page(request, seat, page=page)


@tap("GET", "POST")
def _show_or_rename_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    if request.method == "POST":
        actions.rename_page(seat, page, form_data(NameForm, request.POST)["name"])
        return None
    skipped = form_data(BacklinksForm, request.GET)["skip"] or 0
    peek, edit = "peek" in request.GET, "edit" in request.GET
    if seat.sees_sealed and spoilers.spoiler_to_ask(request, seat, page):
        # Even on a private screen its sealed half stays covered, so that Peek can ask first.
        seat = seat.with_screen_covered()
    return page_panel(seat, page, peek=peek, edit=edit, skipped_backlinks=skipped)


@for_players
@tap("GET")
def show_address(request: HttpRequest, seat: Seat, page: str) -> Reply:
    path = reverse("campaigns:page", args=[seat.table.uid, page_for(seat, page, peek=True).uid])
    return tray(seat, "campaigns/chronicle/address.html", address=share_link(request, path).url)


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


@for_players
@tap("POST")
def tick_task(request: HttpRequest, seat: Seat, page: str) -> Reply:
    data = form_data(TaskForm, request.POST)
    actions.tick_task(seat, page, data["task"], done=data["done"], sealed=data["sealed"])
    if data["sealed"] and "In-Tray" in request.headers:
        return _sealed_tray(seat, page, writing=False)
    return None


@tap("GET")
def show_page_secret(request: HttpRequest, seat: Seat, page: str) -> Reply:
    question = spoilers.question_before(request, seat, page)
    return question or _sealed_tray(seat, page, writing="write" in request.GET)


def _sealed_tray(seat: Seat, page: str, *, writing: bool) -> str:
    found = page_for(seat, page, peek=True)
    half: SealedHalf = found.sealed
    alike = visible_pages_titled(seat, found.title, peek=True)
    return tray(
        seat,
        "campaigns/chronicle/sealed.html",
        uid=page,
        title=found.title,
        words=render_sealed(seat, found),
        namesakes=[page_summary(each) for each in alike if each.hidden and each != found],
        text=autosaved_text(half, "text", conflicts_at(seat.table)),
        writing=writing or not half.text,
    )


@tap("GET", "POST")
def reveal_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    if request.method == "POST":
        players = list(filter(None, form_data(PlayersForm, request.POST)["to"]))
        if "to_some" in request.POST and not players:
            raise Refusal("Tick who is to see it.")
        revealed = reveals.reveal_page(seat, page, *players)
        return page_panel(seat, revealed.uid, peek=True) + CLOSE_TRAY
    found = page_for(seat, page, peek=True)
    unaware = seat.table.members().filter(role=Seat.Role.PLAYER).exclude(uid__in=found.confidants)
    return tray(
        seat,
        "campaigns/chronicle/reveal.html",
        uid=page,
        players=unaware.values("uid", "name"),
        joins=public_namesake(found) is not None,
        masking_labels=masking_labels(seat, found),
    )


@tap("POST")
def show_on_tv(request: HttpRequest, seat: Seat) -> None:
    reveals.show_on_tv(seat, form_data(UidForm, request.POST)["to"])


def page_panel(
    seat: Seat, uid: str, *, peek: bool = False, edit: bool = False, skipped_backlinks: int = 0
) -> str:
    if asked := Page.objects.filter(table=seat.table_id, uid=uid).defer("text").first():
        uid = follow_merge(asked).uid
    found = page_for(seat, uid, peek=peek or seat.is_dean, removed=None)
    if not may_see(seat, found, peek=peek):
        return panel(seat, "campaigns/chronicle/covered_page.html", uid=uid)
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
    page_text = PageText(seat, found, peek=covers)
    context: dict[str, Any] = {
        "page": page_summary(found),
        "words": page_text.render(),
        "embedded": page_text.embedded,
        "picture": found.picture,
        "is_picture_apart": edit or found.picture not in page_text.pictures,
        "labels": labels_of(found, secret=sees_secret_labels(seat, peek=covers)),
        "face": face_by_name(seat.table, Named(uid, found.title)),
        "masking_labels": masking_labels(seat, found),
        "is_open_to_players": found.is_public and found.kind in PLAYER_WRITABLE_KINDS,
        "writes": writes,
        "covers": covers,
        "peeking": found.hidden and seat.is_dean,
        "has_namesake": found.hidden and seat.is_dean and public_namesake(found) is not None,
        "on_show": seat.table.on_show == uid,
    }
    if not (edit and writes):
        context |= _backlinks_context(seat, found, peek=covers, skipped=skipped_backlinks)
    if writes:
        text = autosaved_text(found, "text", conflicts_at(seat.table))
        context["text" if edit else "conflicts"] = text
    if seat.is_dean:
        confidants = seat.table.members().filter(uid__in=found.confidants)
        context["confidants"] = [each.name for each in confidants]
    if seat.sees_sealed:
        context["sealed_words"] = render_sealed(seat, found)
    if found.kind in Page.BEINGS:
        context["person_summary"] = person_summary(seat, found)
    if found.kind == Page.Kind.RECAP:
        context["session"] = found.session
        context["kept"] = card_views(seat, recaps.kept_cards(seat.table, found.session))
        if found == recaps.latest_recap(seat.table):
            context["loose_ends"] = game_of(seat.table).loose_ends(seat.table)
    return panel(seat, "campaigns/chronicle/page.html", **context)


def _backlinks_context(seat: Seat, page: Page, *, peek: bool, skipped: int) -> dict[str, Any]:
    end = skipped + (MORE_BACKLINKS if skipped else FIRST_BACKLINKS)
    ids = backlink_ids(seat, page, peek=peek, limit=end + 1)
    return {
        "linked_from": page_summaries(ids[skipped:end]),
        "skipped": skipped,
        "next_skip": end if len(ids) > end else None,
    }
