"""Following a post's [[link]] into the Chronicle, and completing one as it is typed."""

from django.db.models import Q
from django.utils.crypto import salted_hmac

from campaigns.chronicle.index.page_index import lookup_key
from campaigns.chronicle.labels.display import labels_of, sees_secret_labels
from campaigns.chronicle.markdown.link_syntax import Link
from campaigns.chronicle.markdown.wiki_links import LinkResolver
from campaigns.chronicle.permissions import visible_pages_named, visible_to
from campaigns.models import Page, PageName, PageSearchEntry
from rules.log.search_index import name_key, normalize_for_search
from rules.models import Seat

MAX_COMPLETIONS = 6


def hashed_name(table: str, position: int, key: str) -> str:
    """A link with a label sends this for its name, which may be a hidden page's."""
    return salted_hmac("link", f"{table} {position} {key}", algorithm="sha256").hexdigest()[:16]


def name_behind_label(seat: Seat, position: int, hashed: str, *, peek: bool) -> str:
    """The name with that `hashed_name`, among the pages that the Seat sees. "" if there is none."""
    names = PageName.objects.filter(visible_to(seat, peek=peek, through="page__"))
    keys = names.filter(table=seat.table_id).values_list("key", flat=True).distinct()
    found = (key for key in keys if hashed_name(seat.table.uid, position, key) == hashed)
    return next(found, "")


def linked_pages(seat: Seat, link: Link, position: int, *, peek: bool = False) -> list[Page]:
    """The page that had the name when the text was written, or else those that fit it now."""
    pages = visible_pages_named(seat, link.names, peek=peek)
    held = [
        (revision, title == link.address, page.pk, page)
        for page in pages
        for title, revisions in page.names.items()
        if page.is_public and name_key(title) == name_key(link.address)
        for revision in revisions
        if revision <= position
    ]
    resolver = LinkResolver(pages, secret_labels=sees_secret_labels(seat, peek=peek))
    fitting = resolver.fitting(link)[1]
    if not held:
        return fitting
    # The last to take the name. If two took it at once, the exact spelling decides.
    *_, holder = max(held)
    # An earlier page keeps its exact spelling, if the holder's differs only in punctuation.
    exact = [page for _, is_exact, _, page in held if is_exact and page in fitting]
    return exact[:1] if exact and holder.title != link.address else [holder]


def completions(
    seat: Seat, typed: str, *, people: bool = False, peek: bool = False
) -> list[tuple[str, bool]]:
    """What to put in a link, and whether its page is hidden. An alias becomes the link's label."""
    entries = PageSearchEntry.objects.filter(table=seat.table_id, removed=False, private=False)
    if not (secret := sees_secret_labels(seat, peek=peek)):
        entries = entries.filter(hidden=False)
    if people:
        entries = entries.filter(kind=Page.Kind.PERSON)
    words = normalize_for_search(typed).split()
    titled = entries.filter(*(Q(title_words__contains=word) for word in words))
    best_first = ("title_length", "pk") if words else ("-pk",)
    found = list(titled.order_by(*best_first).values_list("title", "hidden")[:MAX_COMPLETIONS])
    if words and not people:
        for entry in entries.exclude(aliases={}).order_by("pk"):
            found += [
                (f"{entry.title}|{alias}", entry.hidden)
                for alias in labels_of(entry, secret=secret).aliases
                if all(word in lookup_key(alias) or word == "the" for word in words)
            ]
    return list(dict.fromkeys(found))[:MAX_COMPLETIONS]
