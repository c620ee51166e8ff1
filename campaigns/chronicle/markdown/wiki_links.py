"""Resolving and rendering [[links]]. A link to a page that the Seat cannot see is plain text."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.html import format_html

from campaigns.chronicle.markdown.rendering import LINK
from campaigns.models import Page
from rules.log.search_index import name_key, unaccented_key


class LinkResolver:
    """Finds the page that a name means, among those that one Seat may see.

    A title comes before a former title, and an exact name before one with other accents. Of pages
    that share a name, the first to have it keeps its links.
    """

    def __init__(
        self, table_uid: str, pages: Iterable[Page], *, live: bool = True, public_text: bool = True
    ) -> None:
        self._table, self._live = table_uid, live
        # In the dicts below the last page wins: the first to take the title, or else the newest.
        pages = sorted(pages, key=lambda page: (-min(page.names[page.title]), page.pk))
        former = [(name, page) for page in pages for name in page.former_titles]
        titles = [(page.title, page) for page in pages]
        if public_text:
            # In public text, a secret page must not capture links to a public page's former title.
            held = {name_key(name) for name, page in former if page.is_public}
            titles = [(n, page) for n, page in titles if page.is_public or name_key(n) not in held]
        self._exact = {name_key(name): page for name, page in former + titles}
        self._unaccented = {unaccented_key(name): page for name, page in former + titles}

    def resolve(self, name: str) -> Page | None:
        return self._exact.get(name_key(name)) or self._unaccented.get(unaccented_key(name))

    def in_text(self, text: str) -> set[Page]:
        return {page for name in set(LINK.findall(text)) if (page := self.resolve(name))}

    def render_link(self, name: str) -> str:
        page = self.resolve(name)
        # A name keeps the writer's own spelling, unless the page has been renamed since.
        words = page.title if page and unaccented_key(page.title) != unaccented_key(name) else name
        if not (page and self._live):
            return format_html('<span class="name">{}</span>', words)
        address = reverse("campaigns:page", args=[self._table, page.uid])
        peek = "" if page.is_public else "?peek=on"
        return format_html('<button class="link" hx-get="{}{}">{}</button>', address, peek, words)
