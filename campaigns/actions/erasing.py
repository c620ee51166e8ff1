"""Permanently erasing Chronicle pages and their earlier versions."""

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
        page = _erasable_page(entry, uid)
        version_of(entry, page, number).delete()
        delete_unused_pictures(entry.table.pk)


def erase_history(seat: Seat, uid: str, *, sealed: bool = False) -> None:
    """Erase the earlier versions of a page or of its sealed text. The current text stays."""
    with recording(seat) as entry:
        page = _erasable_page(entry, uid)
        if sealed:
            _erase_versions(entry, page.sealed, *(stub.sealed for stub in stubs_of(page)))
            return
        _erase_versions(entry, page, *stubs_of(page))
        if page.former_titles:
            relink(entry, {page: (page.former_titles, page.title)})
        _erase_former_names(entry, page)


def erase_page(seat: Seat, uid: str) -> None:
    """Blank a deleted page and its sealed text. The row stays, since the log may refer to it."""
    with recording(seat) as entry:
        page = _erasable_page(entry, uid, removed=True)
        stubs = stubs_of(page)
        _erase_former_names(entry, page)
        for each in (page, *stubs):
            save_now(entry, each, text="", picture="", title="Erased", named_at={}, joined_to="")
            save_now(entry, each, private=True, author=None, person=None)
            save_now(entry, each.sealed, text="")
        _erase_versions(entry, page, page.sealed, *stubs, *(stub.sealed for stub in stubs))


def _erasable_page(entry: Recording, uid: str, *, removed: bool = False) -> Page:
    page = own_page(entry, uid, removed=removed)
    if not may_erase(entry.seat, page):
        raise Refusal(f"Only the {entry.table.terms.dean} can erase that.")
    entry.touch(page)
    # `is_edited_by_dean` goes by versions or by an author, and the versions are about to go.
    if page.kind == Page.Kind.RECAP and is_reworded(page):
        save_now(entry, page, author=entry.seat)
    return page


def _erase_versions(entry: Recording, half: Page | SealedHalf, *others: Page | SealedHalf) -> None:
    """Delete the versions and conflicts of all these rows, and blank `others` too."""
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
