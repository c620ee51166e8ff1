"""Views for the Dean's pack editor. These are plain pages, with no tray."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.context_processors import table_context
from campaigns.editor import actions
from campaigns.editor.listing import list_section
from campaigns.first_evening import spoilers
from campaigns.games.interface import Spoiler, game_of
from rules import packs
from rules.db.transactions import is_disk_full
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import PackVersion, Seat
from rules.packs.chapters import COVER, example_of, sections_in_group
from rules.packs.conflicts import EntryConflict, PackConflict, current_name
from rules.packs.controls import Control, ControlKind, Fields
from rules.packs.editing import PackDraft, name_of
from rules.packs.files import write_pack
from rules.packs.outline.lines import OutlineError
from rules.packs.schema import AnyPack
from rules.packs.validation import PackError
from rules.packs.yaml_document import MAX_BYTES
from rules.rate_limits import RateLimitExceeded
from rules.web.replies import UNPROCESSABLE
from rules.web.requests import form_data

logger = logging.getLogger(__name__)

# A chapter with more entries shows one section at a time.
MAX_LISTED_ENTRIES = 400


class PackVersionForm(forms.Form):
    """With no version, the starter pack."""

    version = forms.IntegerField(min_value=0, max_value=2**53, required=False)


class PackEditor:
    """The pack as one request finds it, and the section that the request is about."""

    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        self.request, self.seat, self.game = request, seat, game_of(seat.table)
        self.given = request.POST if request.method == "POST" else request.GET
        self.name = self.given.get("entry", "")
        self.seen = _parse_version(request.POST.get("pack_version"))
        self.version, self.pack = packs.latest_pack(seat.table)
        self.draft, key = PackDraft(self.pack), self.given.get("section", COVER)
        if key not in self.draft.sections and (earlier := self.seen_pack()):
            # The section is gone. Use the pack that the form was drawn from, to redraw the form.
            self.pack, self.draft = earlier, PackDraft(earlier)
        if key not in self.draft.sections:
            raise Http404
        self.chapters, self.section = self.pack.chapters(), self.draft.sections[key]
        self.chapter = next(each for each in self.chapters if self.section in each.sections)

    def seen_pack(self) -> AnyPack | None:
        return None if self.seen is None else packs.pack_at(self.seat.table, self.seen)

    def current_entry(self) -> Fields | None:
        """The entry that the request is about, even if it has been renamed."""
        if not self.section.singular:
            return self.draft.entry(self.section, "")
        earlier = self.seen_pack()
        before = PackDraft(earlier) if earlier else None
        name = current_name(before, self.draft, self.section, self.name) if self.name else ""
        return self.draft.entry(self.section, name) if name else None

    def entry_page(
        self, refusal: Refusal | None = None, typed: Fields | None = None
    ) -> HttpResponse:
        """If the entry has been removed, saving this form adds what was typed as a new entry."""
        found, theirs = self.current_entry(), {}
        name = name_of(found) if found and self.section.singular else ""
        if isinstance(refusal, EntryConflict):
            typed, theirs = refusal.values, refusal.theirs
        elif typed and name:
            # The form still names its old pack version, so it needs the entry's name in that one.
            name = self.name
        controls = [
            (
                each,
                typed[each.name] if typed else each.value_in(found),
                each.in_words(theirs[each.name]) if each.name in theirs else None,
            )
            for each in self.draft.controls(self.section, found)
        ]
        return self.page("entry", refusal, name=name, controls=controls)

    def page(self, template: str, refusal: Refusal | None = None, **context: Any) -> HttpResponse:
        table = self.seat.table
        versions = PackVersion.objects.filter(table=table, pk__lte=self.version).order_by("-pk")
        # A refused form keeps its old version until it has been shown the conflict.
        is_conflict = isinstance(refusal, PackConflict)
        keeps_typing = template in ("entry", "paste") and self.seen is not None
        context |= table_context(table) | {
            "pack_version": self.seen if keeps_typing and not is_conflict else self.version,
            "is_conflict": is_conflict,
            "seat": self.seat.uid,
            "chapters": self.chapters,
            "chapter": self.chapter,
            "section": self.section,
            "versions": versions.values("pk", "summary")[: packs.VERSIONS_KEPT],
            "refusal": refusal,
        }
        status = UNPROCESSABLE if refusal else 200
        return render(self.request, f"campaigns/editor/{template}.html", context, status=status)

    def chapter_page(self, refusal: Refusal | None = None, **context: Any) -> HttpResponse:
        if self.chapter.key != COVER:
            shown = self.chapter.sections
            if sum(len(self.draft.entries(each)) for each in shown) > MAX_LISTED_ENTRIES:
                shown, context["is_partial"] = (self.section,), True
            listings = [list_section(self.game, self.draft, each) for each in shown]
            return self.page("chapter", refusal, listings=listings, **context)
        sections = (each for chapter in self.chapters for each in chapter.sections)
        groups = {each.paste_group: each.key for each in sections if each.paste_group}
        context |= {"pack": self.pack, "groups": groups, "most_bytes": MAX_BYTES}
        context["spoils"] = any(each.has_spoilers for each in self.chapters) and self.must_ask()
        return self.page("cover", refusal, **context)

    def must_ask(self) -> bool:
        return spoilers.must_ask(self.request, self.seat, Spoiler.READY_MADE)

    def spoiler_question(self) -> HttpResponse | None:
        if self.chapter.has_spoilers and self.must_ask():
            return self.page("spoiler", yes=spoilers.yes_address(self.request))
        return None

    def attempt(
        self, act: Callable[[], str], refused: Callable[[Refusal], HttpResponse] | None = None
    ) -> HttpResponse:
        """Run an edit and redirect. If it is refused, return the page that `refused` draws."""
        redraw = refused or self.chapter_page
        try:
            with suppress(AlreadyDone):
                if done := act():
                    # The tag is the version that Undo would restore.
                    messages.success(self.request, f"{done}.", extra_tags=str(self.version))
                elif self.seen not in (None, self.version):
                    messages.info(self.request, "That has been done already.")
                else:
                    messages.info(self.request, "That changed nothing.")
        except Refusal as refusal:
            return redraw(refusal)
        except RateLimitExceeded as limit:
            # Redraw the form here and below, since the usual error page would lose what was typed.
            page = redraw(Refusal("That was not saved: too many changes at once. Wait a minute."))
            page.status_code, page["Retry-After"] = HTTPStatus.TOO_MANY_REQUESTS, limit.seconds
            return page
        except OperationalError as error:
            if not is_disk_full(error):
                raise
            logger.exception("The pack was not saved")
            page = redraw(Refusal("That was not saved: the server’s disk is full. Tell its host."))
            page.status_code = HTTPStatus.INSUFFICIENT_STORAGE
            return page
        query = {"section": self.section.key}
        return redirect(reverse("campaigns:content", args=[self.seat.table.uid], query=query))


@require_GET
def show_chapter(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor = PackEditor(request, seat)
    return editor.spoiler_question() or editor.chapter_page()


@require_http_methods(["GET", "POST"])
def edit_entry(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor = PackEditor(request, seat)
    section, name = editor.section, editor.name
    if request.method == "GET":
        if question := editor.spoiler_question():
            return question
        if name and not editor.current_entry():
            gone = Refusal(f"“{name[:60]}” has been renamed or removed meanwhile.")
            return editor.chapter_page(gone)
        return editor.entry_page()
    controls = editor.draft.controls(section)
    typed = {each.name: _posted_value(each, request.POST) for each in controls}
    return editor.attempt(
        lambda: actions.write_entry(seat, section.key, name, typed, seen=editor.seen),
        lambda refusal: editor.entry_page(refusal, typed),
    )


@require_POST
def hide_entry(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor, hidden = PackEditor(request, seat), "show" not in request.GET
    return editor.attempt(
        lambda: actions.hide_entry(
            seat, editor.section.key, editor.name, hidden=hidden, seen=editor.seen
        )
    )


@require_POST
def remove_entry(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor = PackEditor(request, seat)

    def refused(refusal: Refusal) -> HttpResponse:
        is_conflict = isinstance(refusal, PackConflict)
        return editor.entry_page(refusal) if is_conflict else editor.chapter_page(refusal)

    return editor.attempt(
        lambda: actions.remove_entry(seat, editor.section.key, editor.name, seen=editor.seen),
        refused,
    )


@require_http_methods(["GET", "POST"])
def paste_outline(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor = PackEditor(request, seat)
    section, given = editor.section, editor.given
    if not section.singular:
        raise Http404
    text, group = request.POST.get("outline", ""), sections_in_group(editor.chapters, section)
    together = bool(group) and "together" in given
    how = {"replace": given.get("how") == "replace", "together": together}

    def page(refusal: Refusal | None = None, **context: Any) -> HttpResponse:
        example = example_of(section, group if together else [])
        # A text box has no line numbers, so the line at fault is shown.
        if isinstance(refusal, OutlineError | PackError) and refusal.line:
            context["culprit"] = text.splitlines()[refusal.line - 1].strip()
        return editor.page("paste", refusal, outline=text, example=example, **how, **context)

    def preview(refusal: Refusal | None = None) -> HttpResponse:
        try:
            pack, parts, title = PackDraft(editor.pack).paste(text, section, group, **how)
        except Refusal as fault:
            return page(fault)
        before, after = editor.draft, PackDraft(pack)
        listings = [list_section(editor.game, after, each, before, parts[each]) for each in parts]
        joined = sum(len(each.line.joined) for part in parts.values() for each in part)
        return page(refusal, listings=listings, title=title, joined=joined)

    if request.method == "GET":
        return page()
    if "preview" in given:
        return preview()
    return editor.attempt(
        lambda: actions.paste_outline(seat, section.key, text, **how, seen=editor.seen),
        lambda refusal: preview(refusal) if isinstance(refusal, PackConflict) else page(refusal),
    )


@require_GET
def download_pack(request: HttpRequest, seat: Seat) -> HttpResponse:
    pack = packs.whole_pack_of(seat.table)
    name = slugify(pack.name, allow_unicode=True) or "pack"
    return HttpResponse(
        write_pack(pack),
        content_type="application/yaml; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.yaml")},
    )


@require_POST
def upload_pack(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor = PackEditor(request, seat)

    def act() -> str:
        if not (file := request.FILES.get("file")):
            raise Refusal("Choose a file first.", "file")
        try:
            return actions.upload_pack(seat, file.read(MAX_BYTES + 1), seen=editor.seen)
        except PackConflict as conflict:
            again = "To replace it anyway, choose the file again."
            raise PackConflict(f"{conflict.reason} {again}", "file") from conflict
        except Refusal as refusal:
            raise Refusal(f"{refusal.reason} Nothing was changed.", "file") from refusal

    return editor.attempt(act)


@require_POST
def restore_pack(request: HttpRequest, seat: Seat) -> HttpResponse:
    editor = PackEditor(request, seat)

    def act() -> str:
        version = form_data(PackVersionForm, request.POST)["version"]
        return actions.restore_pack(seat, version, seen=editor.seen)

    asked = request.POST.get("version", "")
    return editor.attempt(act, lambda refusal: editor.chapter_page(refusal, asked=asked))


def _parse_version(given: str | None) -> int | None:
    """None if the form is from a release that sent no version, and 0 (unknown) if unreadable."""
    if given is None:
        return None
    return int(given) if re.fullmatch(r"[0-9]{1,15}", given) else 0


def _posted_value(control: Control, data: QueryDict) -> Any:
    if control.kind is ControlKind.MANY:
        return data.getlist(control.name)
    return control.name in data if control.kind is ControlKind.FLAG else data.get(control.name, "")
