"""Taking an import back. A page that has been changed or revealed since is left as it is."""

from django.db.models import QuerySet

from campaigns.chronicle.index import trigram_index
from campaigns.chronicle.index.page_index import index_in_batches
from campaigns.chronicle.versions.actions import delete_unused_pictures
from campaigns.models import (
    Attachment,
    ImportedNote,
    Page,
    PageSearchEntry,
    PageVersion,
    Pin,
    PlanItem,
    SealedHalf,
    VaultImport,
)
from campaigns.vaults.bulk_writes import store_states
from campaigns.vaults.contents import PageState, digest_with_readers
from rules.db.transactions import write_transaction
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.models import Seat


def take_back(seat: Seat, uid: str) -> list[str]:
    """Return the titles of the pages that were left."""
    with recording(seat) as action:
        require_dean(seat)
        run = action.find(VaultImport, uid, "import")
        if run.stage not in VaultImport.STANDING:
            raise Refusal("That import has not ended.")
        notes = ImportedNote.objects.filter(vault_import=run)
        planned = PlanItem.objects.filter(table=action.table, removed=False)
        in_use = set(planned.values_list("target", flat=True))
        erased, restored, left = [], [], []
        for note in notes.defer("in_vault").select_related("page__sealed"):
            page = note.page
            is_as_left = digest_with_readers(page) == note.after and not page.private
            if note.is_new and is_as_left and page.uid not in in_use:
                erased.append(page.pk)
            elif note.before and is_as_left:
                restored.append((page, note.before))
            elif not page.removed:
                left.append(page.title)
        _erase(action, Page.objects.filter(pk__in=erased))
        _restore(action, run, restored)
        action.touch(run, removed=True)
    index_in_batches(Page.objects.filter(pk__in=erased + [page.pk for page, _ in restored]))
    with write_transaction():
        delete_unused_pictures(seat.table_id)
        trigram_index.request_purge()
    return left


def _restore(action: Recording, run: VaultImport, states: list[tuple[Page, PageState]]) -> None:
    rows = [half.uid for page, _ in states for half in (page, page.sealed)]
    Attachment.objects.filter(table=action.table, row__in=rows, revision=run.revision).delete()
    ImportedNote.objects.filter(vault_import=run, page__in=[page for page, _ in states]).delete()
    store_states(action, states)


def _erase(action: Recording, pages: QuerySet[Page]) -> None:
    """The rows stay, blank, since the log may refer to them."""
    for model in (Attachment, PageVersion):
        for column in ("uid", "sealed__uid"):
            model.objects.filter(table=action.table, row__in=pages.values(column)).delete()
    ImportedNote.objects.filter(page__in=pages).delete()
    Pin.objects.filter(place__in=pages).update(removed=True)
    SealedHalf.objects.filter(page__in=pages).update(text="")
    gone = {"removed": True, "private": True, "author_id": None}
    PageSearchEntry.objects.filter(page__in=pages).update(**gone)
    blank = {"title": "Erased", "text": "", "picture": "", "folder": ""}
    pages.update(revision=action.revision, named_at={}, tags={}, aliases={}, **gone, **blank)
    # Nobody may see an erased page, so nothing else would tell an open list to look again.
    action.touch(action.table)
