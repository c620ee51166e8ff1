"""Finding the pages that a vault's notes became before, and free titles for the rest."""

import posixpath
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from campaigns.chronicle.permissions import follow_merge
from campaigns.models import ImportedNote, Page, VaultImport
from campaigns.vaults.contents import NoteContent
from campaigns.vaults.reading.notes import Note
from rules.log.search_index import name_key
from rules.models import NAME_LENGTH, Seat


@dataclass(frozen=True)
class EarlierPage:
    page: Page
    # What the vault had for it, unless that is unknown.
    in_vault: NoteContent | None


def earlier_pages(seat: Seat, name: str, notes: list[Note]) -> dict[str, dict[int, EarlierPage]]:
    """By a note's path, and then by the number of the part."""
    imported = ImportedNote.objects.filter(
        table=seat.table_id, vault_import__stage__in=VaultImport.STANDING
    )
    by_vault: dict[str, dict[str, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
    newest = {}
    for row in imported.values_list("page", "pk", "vault_import__name", "path", "part"):
        newest[row[0]] = row[1:]
    for pk, vault_name, path, part in sorted(newest.values()):
        by_vault[vault_name][path][part] = pk
    paths = [note.path for note in notes]
    moves = {each: _former_paths(paths, known) for each, known in by_vault.items()}
    # A vault may come under another name, as a dated zip or as loose files.
    best = name if name and name in moves else max(moves, key=lambda n: len(moves[n]), default="")
    is_same = best in moves and (best == name or 2 * len(moves[best]) > len(paths))
    rows = imported.select_related("page__sealed")
    found = {
        path: {
            part: EarlierPage(follow_merge(row.page), row.in_vault)
            for part, row in ((n, rows.get(pk=pk)) for n, pk in by_vault[best][former].items())
        }
        for path, former in (moves[best] if is_same else {}).items()
    }
    named = _pages_named_by_exports(seat, notes)
    taken = set(named.values())
    for path, page in named.items():
        if not (found.get(path, {}).get(0) and found[path][0].page == page):
            found[path] = {0: EarlierPage(page, None)}
    return {
        path: {n: each for n, each in parts.items() if path in named or each.page not in taken}
        for path, parts in found.items()
    }


def _former_paths(paths: list[str], known: Collection[str]) -> dict[str, str]:
    """A note that has moved is known by its file name, if no other note has that."""
    gone, new = defaultdict(list), defaultdict(list)
    for path in set(known) - set(paths):
        gone[posixpath.basename(path)].append(path)
    for path in set(paths) - set(known):
        new[posixpath.basename(path)].append(path)
    moved = {new[n][0]: gone[n][0] for n in new if len(new[n]) == len(gone[n]) == 1}
    return moved | {path: path for path in paths if path in known}


def _pages_named_by_exports(seat: Seat, notes: list[Note]) -> dict[str, Page]:
    """By path. A copy of an exported note has the same id, and is a new page."""
    pages = Page.objects.filter(table=seat.table_id).select_related("sealed")
    exports = [(note, note.exported) for note in notes if note.exported]
    paths: dict[Page, str] = {}
    for note, exported in sorted(exports, key=lambda each: each[0].path != each[1].path):
        page = pages.filter(uid=exported.id).first() if exported.id.isalnum() else None
        page = page and follow_merge(page)
        # A private note has no sealed half, so one that was edited becomes a hidden page.
        if page and (not page.private or (page.author_id == seat.pk and note.is_untouched)):
            paths.setdefault(page, note.path)
    return {path: page for page, path in paths.items()}


class FreeTitles:
    """A new page may share its title with a public one, which it joins when it is revealed."""

    def __init__(self, seat: Seat) -> None:
        pages = Page.objects.filter(table=seat.table_id, removed=False, private=False)
        self._taken: set[str] = set()
        self._numbers: dict[str, count[int]] = defaultdict(lambda: count(2))
        for title, hidden, former in pages.values_list("title", "hidden", "former_titles"):
            self._taken.update(map(name_key, [title, *former] if hidden else former))

    def take(self, wanted: str, suffix: str = "") -> str:
        title = _shortened(wanted, suffix)
        numbers = self._numbers[name_key(title)]
        while name_key(title) in self._taken:
            title = _shortened(wanted, f" ({next(numbers)}){suffix}")
        self._taken.add(name_key(title))
        return title


def _shortened(title: str, suffix: str) -> str:
    room = NAME_LENGTH - len(suffix)
    return (title if len(title) <= room else f"{title[: room - 1].rstrip()}…") + suffix
