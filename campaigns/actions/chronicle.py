"""Making, renaming, deleting and restoring pages. Like prose, it is beyond the log's undo."""

from datetime import timedelta
from itertools import takewhile
from operator import eq
from typing import IO, Any

from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from campaigns.chronicle.markup import LINK
from campaigns.chronicle.pages import SHARED, may_write, page_for, pages_for
from campaigns.models import Page, Picture, SealedHalf, Version
from campaigns.models.chronicle import TEXT_LENGTH
from rules.engine.refusal import Refusal
from rules.index import name_key
from rules.models import Entry, Row, Seat
from rules.pictures import redrawn
from rules.recording import Recording, recording, require_dean, row_made
from sheets.models import Person
from sheets.party import person_called

MOST_PAGES = 2000
PICTURE_SIZE = (1600, 1600)
# One person's typing makes one version in this time, unless they delete this much at a stroke.
ONE_SITTING = timedelta(minutes=10)
LARGE_CUT = 40


@receiver(row_made, sender=Person)
def give_a_page(entry: Recording, row: Person, **_: Any) -> None:
    """Whoever turns up in a Debt or a fight is in the Chronicle from then on."""
    page = Page(kind=Page.Kind.PERSON, title=row.name, person=row, session=entry.table.session)
    entry.make(SealedHalf(page=entry.make(page)))
    # If that was undone once, what had been written about them comes back.
    for undone in Page.objects.filter(table=entry.table, person__removed=True, private=False):
        if name_key(undone.title) == name_key(row.name):
            _merge(entry, undone, page)


def jot(seat: Seat, kind: Page.Kind, title: str, *, private: bool = False) -> Page:
    """The Dean's starts hidden. A name that the Chronicle has already leads to that page."""
    with recording(seat) as entry:
        if kind not in SHARED:
            require_dean(seat)
        pages = pages_for(seat, peek=True)
        same = (
            p
            for p in pages
            if (p.kind, p.private, name_key(p.title)) == (kind, private, name_key(title))
        )
        if page := next(same, None):
            return page
        if Page.objects.filter(table=entry.table, removed=False).count() >= MOST_PAGES:
            raise Refusal(f"A Chronicle holds at most {MOST_PAGES:,} pages.")
        hidden = seat.is_dean and not private
        page = new_page(entry, kind, title, private=private, hidden=hidden)
        return page if hidden or private else made_public(entry, page)


def new_page(
    entry: Recording, kind: Page.Kind, title: str, sealed: str = "", **fields: Any
) -> Page:
    page = Page(kind=kind, title=title, author=entry.seat, session=entry.table.session, **fields)
    entry.add(SealedHalf(page=entry.add(page), text=sealed))
    return page


def made_public(entry: Recording, page: Page) -> Page:
    """Return the page that it has become, which for a person may be one that the table has."""
    if page.kind != Page.Kind.PERSON:
        return page
    person = person_called(entry.table, page.title)
    if known := person and _page_of(person):
        return _merge(entry, page, known)
    entry.touch(page, person=person or entry.add(Person(name=page.title)))
    return page


def _page_of(person: Person) -> Page | None:
    page: Page | None = Page.objects.filter(person=person, private=False).first()
    return page


def _merge(entry: Recording, page: Page, into: Page) -> Page:
    for kept, added in ((into, page), (into.sealed, page.sealed)):
        text = "\n\n".join(filter(None, (kept.text, added.text)))
        if len(text) > TEXT_LENGTH:
            raise Refusal(
                f"The table has a page on {into.title}, and the two are too long to join."
            )
        entry.touch(kept, text=text)
    entry.touch(into, removed=False, picture=page.picture or into.picture)
    # It is left as a deleted page that nobody can see, and that leads to where its words went.
    entry.touch(page, removed=True, private=True, author=None, person=into.person)
    return into


def rename(seat: Seat, uid: str, title: str) -> None:
    with recording(seat) as entry:
        page = own_page(entry, uid)
        others = [each for each in pages_for(seat, peek=page.private) if each != page]
        if not page.hidden and _clashes(page, title, others):
            raise Refusal(f"Another page has that name, so this is still {page.title}.")
        if page.hidden:
            # Its old name is a secret, so links to it are mended and the name is not kept.
            if not _clashes(page, page.title, others):
                _relink_the_prep(entry, page.title, title)
        elif name_key(title) != name_key(page.title):
            entry.touch(page, former_titles=list(dict.fromkeys([*page.former_titles, page.title])))
        entry.touch(page, title=title)
        if page.person:
            entry.touch(page.person, name=title, former_names=page.former_titles)
            entry.touch(entry.table)


