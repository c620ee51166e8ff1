"""Taking words and pictures out of the Chronicle for good."""

from campaigns.actions.chronicle import own_page, version_of
from campaigns.actions.naming import relink, save_now
from campaigns.actions.versions import delete_unused_pictures
from campaigns.chronicle.pages import may_erase, stubs_of
from campaigns.chronicle.recaps import is_reworded
from campaigns.models import Page, SealedHalf, Version
from rules.engine.refusal import Refusal
from rules.models import Rival, Seat
from rules.recording import Recording, recording


def erase_version(seat: Seat, uid: str, number: int) -> None:
    with recording(seat) as entry:
        page = _erasable(entry, uid)
        version_of(entry, page, number).delete()
        delete_unused_pictures(entry.table.pk)


def erase_history(seat: Seat, uid: str, *, sealed: bool = False) -> None:
    """Of the page or of its sealed half. What it says now stays."""
    with recording(seat) as entry:
        page = _erasable(entry, uid)
        if sealed:
            _erase_past(entry, page.sealed, *(stub.sealed for stub in stubs_of(page)))
            return
        _erase_past(entry, page, *stubs_of(page))
        if page.former_titles:
            relink(entry, {page: (page.former_titles, page.title)})
        _erase_former_names(entry, page)


def erase_page(seat: Seat, uid: str) -> None:
    """A deleted page, with its sealed half. Its row stays, since the log may name it."""
    with recording(seat) as entry:
        page = _erasable(entry, uid, removed=True)
        stubs = stubs_of(page)
        _erase_former_names(entry, page)
        for each in (page, *stubs):
            save_now(entry, each, text="", picture="", title="Erased", named_at={}, joined_to="")
            save_now(entry, each, private=True, author=None, person=None)
            save_now(entry, each.sealed, text="")
        _erase_past(entry, page, page.sealed, *stubs, *(stub.sealed for stub in stubs))


def _erasable(entry: Recording, uid: str, *, removed: bool = False) -> Page:
    page = own_page(entry, uid, removed=removed)
    if not may_erase(entry.seat, page):
        raise Refusal(f"Only the {entry.table.terms.dean} can erase that.")
    entry.touch(page)
    # Its versions were the only sign that its words are the Dean's.
    if page.kind == Page.Kind.RECAP and is_reworded(page):
        save_now(entry, page, author=entry.seat)
    return page


def _erase_past(entry: Recording, half: Page | SealedHalf, *others: Page | SealedHalf) -> None:
    """The other halves lose their present words too."""
    for other in others:
        save_now(entry, other, text="")
        if isinstance(other, Page):
            save_now(entry, other, picture="")
    rows = [each.uid for each in (half, *others)]
    for model in (Version, Rival):
        model.objects.filter(table=entry.table, row__in=rows).delete()
    delete_unused_pictures(entry.table.pk)


def _erase_former_names(entry: Recording, page: Page) -> None:
    save_now(entry, page, former_titles=[], named_at={page.title: page.names[page.title][-1:]})
    if page.person:
        save_now(entry, page.person, former_names=[])
