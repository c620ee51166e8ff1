"""Finding the pages that a vault's notes became before, and free titles for the rest."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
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
    # By the vault's name, the path and the part: each page that was ever imported there.
    by_vault: dict[str, dict[str, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
    newest: dict[int, int] = {}
    columns = ("pk", "page", "vault_import__name", "path", "part")
    for pk, page, vault_name, path, part in imported.values_list(*columns):
        by_vault[vault_name][path][part], newest[page] = page, pk
    rows, by_path = imported.select_related("page__sealed"), {note.path: note for note in notes}
    found: dict[str, dict[int, EarlierPage]] = {}
    for path, parts in _former_pages(name, list(by_path), by_vault):
        if path not in found and newest.keys() >= set(parts.values()):
            earlier = {n: rows.get(pk=newest[page]) for n, page in parts.items()}
            # Loose files belong to no vault, and two may share only a name such as "Notes".
            if name or any(_is_alike(row.in_vault, by_path[path]) for row in earlier.values()):
                found[path] = {
                    n: EarlierPage(follow_merge(row.page), row.in_vault)
                    for n, row in earlier.items()
                }
                for page in parts.values():
                    del newest[page]
    named = _pages_named_by_exports(seat, notes)
    taken = set(named.values())
    for path, page in named.items():
        if not (found.get(path, {}).get(0) and found[path][0].page == page):
            found[path] = {0: EarlierPage(page, None)}
    return {
        path: {n: each for n, each in parts.items() if path in named or each.page not in taken}
        for path, parts in found.items()
    }


def _former_pages(
    name: str, paths: list[str], by_vault: Mapping[str, Mapping[str, dict[int, int]]]
) -> list[tuple[str, dict[int, int]]]:
    """The likeliest first. A vault may come under another name, as a copy or a dated zip."""
    ranked = []
    for vault_name, known in by_vault.items():
        moves = _former_paths(paths, known)
        if vault_name == name or 2 * len(moves) > len(paths):
            for path, former in moves.items():
                ranked.append(((path != former, vault_name != name), path, known[former]))
    return [each[1:] for each in sorted(ranked, key=lambda each: each[0])]


def _is_alike(before: NoteContent | None, note: Note) -> bool:
    """Whether they share a third of the shorter one's words."""
    texts = (f"{before['text']} {before['sealed']}" if before else "", f"{note.text} {note.sealed}")
    old, new = (set(re.findall(r"\w{4,}", each.casefold())) for each in texts)
    return 3 * len(old & new) >= min(len(old), len(new))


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
        if page and (not page.private or (page.author_id == seat.pk and note.is_as_exported)):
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