def delete(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        page = own_page(entry, uid)
        if page.kind == Page.Kind.PREMISE:
            raise Refusal("The premise stays. Its words can be cleared.")
        entry.touch(page, removed=True)
        # Whatever the Dean has sealed on it goes too, so it is not done in silence.
        if not (seat.is_dean or page.private):
            title = f"{seat.title} deletes a page"
            entry.note("trash-2", title, page.title, "It is under Deleted", undo=Entry.Undo.NOBODY)


def restore(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        page = own_page(entry, uid, removed=True)
        entry.touch(page, removed=False)
        for part in filter(None, (page.sealed, page.person)):
            entry.touch(part, removed=False)


def set_picture(seat: Seat, uid: str, upload: IO[bytes] | None) -> None:
    # Decoded before the lock is taken, since a large photograph is slow.
    image = redrawn(upload, PICTURE_SIZE, crop=False) if upload else None
    with recording(seat) as entry:
        page = own_page(entry, uid)
        entry.touch(page, picture=entry.add(Picture(image=image)).uid if image else "")


def restore_version(seat: Seat, uid: str, number: int) -> None:
    with recording(seat) as entry:
        page = own_page(entry, uid)
        halves: dict[str, Page | SealedHalf] = {page.uid: page}
        halves |= {page.sealed.uid: page.sealed} if seat.is_dean else {}
        version = Version.objects.filter(table=entry.table, row__in=halves, pk=number).first()
        if version is None:
            raise Refusal("There is no such version.")
        keep_version(entry, halves[version.row], "")
        entry.touch(halves[version.row], text=version.text)


def keep_version(entry: Recording, half: Page | SealedHalf, coming: str) -> None:
    if not half.text or half.text == coming:
        return
    last = Version.objects.filter(table=entry.table, row=half.uid).order_by("pk").last()
    typing = last and last.changed_by == entry.seat and timezone.now() - last.at < ONE_SITTING
    if not (typing and coming) or _cut(half.text, coming) >= LARGE_CUT:
        Version.objects.create(
            table=entry.table, row=half.uid, text=half.text, changed_by=entry.seat
        )


def _cut(before: str, after: str) -> int:
    """How many characters are gone from between the parts that have stayed."""
    same = _alike(before, after)
    return len(before) - same - _alike(before[same:][::-1], after[same:][::-1])


def _alike(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def writable(entry: Recording, uid: str) -> Row | None:
    """A page that was deleted or merged under a writer's hands still takes their words."""
    halves = Q(uid=uid) | Q(sealed__uid=uid)
    page: Page | None = Page.objects.filter(halves, table=entry.table).first()
    is_sealed = page is not None and page.uid != uid
    if page and page.private and page.person and entry.seat.is_dean:
        page = _page_of(page.person)
    if not (page and may_write(entry.seat, page)):
        return None
    if is_sealed:
        return page.sealed if entry.seat.is_dean and not page.private else None
    return page


def own_page(entry: Recording, uid: str, *, removed: bool = False) -> Page:
    page = page_for(entry.seat, uid, peek=True, removed=removed)
    if not may_write(entry.seat, page):
        raise Refusal(f"Only the {entry.table.terms.dean} can change that page.")
    return page


def _clashes(page: Page, title: str, others: list[Page]) -> bool:
    alike = (each for each in others if each.private == page.private)
    return any(name_key(each.title) == name_key(title) for each in alike)


def _relink_the_prep(entry: Recording, old: str, new: str) -> None:
    hidden = Page.objects.filter(table=entry.table, hidden=True, text__contains="[[")
    unseen = (each for each in hidden if not each.confidants)
    for half in (*unseen, *SealedHalf.objects.filter(table=entry.table, text__contains="[[")):
        text = LINK.sub(
            lambda link: f"[[{new}]]" if name_key(link[1]) == name_key(old) else link[0], half.text
        )
        if text != half.text:
            entry.touch(half, text=text)
