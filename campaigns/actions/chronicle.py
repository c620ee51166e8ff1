"""Creating, renaming, merging, deleting and restoring Chronicle pages, all outside undo."""

from typing import IO, Any

from django.db.models import Q
from django.dispatch import receiver

from campaigns.actions.naming import free_names, save_now, set_title
from campaigns.actions.versions import keep_picture, keep_text
from campaigns.chronicle.pages import (
    SHARED,
    after_joining,
    may_write,
    page_for,
    pages_for,
    public_namesake,
    versions_for,
)
from campaigns.chronicle.recaps import is_reworded, recaps_of
from campaigns.files.storage import require_room
from campaigns.models import Page, Picture, SealedHalf, Version
from campaigns.models.chronicle import TEXT_LENGTH
from rules.engine.refusal import Refusal
from rules.index import name_key
from rules.models import Entry, Offer, Rival, Row, Seat
from rules.pictures import redrawn
from rules.recording import Recording, recording, require_dean, row_made
from sheets.models import Person
from sheets.party import person_called

MOST_PAGES = 2000
PICTURE_SIZE = (1600, 1600)


@receiver(row_made, sender=Person)
def give_a_page(entry: Recording, row: Person, **_: Any) -> None:
    """Give a page to each person who is first named in a Debt or a fight."""
    page = _claim_title(entry, Page(kind=Page.Kind.PERSON, title=row.name, person=row))
    entry.create(SealedHalf(page=entry.create(page)))
    # If this person was created before and then undone, recover what was written about them.
    for undone in Page.objects.filter(table=entry.table, person__removed=True, private=False):
        if name_key(undone.title) == name_key(row.name):
            _merge(entry, undone, page)


def jot(seat: Seat, kind: Page.Kind, title: str, *, private: bool = False) -> Page:
    """Reuse a page with the same kind, name and readers. The Dean's new pages start hidden."""
    with recording(seat) as entry:
        if kind not in SHARED:
            require_dean(seat)
        hidden = seat.is_dean and not private
        for page in pages_for(seat, peek=True):
            alike = (page.kind, page.private, page.hidden) == (kind, private, hidden)
            if alike and not page.confidants and name_key(page.title) == name_key(title):
                return page
        pages = Page.objects.filter(table=entry.table, removed=False)
        # A player must not learn from the limit how much the Dean has hidden.
        if (pages if seat.is_dean else pages.filter(hidden=False)).count() >= MOST_PAGES:
            raise Refusal(f"A Chronicle holds at most {MOST_PAGES:,} pages.")
        page = new_page(entry, kind, title, private=private, hidden=hidden)
        require_room(entry.table)
        return made_public(entry, page) if page.is_public else page


def new_page(
    entry: Recording, kind: Page.Kind, title: str, sealed: str = "", **fields: Any
) -> Page:
    page = _claim_title(entry, Page(kind=kind, title=title, author=entry.seat, **fields))
    entry.create_unlogged(SealedHalf(page=entry.create_unlogged(page), text=sealed))
    return page


def _claim_title(entry: Recording, page: Page) -> Page:
    free_names(entry, [page.title], page)
    page.named_at, page.session = {page.title: [entry.revision]}, entry.table.session
    return page


def made_public(entry: Recording, page: Page) -> Page:
    """Call it when a page becomes public. Return the page, or the one that it merged into."""
    if namesake := public_namesake(page):
        return _merge(entry, page, namesake)
    if page.kind == Page.Kind.PERSON:
        person = person_called(entry.table, page.title) or entry.create_unlogged(
            Person(name=page.title)
        )
        save_now(entry, page, person=person)
    return page


def _merge(entry: Recording, page: Page, into: Page) -> Page:
    for kept, added in ((into, page), (into.sealed, page.sealed)):
        # `rewrite_links` may have changed the stored text since this was loaded.
        for half in (kept, added):
            half.refresh_from_db(fields=["text"])
        text = "\n\n".join(filter(None, dict.fromkeys((kept.text, added.text))))
        if len(text) > TEXT_LENGTH:
            raise Refusal(
                f"The table has a page on {into.title}, and the two are too long to join. "
                "Shorten or rename one."
            )
        save_now(entry, kept, text=text)
    if page.picture:
        keep_picture(entry, into)
    save_now(entry, into, removed=False, picture=page.picture or into.picture)
    _leave_stub(entry, page, into)
    return into


def _leave_stub(entry: Recording, page: Page, into: Page) -> None:
    """Empty a merged page and point it at `into`, so that late saves still arrive there."""
    move_history(entry, page, into)
    move_history(entry, page.sealed, into.sealed)
    Page.objects.filter(table=entry.table, joined_to=page.uid).update(joined_to=into.uid)
    save_now(entry, page.sealed, text="")
    save_now(entry, page, text="", picture="", person=None, joined_to=into.uid)
    save_now(entry, page, removed=True, private=True, author=None)


