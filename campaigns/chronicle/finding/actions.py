"""Showing a folder or a tag to the table, or hiding it, on all its pages at once."""

from typing import Any

from django.db.models import OuterRef, Subquery

from campaigns.chronicle.actions import update_in_bulk
from campaigns.chronicle.finding.entries import entries_for, is_within
from campaigns.chronicle.index.page_index import index_in_batches
from campaigns.chronicle.labels.actions import LabelKind
from campaigns.models import Page, PageSearchEntry
from rules.log.recording import recording, require_dean
from rules.models import Seat


def set_label_shown(seat: Seat, kind: LabelKind, path: str, *, shown: bool, nested: bool) -> None:
    """With `nested`, so are the folders or tags inside it. A hidden page stays hidden."""

    def is_meant(label: str) -> bool:
        return is_within(label, path) if nested else label == path

    with recording(seat) as action:
        require_dean(seat)
        entries = entries_for(seat, peek=True).filter(private=False)
        values: dict[int, Any]
        if kind == LabelKind.FOLDER:
            folders = entries.filter(folder_shown=not shown).values_list("pk", "folder")
            values = {pk: shown for pk, folder in folders if is_meant(folder)}
        else:
            values = {
                pk: new
                for pk, tags in entries.values_list("pk", "tags")
                if (new := tags | dict.fromkeys(filter(is_meant, tags), shown)) != tags
            }
        if not values:
            return
        name = "folder_shown" if kind == LabelKind.FOLDER else "tags"
        update_in_bulk(action, Page, [name], {pk: {name: value} for pk, value in values.items()})
        changed = Page.objects.filter(table=action.table, revision=action.revision)
        stored = Subquery(Page.objects.filter(pk=OuterRef("pk")).order_by().values(name))
        PageSearchEntry.objects.filter(page__in=changed).update(**{name: stored})
        # An action that touches no row raises no revision, and so sends no news.
        action.touch(changed.defer("text")[0])
    # Indexing the words reads every text, so it is done outside the table's lock.
    index_in_batches(changed)
