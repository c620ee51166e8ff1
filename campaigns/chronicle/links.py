"""Looking up a page's links, the pages that link to it, and the names that its labels hide."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from campaigns.chronicle.index.page_index import KEYS_PER_QUERY, lookup_key
from campaigns.chronicle.labels.display import labels_of, sees_secret_labels
from campaigns.chronicle.markdown.link_syntax import Link, links_in
from campaigns.chronicle.markdown.wiki_links import LinkResolver
from campaigns.chronicle.permissions import PLAYER_WRITABLE_KINDS, visible_pages_named, visible_to
from campaigns.models import Page, PageLink
from rules.log.search_index import name_key
from rules.models import Seat

# How many spellings of a page's names are looked up. Only a crafted Chronicle has more.
MAX_SPELLINGS = 1000
IS_PUBLIC = Q(page__hidden=False, page__private=False)


def resolver_for(
    seat: Seat, links: Iterable[Link], *, peek: bool = False, public_text: bool = True
) -> LinkResolver:
    names = {name for link in links for name in link.names}
    pages, secret = visible_pages_named(seat, names, peek=peek), sees_secret_labels(seat, peek=peek)
    return LinkResolver(pages, public_text=public_text, secret_labels=secret)


def backlink_ids(seat: Seat, page: Page, *, peek: bool, limit: int) -> list[int]:
    """Up to `limit` other pages that link to this one and that the Seat sees, oldest first."""
    secret_labels = sees_secret_labels(seat, peek=peek)
    aliases = labels_of(page, secret=secret_labels).aliases
    names = [page.title, *reversed(page.former_titles), *aliases][:KEYS_PER_QUERY]
    links = PageLink.objects.filter(table=page.table_id)
    visible = visible_to(seat, peek=peek, through="page__") & Q(page__removed=False)
    spellings = links.filter(key__in=set(map(lookup_key, names))).values_list("key", "name")
    written = list(spellings.distinct()[: MAX_SPELLINGS + 1])
    if len(written) > MAX_SPELLINGS:
        # Secret pages must not decide which spellings are left out.
        written = list(spellings.filter(visible).distinct().order_by("name")[:MAX_SPELLINGS])
    linked = {each for _, name in written for each in Link(name).names}
    candidates = visible_pages_named(seat, linked, peek=peek)
    in_public = LinkResolver(candidates, public_text=True, secret_labels=secret_labels)
    in_secret = LinkResolver(candidates, public_text=False, secret_labels=secret_labels)
    by_key = defaultdict(list)
    for key, name in written:
        by_key[key].append(name)
    found: set[int] = set()
    # One query for each key reads the index in order, and so can stop at the limit.
    for key, alike in by_key.items():
        public = [name for name in alike if in_public.resolve(Link(name)) == page]
        secret = [name for name in alike if in_secret.resolve(Link(name)) == page]
        leads_here = (IS_PUBLIC & Q(name__in=public)) | (~IS_PUBLIC & Q(name__in=secret))
        sources = links.filter(visible, leads_here, key=key).exclude(page=page)
        found.update(sources.order_by("page_id").values_list("page", flat=True).distinct()[:limit])
    return sorted(found)[:limit]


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
    named = visible_pages_named(seat, {name for link in links for name in link.names})
    known = LinkResolver(each for each in named if each.is_public or each == page)
    return sorted({link.label for link in links if not known.fitting(link)[1]})
