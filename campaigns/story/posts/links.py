"""Following a post's [[link]] into the Chronicle, and completing one as it is typed."""

from campaigns.chronicle.markdown.wiki_links import LinkResolver
from campaigns.chronicle.permissions import visible_pages_named
from campaigns.models import Page, PageSearchEntry
from rules.log.search_index import name_key, normalize_for_search
from rules.models import Seat

MAX_COMPLETIONS = 6


def linked_page(seat: Seat, name: str, position: int) -> Page | None:
    """The page that had the name when the text was written, or else the one that has it now."""
    pages = visible_pages_named(seat, [name])
    held = [
        (revision, page.pk, page)
        for page in pages
        for title, revisions in page.names.items()
        if page.is_public and name_key(title) == name_key(name)
        for revision in revisions
        if revision <= position
    ]
    if held:
        return max(held, key=lambda each: each[:2])[2]
    return LinkResolver(seat.table.uid, pages).resolve(name)


def completions(seat: Seat, typed: str, *, people: bool = False) -> list[tuple[str, bool]]:
    """Each title, and whether it is hidden. Only a Dean's private screen is offered those."""
    entries = PageSearchEntry.objects.filter(table=seat.table_id, removed=False, private=False)
    if not seat.sees_sealed:
        entries = entries.filter(hidden=False)
    if people:
        entries = entries.filter(page__kind=Page.Kind.PERSON)
    words = normalize_for_search(typed)
    for word in words.split():
        entries = entries.filter(title_words__contains=word)
    best_first = ("title_length", "pk") if words else ("-pk",)
    titles = entries.order_by(*best_first).values_list("page__title", "hidden")
    return list(dict.fromkeys(titles[:MAX_COMPLETIONS]))
