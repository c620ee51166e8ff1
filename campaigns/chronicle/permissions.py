"""Which Chronicle pages a Seat may see, write and erase. All access to pages goes through here."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaigns.chronicle.index.page_index import pages_named
from campaigns.models import Page, PageVersion
from rules.engine.refusal import Refusal
from rules.log.search_index import name_key
from rules.models import Seat

# Anyone who can read a page of these kinds can edit it. Only the Dean edits the rest.
PLAYER_WRITABLE_KINDS = (
    Page.Kind.PERSON,
    Page.Kind.PLACE,
    Page.Kind.CLUE,
    Page.Kind.NOTE,
    Page.Kind.BEAST,
)
MAX_CHOICES = 200


def may_see(seat: Seat, page: Page, *, peek: bool = False) -> bool:
    """Players can see the Dean's screen, so the Dean's prep and private notes need Peek."""
    peek = peek or seat.sees_sealed
    if page.private:
        return page.author_id == seat.pk and (peek or not seat.is_dean)
    return not page.hidden or seat.uid in page.confidants or (peek and seat.is_dean)


def visible_to(seat: Seat, *, peek: bool = False, through: str = "") -> Q:
    """`may_see` as a filter. `through` is the path to the page, such as "page__"."""

    def has(**fields: object) -> Q:
        return Q(**{f"{through}{name}": value for name, value in fields.items()})

    visible, peek = has(private=False), peek or seat.sees_sealed
    if not (peek and seat.is_dean):
        # SQLite has no `contains` for JSON, so look for the uid in the list's text.
        visible &= has(hidden=False) | has(confidants__icontains=f'"{seat.uid}"')
    if peek or not seat.is_dean:
        visible |= has(private=True, author_id=seat.pk)
    return visible


def may_write(seat: Seat, page: Page) -> bool:
    shared = page.kind in PLAYER_WRITABLE_KINDS and not page.hidden
    return may_see(seat, page, peek=True) and (seat.is_dean or shared)


def may_erase(seat: Seat, page: Page) -> bool:
    return may_write(seat, page) and (seat.is_dean or page.private)


def pages_for(seat: Seat, *, peek: bool = False, removed: bool = False) -> QuerySet[Page]:
    return Page.objects.filter(visible_to(seat, peek=peek), table=seat.table_id, removed=removed)


def title_choices(seat: Seat, kind: Page.Kind, *, peek: bool = False) -> list[tuple[str, bool]]:
    """For a picker: the titles of the pages changed most lately, and whether each is hidden."""
    pages = pages_for(seat, peek=peek).filter(kind=kind, private=False).order_by("-revision")
    return sorted(pages.values_list("title", "hidden")[:MAX_CHOICES])


def visible_pages_named(seat: Seat, names: Iterable[str], *, peek: bool = False) -> list[Page]:
    """The candidates for these names, as `pages_named` finds them, that the Seat sees."""
    pages = pages_named(seat.table_id, names)
    return [page for page in pages if not page.removed and may_see(seat, page, peek=peek)]


def visible_pages_titled(seat: Seat, title: str, *, peek: bool = False) -> list[Page]:
    pages = visible_pages_named(seat, [title], peek=peek)
    return [page for page in pages if name_key(page.title) == name_key(title)]


def shared_pages_titled(seat: Seat, title: str) -> list[Page]:
    """With the Dean's hidden pages, and without private notes."""
    return [page for page in visible_pages_titled(seat, title, peek=True) if not page.private]


def page_for(seat: Seat, uid: str, *, peek: bool = False, removed: bool | None = False) -> Page:
    """With `removed=None`, whether it is deleted or not."""
    page: Page | None = Page.objects.filter(table=seat.table_id, uid=uid).first()
    if page is None or removed not in (None, page.removed) or not may_see(seat, page, peek=peek):
        raise Refusal("That is no longer in the Chronicle.")
    return page


def writable_page(seat: Seat, uid: str, *, removed: bool | None = False) -> Page:
    page = page_for(seat, uid, peek=True, removed=removed)
    if not may_write(seat, page):
        raise Refusal(f"Only the {seat.table.terms.dean} can change that page.")
    return page


def versions_for(seat: Seat, page: Page) -> QuerySet[PageVersion]:
    """The caller checks `may_write`. A Dean also gets the versions of the sealed text."""
    rows = (page.uid, page.sealed.uid) if seat.is_dean else (page.uid,)
    return PageVersion.objects.filter(table=page.table_id, row__in=rows)


def public_namesake(page: Page) -> Page | None:
    """The public page of the same kind and name, which this one merges into once it is public."""
    kinds = Page.BEINGS if page.kind in Page.BEINGS else (page.kind,)
    alike = [
        each
        for each in pages_named(page.table_id, [page.title])
        if each != page and each.is_public and each.kind in kinds
        if name_key(each.title) == name_key(page.title)
    ]
    if page.kind in Page.BEINGS:
        # Include deleted pages: a person has only one page, so theirs is restored.
        alike = [each for each in alike if each.person and not each.person.removed]
    else:
        alike = [each for each in alike if not each.removed]
    return min(alike, key=lambda each: (each.removed, each.pk), default=None)


def follow_merge(page: Page) -> Page:
    """The page that this one was merged into, or itself. Old stubs record only their person."""
    pages = Page.objects.filter(table=page.table_id, private=False)
    if page.joined_to:
        return pages.filter(uid=page.joined_to).first() or page
    if page.private and page.person_id:
        return pages.filter(person=page.person_id).first() or page
    return page


def merged_stubs_of(page: Page) -> list[Page]:
    joined = Q(joined_to=page.uid)
    if page.person_id:
        joined |= Q(person=page.person_id)
    return list(Page.objects.filter(joined, table=page.table_id, private=True))
