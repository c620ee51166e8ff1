"""Finding the links whose label hides a name from a reader, but not from someone who writes."""

from campaigns.chronicle.markdown.link_syntax import links_in
from campaigns.chronicle.markdown.wiki_links import LinkResolver
from campaigns.chronicle.permissions import PLAYER_WRITABLE_KINDS, visible_pages_named
from campaigns.models import Page
from rules.log.search_index import name_key
from rules.models import Seat


def masking_labels(seat: Seat, page: Page) -> list[str]:
    """For the Dean, the labels that stand for a name which no public page has.

    A hidden page counts as no page, so the answer is safe on a screen that players can see.
    """
    if not seat.is_dean or page.private or page.kind not in PLAYER_WRITABLE_KINDS:
        return []
    links = [
        link
        for link in links_in(page.text)
        if link.path and link.label and not link.is_picture
        if name_key(link.name) not in name_key(link.label)
    ]
    if not links:
        return []
    named = visible_pages_named(seat, {name for link in links for name in link.names})
    known = LinkResolver(each for each in named if each.is_public or each == page)
    return sorted({link.label for link in links if not known.fitting(link)[1]})
