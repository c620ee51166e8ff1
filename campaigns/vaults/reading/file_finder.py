"""Finding the file that a link in a vault means."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from campaigns.vaults.reading.files import NOTE_SUFFIXES
from rules.log.search_index import fold_case_and_accents, name_key

# Of files with one name, this many are compared by their folders.
MAX_NAMESAKES = 50


class FileFinder:
    """As in Obsidian, a path may be whole, relative or an ending, and the nearest file wins."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._exact: dict[str, str] = {}
        self._named: dict[str, list[str]] = defaultdict(list)
        self._cached = cache(self._find)
        for path in paths:
            self._exact.setdefault(_bare(path), path)
            self._named[name_key(posixpath.basename(_bare(path)))].append(path)

    def find(self, written: str, source: str) -> str | None:
        return self._cached(_bare(written.replace("\\", "/")), posixpath.dirname(source))

    def _find(self, written: str, here: str) -> str | None:
        nearby, from_root = posixpath.normpath(posixpath.join(here, written)), written.lstrip("/")
        for path in (from_root, nearby) if "/" in written else (nearby, from_root):
            if path in self._exact:
                return self._exact[path]
        name = posixpath.basename(written)
        ending = fold_case_and_accents("/" + written.lstrip("./"))

        def closeness(path: str) -> tuple[bool, bool, int]:
            bare = _bare(path)
            shared = posixpath.commonprefix([path.split("/"), here.split("/")])
            has_ending = fold_case_and_accents(f"/{bare}").endswith(ending)
            return has_ending, posixpath.basename(bare) == name, len(shared)

        namesakes = self._named.get(name_key(name), [])[:MAX_NAMESAKES]
        return max(namesakes, key=closeness, default=None)


def _bare(path: str) -> str:
    return path.rpartition(".")[0] if path.lower().endswith(NOTE_SUFFIXES) else path
