"""Looking up a text's [[links]], and the pages that link to a page, in the Chronicle's index."""

from collections import defaultdict

from django.db.models import Q
from django.utils.safestring import SafeString

from campaigns.chronicle.markdown.rendering import LINK, render_markdown
from campaigns.chronicle.markdown.wiki_links import LinkResolver
from campaigns.chronicle.page_index import KEYS_PER_QUERY, lookup_key
from campaigns.chronicle.permissions import visible_pages_named, visible_to
from campaigns.models import Page, PageLink
from rules.models import Seat

# How many spellings of a page's names are looked up. Only a crafted Chronicle has more.
MAX_SPELLINGS = 1000
IS_PUBLIC = Q(page__hidden=False, page__private=False)


def render_with_links(
    seat: Seat, text: str, *, peek: bool = False, live: bool = True, public_text: bool = True
) -> SafeString:
    pages = visible_pages_named(seat, LINK.findall(text), peek=peek)
    links = LinkResolver(seat.table.uid, pages, live=live, public_text=public_text)
    return render_markdown(text, links.render_link)


def render_page(seat: Seat, page: Page, *, peek: bool = False, live: bool = True) -> SafeString:
    return render_with_links(seat, page.text, peek=peek, live=live, public_text=page.is_public)


def backlink_ids(seat: Seat, page: Page, *, peek: bool, limit: int) -> list[int]:
    """Up to `limit` other pages that link to this one and that the Seat sees, oldest first."""
    names = [page.title, *reversed(page.former_titles)][:KEYS_PER_QUERY]
    links = PageLink.objects.filter(table=page.table_id)
    visible = visible_to(seat, peek=peek, through="page__") & Q(page__removed=False)
    spellings = links.filter(key__in=set(map(lookup_key, names))).values_list("name", flat=True)
    written = list(spellings.distinct()[: MAX_SPELLINGS + 1])
    if len(written) > MAX_SPELLINGS:
        # Secret pages must not decide which spellings are left out.
        written = list(spellings.filter(visible).distinct().order_by("name")[:MAX_SPELLINGS])
    candidates = visible_pages_named(seat, written, peek=peek)
    in_public = LinkResolver(seat.table.uid, candidates, public_text=True)
    in_secret = LinkResolver(seat.table.uid, candidates, public_text=False)
    by_key = defaultdict(list)
    for name in written:
        by_key[lookup_key(name)].append(name)
    found: set[int] = set()
    # One query for each key reads the index in order, and so can stop at the limit.
    for key, alike in by_key.items():
        public = [name for name in alike if in_public.resolve(name) == page]
        secret = [name for name in alike if in_secret.resolve(name) == page]
        leads_here = (IS_PUBLIC & Q(name__in=public)) | (~IS_PUBLIC & Q(name__in=secret))
        sources = links.filter(visible, leads_here, key=key).exclude(page=page)
        found.update(sources.order_by("page_id").values_list("page", flat=True).distinct()[:limit])
    return sorted(found)[:limit]
