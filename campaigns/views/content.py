"""The Dean's editor of the pack. These are plain pages, with no tray."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.actions import content
from campaigns.content import listing
from campaigns.forms import PackVersionForm
from campaigns.games import game_of
from campaigns.views.reading import read
from campaigns.views.replies import UNPROCESSABLE
from rules import packs
from rules.engine.refusal import Refusal
from rules.models import PackCopy, Seat
from rules.pace import TooFast
from rules.packs.chapters import COVER, find_section, kin_of
from rules.packs.controls import Control, Kind
from rules.packs.document import MOST_BYTES
from rules.packs.editing import Draft, name_of
from rules.packs.examples import example_of
from rules.packs.files import write_pack
from rules.recording import AlreadyDone
from rules.transactions import is_disk_full

logger = logging.getLogger(__name__)


class Editor:
    """The pack as one request finds it, and the section that the request is about."""

    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        self.request, self.seat = request, seat
        self.given = request.POST if request.method == "POST" else request.GET
        self.name = self.given.get("entry", "")
        self.pack = packs.whole_pack_of(seat.table)
        self.draft = Draft(self.pack)
        self.chapters = game_of(seat.table).chapters(seat.table)
        try:
            self.chapter, self.section = find_section(
                self.chapters, self.given.get("section", COVER)
            )
        except Refusal as refusal:
            raise Http404 from refusal

    def page(self, template: str, refusal: Refusal | None = None, **context: Any) -> HttpResponse:
        table = self.seat.table
        copies = PackCopy.objects.filter(table=table).order_by("-pk")
        context |= {
            "table": table.uid,
            "terms": table.terms,
            "seat": self.seat.uid,
            "campaign": table.campaign.name,
            "chapters": self.chapters,
            "chapter": self.chapter,
            "section": self.section,
            "versions": copies.values("pk", "summary"),
            "refusal": refusal,
        }
        status = UNPROCESSABLE if refusal else 200
        return render(self.request, f"campaigns/content/{template}.html", context, status=status)

    def chapter_page(self, refusal: Refusal | None = None) -> HttpResponse:
        if self.chapter.key != COVER:
            listings = [listing(self.draft, each) for each in self.chapter.sections]
            return self.page("chapter", refusal, listings=listings)
        sections = (each for chapter in self.chapters for each in chapter.sections)
        kins = {each.kin: each.key for each in sections if each.kin}
        return self.page("cover", refusal, pack=self.pack, kins=kins, most_bytes=MOST_BYTES)

    def attempt(
        self, act: Callable[[], str], refused: Callable[[Refusal], HttpResponse] | None = None
    ) -> HttpResponse:
        again = refused or self.chapter_page
        try:
            with suppress(AlreadyDone):
                if done := act():
                    messages.success(self.request, f"{done}.", extra_tags="content")
                else:
                    messages.info(self.request, "That changed nothing.")
        except Refusal as refusal:
            return again(refusal)
        except TooFast as haste:
            # The site's own page for this, or for a full disk, would not hold what was typed.
            page = again(Refusal("That was not saved: too many changes at once. Wait a minute."))
            page.status_code, page["Retry-After"] = HTTPStatus.TOO_MANY_REQUESTS, haste.seconds
            return page
        except OperationalError as error:
            if not is_disk_full(error):
                raise
            logger.exception("The pack was not saved")
            page = again(Refusal("That was not saved: the server’s disk is full. Tell its host."))
            page.status_code = HTTPStatus.INSUFFICIENT_STORAGE
            return page
        query = {"section": self.section.key}
        return redirect(reverse("campaigns:content", args=[self.seat.table.uid], query=query))


@require_GET
def chapter(request: HttpRequest, seat: Seat) -> HttpResponse:
    return Editor(request, seat).chapter_page()


@require_http_methods(["GET", "POST"])
def entry(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor = Editor(request, seat)
    draft, section, name = editor.draft, editor.section, editor.name
    try:
        found = draft.entry(section, name) if name or not section.one else None
    except Refusal as refusal:
        if request.method == "GET":
            return editor.chapter_page(refusal)
        found = None
    controls = draft.controls(section, found)

    def page(values: dict[str, Any], refusal: Refusal | None = None) -> HttpResponse:
        # If the entry has gone, saving again adds what was typed as a new one.
        return editor.page(
            "entry",
            refusal,
            name=name_of(found) if found and section.one else "",
            controls=[(each, values[each.name]) for each in controls],
        )

    if request.method == "GET":
        return page({each.name: each.value_in(found) for each in controls})
    typed = {each.name: _typed(each, request.POST) for each in controls}
    return editor.attempt(
        lambda: content.write_entry(seat, section.key, name, typed),
        lambda refusal: page(typed, refusal),
    )


@require_POST
def hide(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor, hidden = Editor(request, seat), "show" not in request.GET
    return editor.attempt(
        lambda: content.hide_entry(seat, editor.section.key, editor.name, hidden=hidden)
    )


@require_POST
def remove(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor = Editor(request, seat)
    return editor.attempt(lambda: content.remove_entry(seat, editor.section.key, editor.name))


@require_http_methods(["GET", "POST"])
def paste(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor = Editor(request, seat)
    section, given = editor.section, editor.given
    if not section.one:
        raise Http404
    text, kin = request.POST.get("outline", ""), kin_of(editor.chapters, section)
    how = {"replace": given.get("how") == "replace", "together": bool(kin) and "together" in given}

    def page(refusal: Refusal | None = None, **context: Any) -> HttpResponse:
        example = example_of(section, kin if how["together"] else [])
        # A text box has no line numbers, so the line at fault is shown.
        if at := refusal and re.match(r"Line (\d+)", refusal.reason):
            context["culprit"] = text.splitlines()[int(at[1]) - 1].strip()
        return editor.page("paste", refusal, outline=text, example=example, **how, **context)

    if request.method == "GET":
        return page()
    if "preview" not in given:
        return editor.attempt(lambda: content.paste_outline(seat, section.key, text, **how), page)
    try:
        pack, changed = Draft(editor.pack).paste(text, section, kin, **how)
    except Refusal as refusal:
        return page(refusal)
    after = Draft(pack)
    return page(listings=[listing(after, each, editor.draft) for each in changed])


@require_GET
def download(request: HttpRequest, seat: Seat) -> HttpResponse:
    pack = packs.whole_pack_of(seat.table)
    name = slugify(pack.name, allow_unicode=True) or "pack"
    return HttpResponse(
        write_pack(pack),
        content_type="application/yaml; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.yaml")},
    )


@require_POST
def upload(request: HttpRequest, seat: Seat) -> HttpResponse:
    def take() -> str:
        if not (file := request.FILES.get("file")):
            raise Refusal("Choose a file first.", "file")
        try:
            return content.upload_pack(seat, file.read(MOST_BYTES + 1))
        except Refusal as refusal:
            raise Refusal(f"{refusal.reason} Nothing was changed.", "file") from refusal

    return Editor(request, seat).attempt(take)


@require_POST
def restore(request: HttpRequest, seat: Seat) -> HttpResponse:
    def bring_back() -> str:
        version = read(PackVersionForm, request.POST).cleaned_data["version"]
        return content.restore_pack(seat, version)

    return Editor(request, seat).attempt(bring_back)


def _typed(control: Control, data: QueryDict) -> Any:
    if control.kind is Kind.MANY:
        return data.getlist(control.name)
    return control.name in data if control.kind is Kind.FLAG else data.get(control.name, "")
