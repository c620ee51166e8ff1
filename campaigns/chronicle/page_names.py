"""Renaming Chronicle pages, and rewriting [[links]] so that they keep their targets."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from typing import Any

from campaigns.chronicle.index.page_index import index_in_batches, lookup_key, pages_named
from campaigns.chronicle.markdown.comments import escape_markers
from campaigns.chronicle.markdown.link_syntax import LINK, Link, is_in_table
from campaigns.chronicle.markdown.wiki_links import LinkResolver
from campaigns.chronicle.permissions import may_see
from campaigns.models import Page, PageLink, PageVersion, SealedHalf
from campaigns.models.chronicle import TEXT_LENGTH
from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from rules.log.search_index import name_key, unaccented_key
from rules.models import EditConflict, Row, Seat

MAX_NAMES = 100
# Links are rewritten while the table is locked, so the work is bounded.
MAX_REWRITTEN_LINK_CHARS = 2_000_000
# Who can read a text: one of these two, or the id of a private note's author.
EVERYONE, DEANS = "everyone", "deans"
Readers = str | int | None
RowWithText = Page | SealedHalf | EditConflict | PageVersion


def save_now(action: Recording, row: Row, **values: Any) -> None:
    """Save at once. `touch` alone waits for the commit, so a later query would miss the change."""
    for field, value in values.items():
        setattr(row, field, value)
    row.save(update_fields=list(values))
    action.touch(row)


def release_names(action: Recording, names: Collection[str], taker: Page | None = None) -> None:
    """Call it before `taker` takes these names, which may be other pages' former titles.

    Links that use them are rewritten to those pages' current titles. If `taker` is hidden or
    private, only its readers' texts change, so that nobody else learns of it.
    """
    secret = taker if taker and not taker.is_public else None
    keys = set(map(name_key, names))
    moves = {
        page: (former, page.title)
        for page in pages_named(action.table.pk, names)
        if page != taker and (former := [n for n in page.former_titles if name_key(n) in keys])
    }
    if moves:
        rewrite_links(action, moves, only_readers_of=secret)
    if not secret:
        for page, (former, _) in moves.items():
            kept = [each for each in page.former_titles if each not in former]
            save_now(action, page, former_titles=kept, named_at=page.names)


def set_title(action: Recording, page: Page, title: str) -> None:
    names, former = page.names, page.former_titles
    if name_key(title) == name_key(page.title):
        # An exact name comes first, so a page with the old spelling would take this one's links.
        if any(each != page for each in pages_named(action.table.pk, [title])):
            rewrite_links(action, {page: ([page.title], title)})
        names[title] = names.pop(page.title)
    else:
        release_names(action, [title], page)
        names[title] = [*names.get(title, ()), action.revision]
        if page.hidden:
            # A hidden page's old title is secret, so rewrite its links and forget that title.
            rewrite_links(action, {page: ([page.title], title)})
            names = {title: [action.revision]}
        else:
            former = [each for each in former if name_key(each) != name_key(title)]
            former.append(page.title)
        if sum(map(len, names.values())) > MAX_NAMES:
            raise Refusal("This page has been renamed too often. Its history must be erased first.")
    save_now(action, page, title=title, former_titles=former, named_at=names)


def rewrite_links(
    action: Recording,
    moves: dict[Page, tuple[list[str], str]],
    *,
    only_readers_of: Page | None = None,
) -> None:
    """`moves` maps a page to (old names, new title). Rewrite the links that use those names.

    A text is left alone if any of its readers cannot see the page, or if it would grow too long.
    """
    keys = {target: set(map(unaccented_key, names)) for target, (names, _) in moves.items()}
    old_names = [name for names, _ in moves.values() for name in names]
    pages = [p for p in pages_named(action.table.pk, old_names) if not p.removed or p in moves]
    seats = Seat.objects.filter(table=action.table).in_bulk()
    links_for = cache(partial(_link_resolver, pages, seats))
    allowed: set[Readers] = {EVERYONE, DEANS, *seats}
    if only_readers_of:
        allowed = set() if only_readers_of.private else {DEANS}
        allowed |= {pk for pk, seat in seats.items() if may_see(seat, only_readers_of, peek=True)}
    audience_of = cache(partial(_stored_audience, action))
    wanted = set().union(*keys.values())
    rewritten = []
    for row, linked in rows_with_link_names(_texts(action, old_names), MAX_REWRITTEN_LINK_CHARS):
        links = [link for link in linked if wanted & set(map(unaccented_key, link.names))]
        if not links:
            continue
        if isinstance(row, PageVersion | EditConflict):
            readers, confidants = audience_of(row.row)
        else:
            readers, confidants = _audience(row)
        if readers not in allowed:
            continue
        new_links = {}
        for link in links:
            name, fitting = links_for(readers).fitting(link)
            if len(fitting) != 1 or unaccented_key(name) not in keys.get(target := fitting[0], ()):
                continue
            if target.is_public or confidants <= set(target.confidants):
                new_links[link] = link.without(name).leading_to(moves[target][1])
        _rewrite(action, row, new_links)
        if new_links and isinstance(row, Page | SealedHalf):
            rewritten.append(row.page_id if isinstance(row, SealedHalf) else row.pk)
    index_in_batches(Page.objects.filter(pk__in=rewritten))


def rows_with_link_names(
    rows: Iterable[RowWithText], most: int
) -> Iterator[tuple[RowWithText, set[Link]]]:
    """Yield each row with its links, up to `most` characters of links in all."""
    for row in rows:
        found = list(LINK.finditer(row.text))
        yield row, set(map(Link.of, found))
        most -= sum(len(each[0]) for each in found)
        if most < 0:
            return


def _texts(action: Recording, names: list[str]) -> Iterator[RowWithText]:
    """The texts that may link to these names. The index has the links of pages alone."""
    keys = set(map(lookup_key, names))
    linking = PageLink.objects.filter(table=action.table, key__in=keys).values("page")
    yield from Page.objects.filter(pk__in=linking).order_by("-pk").iterator(100)
    for model in (SealedHalf, EditConflict, PageVersion):
        rows = model.objects.filter(table=action.table, text__contains="[")
        yield from rows.order_by("-pk").iterator(100)


def _rewrite(action: Recording, row: RowWithText, new_links: dict[Link, Link]) -> None:
    if not new_links:
        return

    def replacement(old: re.Match[str]) -> str:
        new = new_links.get(Link.of(old))
        return escape_markers(new.markdown(in_table=is_in_table(old))) if new else old[0]

    row.text = LINK.sub(replacement, row.text)
    if len(row.text) <= TEXT_LENGTH:
        # Not `save`, which would index each page by itself.
        type(row).objects.filter(pk=row.pk).update(text=row.text)
        # Rewrite a conflict's base too, or the new link would look like part of the conflict.
        if isinstance(row, EditConflict) and row.base:
            EditConflict.objects.filter(pk=row.pk).update(base=LINK.sub(replacement, row.base))
        if isinstance(row, Page | SealedHalf):
            action.touch(row)


def _audience(half: Page | SealedHalf) -> tuple[Readers, set[str]]:
    """Who reads the text, and the uids of the players who were shown it besides."""
    if isinstance(half, SealedHalf):
        return DEANS, set()
    if half.private:
        return half.author_id, set(half.confidants)
    return DEANS if half.hidden else EVERYONE, set(half.confidants)


def _stored_audience(action: Recording, uid: str) -> tuple[Readers, set[str]]:
    """A conflict may be in a text outside the Chronicle, which has no links and so no readers."""
    for model in (Page, SealedHalf):
        if half := model.objects.filter(table=action.table, uid=uid).defer("text").first():
            return _audience(half)
    return None, set()


def _link_resolver(pages: list[Page], seats: dict[Any, Seat], readers: Readers) -> LinkResolver:
    if readers == EVERYONE:
        seen = [page for page in pages if page.is_public]
    elif readers == DEANS:
        seen = [page for page in pages if not page.private]
    else:
        author = seats.get(readers)
        seen = [page for page in pages if author and may_see(author, page, peek=True)]
    return LinkResolver(seen, public_text=readers == EVERYONE)
