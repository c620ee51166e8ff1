"""Which Chronicle pages a Seat may see, write and erase. All access to pages goes through here."""

from django.db.models import Q, QuerySet

from campaigns.models import Page, PageVersion
from rules.engine.refusal import Refusal
from rules.log.search_index import name_key
from rules.models import Seat

# Anyone who can read a page of these kinds can edit it. Only the Dean edits the rest.
PLAYER_WRITABLE_KINDS = (Page.Kind.PERSON, Page.Kind.PLACE, Page.Kind.CLUE, Page.Kind.NOTE)


def may_see(seat: Seat, page: Page, *, peek: bool = False) -> bool:
    """Players can see the Dean's screen, so the Dean's prep and private notes need Peek."""
    if page.private:
        return page.author_id == seat.pk and (peek or not seat.is_dean)
    return not page.hidden or seat.uid in page.confidants or (peek and seat.is_dean)


def may_write(seat: Seat, page: Page) -> bool:
    shared = page.kind in PLAYER_WRITABLE_KINDS and not page.hidden
    return may_see(seat, page, peek=True) and (seat.is_dean or shared)


def may_erase(seat: Seat, page: Page) -> bool:
    return may_write(seat, page) and (seat.is_dean or page.private)


def pages_for(seat: Seat, *, peek: bool = False, removed: bool = False) -> list[Page]:
    pages = Page.objects.filter(table=seat.table_id, removed=removed)
    return [page for page in pages if may_see(seat, page, peek=peek)]


def page_for(seat: Seat, uid: str, *, peek: bool = False, removed: bool | None = False) -> Page:
    """With `removed=None`, whether it is deleted or not."""
    page: Page | None = Page.objects.filter(table=seat.table_id, uid=uid).first()
    if page is None or removed not in (None, page.removed) or not may_see(seat, page, peek=peek):
        raise Refusal("That is no longer in the Chronicle.")
    return page


def versions_for(seat: Seat, page: Page) -> QuerySet[PageVersion]:
    """The caller checks `may_write`. A Dean also gets the versions of the sealed text."""
    rows = (page.uid, page.sealed.uid) if seat.is_dean else (page.uid,)
    return PageVersion.objects.filter(table=page.table_id, row__in=rows)


def public_namesake(page: Page) -> Page | None:
    """The public page of the same kind and name, which this one merges into once it is public."""
    alike = Page.objects.filter(table=page.table_id, kind=page.kind, hidden=False, private=False)
    if page.kind != Page.Kind.PERSON:
        alike = alike.filter(removed=False)
    else:
        # Include deleted pages: a person has only one page, so theirs is restored.
        alike = alike.filter(person__removed=False).order_by("removed", "pk")
    others = alike.exclude(pk=page.pk).defer("text")
    return next((each for each in others if name_key(each.title) == name_key(page.title)), None)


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
