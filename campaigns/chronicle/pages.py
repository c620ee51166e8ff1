"""Which pages a Seat may see. Every list, search, link and picture starts here."""

from campaigns.models import Page
from rules.engine.refusal import Refusal
from rules.models import Seat

# Anyone who can read one of these can write on it. The rest are the Dean's.
SHARED = (Page.Kind.PERSON, Page.Kind.PLACE, Page.Kind.CLUE, Page.Kind.NOTE)


def may_see(seat: Seat, page: Page, *, peek: bool = False) -> bool:
    """The Dean's screen is public, so their prep and notes are seen only on Peek."""
    if page.private:
        return page.author_id == seat.pk and (peek or not seat.is_dean)
    return not page.hidden or seat.uid in page.confidants or (peek and seat.is_dean)


def may_write(seat: Seat, page: Page) -> bool:
    shared = page.kind in SHARED and not page.hidden
    return may_see(seat, page, peek=True) and (seat.is_dean or shared)


def pages_for(seat: Seat, *, peek: bool = False, removed: bool = False) -> list[Page]:
    pages = Page.objects.filter(table=seat.table_id, removed=removed)
    return [page for page in pages if may_see(seat, page, peek=peek)]


def page_for(seat: Seat, uid: str, *, peek: bool = False, removed: bool | None = False) -> Page:
    """With `removed=None`, whether it is deleted or not."""
    page: Page | None = Page.objects.filter(table=seat.table_id, uid=uid).first()
    if page is None or removed not in (None, page.removed) or not may_see(seat, page, peek=peek):
        raise Refusal("That is no longer in the Chronicle.")
    return page
