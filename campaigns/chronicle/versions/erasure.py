"""Permanently erasing Chronicle pages and their earlier versions."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.chronicle.actions import get_version
from campaigns.chronicle.index import trigram_index
from campaigns.chronicle.page_names import rewrite_links, save_now
from campaigns.chronicle.permissions import may_erase, merged_stubs_of, writable_page
from campaigns.chronicle.pictures.attachments import unnamed_attachments
from campaigns.chronicle.versions.actions import delete_unused_pictures
from campaigns.models import Attachment, ImportedNote, Page, PageVersion, Pin, SealedHalf
from campaigns.sessions.recaps import is_edited_by_dean
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording
from rules.models import EditConflict, Seat


def erase_version(seat: Seat, uid: str, number: int) -> None:
    with _erasing(seat) as action:
        page = _erasable_page(action, uid)
        get_version(action, page, number).delete()
        _erase_imported_copies(page)
        delete_unused_pictures(action.table.pk)


def erase_history(seat: Seat, uid: str, *, sealed: bool = False) -> None:
    """Erase the earlier versions of a page or of its sealed text. The current text stays."""
    with _erasing(seat) as action:
        page = _erasable_page(action, uid)
        if sealed:
            _erase_versions(action, page.sealed, *(stub.sealed for stub in merged_stubs_of(page)))
            return
        _erase_versions(action, page, *merged_stubs_of(page))
        if page.former_titles:
            rewrite_links(action, {page: (page.former_titles, page.title)})
        _erase_former_names(action, page)


def erase_page(seat: Seat, uid: str) -> None:
    """Blank a deleted page and its sealed text. The row stays, since the log may refer to it."""
    with _erasing(seat) as action:
        page = _erasable_page(action, uid, removed=True)
        stubs = merged_stubs_of(page)
        # Nobody need be told, since the pins of a deleted place are not shown.
        Pin.objects.filter(table=action.table, place=page).delete()
        _erase_former_names(action, page)
        for each in (page, *stubs):
            save_now(action, each, text="", picture="", title="Erased", named_at={}, joined_to="")
            save_now(action, each, private=True, author=None, person=None)
            save_now(action, each, folder="", tags={}, aliases={})
            save_now(action, each.sealed, text="")
        _erase_versions(action, page, page.sealed, *stubs, *(stub.sealed for stub in stubs))


@contextmanager
def _erasing(seat: Seat) -> Iterator[Recording]:
    with recording(seat) as action:
        yield action
        trigram_index.request_purge()


def _erasable_page(action: Recording, uid: str, *, removed: bool = False) -> Page:
    page = writable_page(action.seat, uid, removed=removed)
    if not may_erase(action.seat, page):
        raise Refusal(f"Only the {action.table.terms.dean} can erase that.")
    action.touch(page)
    # `is_edited_by_dean` goes by versions or by an author, and the versions are about to go.
    if page.kind == Page.Kind.RECAP and is_edited_by_dean(page):
        save_now(action, page, author=action.seat)
    return page


def _erase_versions(action: Recording, half: Page | SealedHalf, *others: Page | SealedHalf) -> None:
    """Delete the versions and conflicts of all these rows, and blank `others` too."""
    for other in others:
        save_now(action, other, text="")
        if isinstance(other, Page):
            save_now(action, other, picture="")
    rows = [each.uid for each in (half, *others)]
    for model in (PageVersion, EditConflict):
        model.objects.filter(table=action.table, row__in=rows).delete()
    for each in (half, *others):
        Attachment.objects.filter(pk__in=unnamed_attachments(each)).delete()
        _erase_imported_copies(each)
    delete_unused_pictures(action.table.pk)


def _erase_imported_copies(half: Page | SealedHalf) -> None:
    page = half.page_id if isinstance(half, SealedHalf) else half.pk
    ImportedNote.objects.filter(page=page).update(in_vault=None, before=None)


def _erase_former_names(action: Recording, page: Page) -> None:
    save_now(action, page, former_titles=[], named_at={page.title: page.names[page.title][-1:]})
    if page.person:
        save_now(action, page.person, former_names=[])
