"""Drawing a page's text for one Seat, with its links, embeds, pictures and tasks.

A link to a page that the Seat cannot see is drawn exactly as a link to no page.
"""

import json
from collections.abc import Container
from functools import cached_property

from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from campaigns.chronicle.labels.display import labels_of
from campaigns.chronicle.links import resolver_for
from campaigns.chronicle.markdown.link_syntax import Link, links_in
from campaigns.chronicle.markdown.rendering import plain_tick_box, render_markdown
from campaigns.chronicle.markdown.sections import section_of
from campaigns.chronicle.markdown.task_lines import tasks_in
from campaigns.chronicle.permissions import may_write
from campaigns.chronicle.pictures.display import attachments_of, picture_address
from campaigns.models import Page, SealedHalf
from rules.log.search_index import name_key, unaccented_key
from rules.models import Seat

# Past either, an embed is drawn as a link. So is an embed within an embed.
MAX_EMBEDS, MAX_EMBEDDED_CHARACTERS = 30, 40_000


def render_page(seat: Seat, page: Page, *, live: bool = True) -> SafeString:
    """Without `live` it has no controls, as on the TV or on paper."""
    return PageText(seat, page, live=live).render()


def render_sealed(seat: Seat, page: Page) -> SafeString:
    return PageText(seat, page, page.sealed, peek=True).render()


class PageText:
    def __init__(
        self,
        seat: Seat,
        page: Page,
        half: Page | SealedHalf | None = None,
        *,
        peek: bool = False,
        live: bool = True,
        excerpt: str | None = None,
        anchors: Container[str] = (),
    ) -> None:
        """An `excerpt` is the part of the page that another embeds.

        `anchors` has the uids of the pages in the same file, which it links to even if not `live`.
        """
        self._anchors = anchors
        self._seat, self._page, self._half = seat, page, half or page
        self._peek, self._live, self._is_embedded = peek, live, excerpt is not None
        self._text = self._half.text if excerpt is None else excerpt
        links, is_public = links_in(self._text), page.is_public and self._half is page
        self._resolver = resolver_for(seat, links, peek=peek, public_text=is_public)
        has_pictures = any(link.is_picture for link in links)
        self._attachments = attachments_of(self._half) if has_pictures else {}
        self._tasks = tasks_in(self._text)
        self._embedded_characters = 0
        # After `render`, the uids of the pages and of the pictures that are drawn within it.
        self.embedded: list[str] = []
        self.pictures: set[str] = set()

    def render(self) -> SafeString:
        ticks = self._live and not self._is_embedded and may_write(self._seat, self._page)
        html = render_markdown(self._text, self._link, self._task if ticks else plain_tick_box)
        return html if self._live else SafeString(html.replace("<details ", "<details open "))

    def _link(self, link: Link) -> str:
        if link.is_picture and (picture := self._attachments.get(link.name.casefold())):
            return self._picture(link, picture)
        name, pages = self._resolver.fitting(link)
        if not pages and link.heading and not link.path:
            name, pages = self._page.title, [self._page]
        if len(pages) != 1:
            return self._dead_link(link)
        page, link = pages[0], link.without(name)
        if link.is_embed and (embed := self._embed(link, page)):
            return embed
        return self._link_to(page, link.heading, link.label or _words(link, name, page))

    def _link_to(self, page: Page, heading: str, words: str) -> SafeString:
        if page.uid in self._anchors:
            return format_html('<a href="#page-{}">{}</a>', page.uid, words)
        if not self._live:
            return _name(words)
        address = reverse("campaigns:page", args=[self._seat.table.uid, page.uid])
        peek = "" if page.is_public else "?peek=on"
        at = format_html(' data-heading="{}"', heading) if heading else ""
        return format_html(
            '<button class="link" hx-get="{}{}"{}>{}</button>', address, peek, at, words
        )

    @cached_property
    def _follow_address(self) -> str:
        return reverse("campaigns:follow_link", args=[self._seat.table.uid])

    def _dead_link(self, link: Link) -> str:
        if link.is_picture:
            return _name(f"[{link.label or 'A picture'}]")
        # A player is not sent the name behind a label, since it may be a hidden page's.
        if not self._live or (link.label and not self._seat.is_dean):
            return _name(link.words)
        query = urlencode({"name": link.address} | ({"peek": "on"} if self._peek else {}))
        markup = '<button class="link missing" hx-get="{}?{}">{}</button>'
        return format_html(markup, self._follow_address, query, link.words)

    def _picture(self, link: Link, picture: str) -> str:
        drawn: str = link.label or "A picture"
        if link.is_embed or not self._live:
            self.pictures.add(picture)
            drawn = format_html(
                '<img class="inline-picture" src="{}" alt="{}"{}>',
                picture_address(self._seat, self._page.uid, picture),
                drawn,
                format_html(' width="{}"', link.width) if link.width else "",
            )
        if not self._live:
            return drawn
        address = reverse("campaigns:map", args=[self._seat.table.uid, self._page.uid, picture])
        peek = "?peek=on" if self._peek else ""
        markup = '<button class="link to-picture" hx-get="{}{}">{}</button>'
        return format_html(markup, address, peek, drawn)

    def _embed(self, link: Link, page: Page) -> str:
        if self._is_embedded or len(self.embedded) >= MAX_EMBEDS:
            return ""
        self.embedded.append(page.uid)
        text = section_of(page.text, link.heading) if link.heading else page.text
        self._embedded_characters += len(text)
        if not text or self._embedded_characters > MAX_EMBEDDED_CHARACTERS:
            return ""
        words = PageText(
            self._seat, page, peek=self._peek, live=self._live, excerpt=text, anchors=self._anchors
        ).render()
        title = self._link_to(page, link.heading, page.title)
        return format_html('<div class="embed"><p class="embed-title">{}</p>{}</div>', title, words)

    def _task(self, line: int, is_done: bool) -> str:
        if not (task := self._tasks.get(line)):
            return plain_tick_box(line, is_done)
        address = reverse("campaigns:tick_task", args=[self._seat.table.uid, self._page.uid])
        values = {"task": task.key, "done": not is_done, "sealed": self._half is not self._page}
        return format_html(
            '<button class="tick-box" role="checkbox" aria-checked="{}" aria-label="{}"'
            ' hx-post="{}" hx-vals="{}"></button>',
            "true" if is_done else "false",
            task.label,
            address,
            json.dumps(values),
        )


def _words(link: Link, name: str, page: Page) -> str:
    """A name keeps the writer's own spelling, unless the page has been renamed since."""
    aliases = map(name_key, labels_of(page, secret=True).aliases)
    is_alias = "/" not in name and name_key(name) in aliases
    words = name if is_alias or unaccented_key(name) == unaccented_key(page.title) else page.title
    if not link.heading or link.heading.startswith("^"):
        return words
    return f"{words} › {link.heading}" if link.path else link.heading


def _name(words: str) -> SafeString:
    return format_html('<span class="name">{}</span>', words)
