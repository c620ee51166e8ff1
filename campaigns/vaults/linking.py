"""Rewriting a vault's links, which name files, so that they name pages and attachments."""

import posixpath
from collections.abc import Set
from dataclasses import dataclass, field

from campaigns.chronicle.markdown.link_syntax import Link, links_in
from campaigns.chronicle.markdown.sections import HEADING
from campaigns.chronicle.pictures.attachments import linkable_stem, take_free_name
from campaigns.vaults.reading.file_finder import FileFinder
from campaigns.vaults.reading.files import MAX_PATH_LENGTH, Vault, VaultFile
from campaigns.vaults.reading.notes import Note
from campaigns.vaults.reading.properties import digest
from campaigns.vaults.reading.scanning import replace_links
from rules.engine.refusal import Refusal
from rules.log.search_index import name_key

MAX_LINKS, MAX_MISSING_LISTED = 200_000, 500


@dataclass
class Target:
    """The pages that one note becomes."""

    title: str
    # The title of the later part that has each heading.
    headings: dict[str, str] = field(default_factory=dict)

    def add_part(self, title: str, text: str) -> None:
        for found in filter(None, map(HEADING.match, text.split("\n"))):
            self.headings.setdefault(name_key(found[2]), title)


class Linker:
    def __init__(self, vault: Vault, targets: dict[str, Target], other_names: Set[str]) -> None:
        """`other_names` are the keys of the aliases, and of the Chronicle's own titles."""
        self._vault, self._targets, self._other_names = vault, targets, other_names
        self._notes = FileFinder(targets)
        self._files = {each.path: each for each in vault.pictures}
        self._pictures = FileFinder(self._files)
        self._skipped = {posixpath.basename(path) for path in vault.skipped}
        self._names: set[str] = set()
        self._missing = 0
        # The attachment's name and the digest of each picture that a note shows, by its path.
        self._used: dict[str, tuple[str, str]] = {}
        self.links = self.unresolved = 0

    @property
    def pictures(self) -> dict[str, VaultFile]:
        """By digest."""
        return {of_file: self._files[path] for path, (_, of_file) in self._used.items()}

    @property
    def unused_pictures(self) -> list[str]:
        return [path for path in self._files if path not in self._used]

    def rewrite(self, note: Note, text: str) -> tuple[str, dict[str, str]]:
        """The text, and the digest of each picture that it shows, by name."""
        pictures = {}

        def replace(link: Link) -> Link:
            if not link.is_picture:
                return self._page_link(note, link)
            name, of_file = self.picture(note, link)
            if of_file:
                pictures[name] = of_file
            return link if name == link.address else link.leading_to(name)

        return replace_links(text, replace), pictures

    def own_picture(self, note: Note) -> str:
        """The digest of the one that its properties name, or else of the first in its words."""
        named = [note.picture] if note.picture else []
        in_text = [] if note.exported else [each for each in links_in(note.text) if each.is_picture]
        return next(filter(None, (self.picture(note, each)[1] for each in named + in_text)), "")

    def picture(self, note: Note, link: Link) -> tuple[str, str]:
        path = self._pictures.find(link.path, note.path)
        if path is None:
            if link.name not in self._skipped and self._missing < MAX_MISSING_LISTED:
                self._missing += 1
                why = f"{note.title} shows this picture, but it is not in the vault."
                self._vault.skipped.setdefault(link.path[:MAX_PATH_LENGTH], why)
            return link.name, ""
        if path not in self._used and path not in self._vault.skipped:
            name = take_free_name(linkable_stem(path), posixpath.splitext(path)[1], self._names)
            try:
                self._used[path] = name, digest(self._files[path].read())
            except Refusal as refusal:
                self._vault.skipped[path] = refusal.reason
        return self._used.get(path, (link.name, ""))

    def _page_link(self, note: Note, link: Link) -> Link:
        self.links += 1
        if self.links > MAX_LINKS:
            raise Refusal(f"Those notes are over the limit of {MAX_LINKS:,} links.")
        path = self._notes.find(link.path, note.path) if link.path else note.path
        if path is None:
            if self._other_names.isdisjoint(map(name_key, link.names)):
                self.unresolved += 1
            # A folder's name is the Dean's. An address such as example.org/a is left whole.
            is_kept = note.is_untouched or not link.folder or "." in link.folder.strip("./")
            return link if is_kept else link.leading_to(link.name)
        target = self._targets[path]
        title = target.headings.get(name_key(link.heading), target.title)
        if link.address.partition("#")[0].casefold() == title.casefold():
            return link
        if not link.path and not target.headings:
            return link
        is_named = link.is_embed or link.heading or name_key(link.name) == name_key(title)
        label = link.label or ("" if is_named else link.name)
        return link.leading_to(title, label="" if label == title else label)