def move_history(entry: Recording, half: Page | SealedHalf, to: Page | SealedHalf) -> None:
    for model in (Version, Rival):
        model.objects.filter(table=entry.table, row=half.uid).update(row=to.uid)


def rename(seat: Seat, uid: str, title: str) -> None:
    with recording(seat) as entry:
        page = own_page(entry, uid)
        if not page.hidden and _is_title_taken(seat, page, title):
            raise Refusal(f"Another page has that name, so this is still {page.title}.")
        set_title(entry, page, title)
        if page.person:
            entry.touch(page.person, name=title, former_names=page.former_titles)
            entry.touch(entry.table)


def delete(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        page = own_page(entry, uid)
        if page.kind == Page.Kind.PREMISE:
            raise Refusal("The premise stays. Its words can be cleared.")
        entry.touch(page, removed=True)
        for offer in Offer.objects.filter(table=entry.table, about=page.uid, removed=False):
            entry.touch(offer, removed=True)
        # Log it, because the Dean's sealed text is deleted with the page.
        if not (seat.is_dean or page.private):
            title = f"{seat.title} deletes a page"
            entry.note("trash-2", title, page.title, "It is under Deleted", undo=Entry.Undo.NOBODY)


def restore(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        page = own_page(entry, uid, removed=None)
        if not page.removed:
            return
        free_names(entry, [page.title], page)
        for part in (page, page.sealed, page.person):
            if part:
                save_now(entry, part, removed=False)
        if page.kind == Page.Kind.RECAP:
            keep_one_recap(entry, page)


def keep_one_recap(entry: Recording, recap: Page) -> None:
    """Merge the duplicate recaps that older releases made. Text that the Dean edited wins."""
    for other in recaps_of(entry.table, recap.session).exclude(pk=recap.pk):
        if is_reworded(other) and not is_reworded(recap):
            keep_text(entry, recap, recap.text)
            save_now(entry, recap, text=other.text)
        elif is_reworded(other) or is_reworded(recap):
            keep_text(entry, recap, other.text)
        save_now(entry, other, text="")
        _merge(entry, other, recap)


def set_picture(seat: Seat, uid: str, upload: IO[bytes] | None) -> None:
    # Decode before taking the table's lock, since a large photograph is slow.
    image = redrawn(upload, PICTURE_SIZE, crop=False) if upload else None
    with recording(seat) as entry:
        page = own_page(entry, uid)
        keep_picture(entry, page)
        entry.touch(page, picture=entry.create_unlogged(Picture(image=image)).uid if image else "")
        if image:
            require_room(entry.table)


def restore_version(seat: Seat, uid: str, number: int) -> None:
    with recording(seat) as entry:
        page = own_page(entry, uid)
        version = version_of(entry, page, number)
        if version.picture:
            version.delete()
            keep_picture(entry, page)
            entry.touch(page, picture=version.picture)
            return
        half = page if version.row == page.uid else page.sealed
        if half.text != version.text:
            keep_text(entry, half, half.text)
            entry.touch(half, text=version.text)
            require_room(entry.table, writing=True)


def version_of(entry: Recording, page: Page, number: int) -> Version:
    version = versions_for(entry.seat, page).filter(pk=number).first()
    if version is None:
        raise Refusal("There is no such version.")
    return version


def writable(entry: Recording, uid: str) -> Row | None:
    """The Page or PageSecret that the Seat may write in, even if just deleted or merged."""
    halves = Q(uid=uid) | Q(sealed__uid=uid)
    found: Page | None = Page.objects.filter(halves, table=entry.table).first()
    if found is None or not may_write(entry.seat, page := after_joining(found)):
        return None
    if found.uid != uid:
        return page.sealed if entry.seat.is_dean and not page.private else None
    return page


def own_page(entry: Recording, uid: str, *, removed: bool | None = False) -> Page:
    page = page_for(entry.seat, uid, peek=True, removed=removed)
    if not may_write(entry.seat, page):
        raise Refusal(f"Only the {entry.table.terms.dean} can change that page.")
    return page


def _is_title_taken(seat: Seat, page: Page, title: str) -> bool:
    """Whether another page has the title. Pages that already share a name may keep it."""
    if name_key(title) == name_key(page.title):
        return False
    alike = (each for each in pages_for(seat, peek=page.private) if each.private == page.private)
    return any(name_key(each.title) == name_key(title) for each in alike)
