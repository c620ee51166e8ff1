"""The pages and labels that a Seat sees, read from the index so that no text is loaded."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import QuerySet

from campaigns.chronicle.labels.actions import LabelKind
from campaigns.chronicle.labels.display import Labels, labels_of, sees_secret_labels
from campaigns.chronicle.permissions import visible_to
from campaigns.models import PageSearchEntry
from rules.log.search_index import fold_case_and_accents
from rules.models import Seat

_NUMBER = re.compile(r"[0-9]+")


@dataclass(frozen=True)
class ListedPage:
    pk: int
    kind: str
    title: str
    labels: Labels
    # Those of its labels that are shown to the table.
    shown: Labels


def entries_for(seat: Seat, *, peek: bool = False) -> QuerySet[PageSearchEntry]:
    visible = visible_to(seat, peek=peek)
    return PageSearchEntry.objects.filter(visible, table=seat.table_id, removed=False)


def listed_pages(seat: Seat, entries: QuerySet[PageSearchEntry], *, peek: bool) -> list[ListedPage]:
    secret = sees_secret_labels(seat, peek=peek)
    fields = ("page_id", "kind", "title", "folder", "folder_shown", "tags", "aliases")
    pages = []
    for row in entries.values_list(*fields, named=True):
        shown = labels_of(row, secret=False)
        labels = labels_of(row, secret=True) if secret else shown
        pages.append(ListedPage(row.page_id, row.kind, row.title, labels, shown))
    return pages


def paths_of(labels: Labels, kind: LabelKind) -> tuple[str, ...]:
    if kind == LabelKind.TAG:
        return labels.tags
    return (labels.folder,) if labels.folder else ()


def is_within(path: str, parent: str) -> bool:
    return path == parent or path.startswith(f"{parent}/")


def with_parents(path: str) -> list[str]:
    """For "a/b", that is "a" and "a/b"."""
    parts = path.split("/") if path else []
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]


def count_paths(labels: Iterable[Labels], kind: LabelKind) -> Counter[str]:
    """How many pages are in each folder or tag, counting those nested in it."""
    counts: Counter[str] = Counter()
    for paths, pages in Counter(paths_of(each, kind) for each in labels).items():
        for path in {parent for each in paths for parent in with_parents(each)}:
            counts[path] += pages
    return counts


@lru_cache(maxsize=8192)
def sort_key(name: str) -> tuple[list[str], str]:
    """Ignores case and accents, puts Session 2 before Session 10, and keeps a folder together."""
    padded = _NUMBER.sub(lambda number: number[0].zfill(12), fold_case_and_accents(name))
    return padded.split("/"), name
