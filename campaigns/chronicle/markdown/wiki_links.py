"""Finding the page that a link means."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from campaigns.chronicle.labels.display import labels_of
from campaigns.chronicle.markdown.link_syntax import Link, links_in
from campaigns.models import Page
from rules.log.search_index import name_key, unaccented_key

# From the strictest way to compare two names to the most forgiving.
_KEYS: tuple[Callable[[str], str], ...] = (str, str.casefold, name_key, unaccented_key)
_STRICT_KEYS = 2
_TITLE, _FORMER_TITLE, _ALIAS = range(3)


class LinkResolver:
    """Finds the page that a link means, among those that one Seat may see.

    A title comes before a former title, and that before an alias. The exact name comes first, and
    a name is forgiven only if it then fits one. Of pages with the very same name, the first to
    have it keeps its links.
    """

    def __init__(
        self, pages: Iterable[Page], *, public_text: bool = True, secret_labels: bool = False
    ) -> None:
        self._folders: dict[int, str] = {}
        pages = sorted(pages, key=lambda page: (min(page.names[page.title]), -page.pk))
        # In public text, a secret page must not capture the links to a public one.
        public = [page for page in pages if public_text and page.is_public]
        former = {name_key(name) for page in public for name in page.former_titles}
        titles = {name_key(page.title) for page in public}
        self._named: dict[tuple[int, int, str], list[tuple[str, Page]]] = defaultdict(list)
        for page in pages:
            key = name_key(page.title)
            if (key in former and not page.is_public) or (key in titles and page.hidden):
                continue
            labels = labels_of(page, secret=secret_labels)
            self._folders[page.pk] = f"/{labels.folder}".casefold()
            for rank, names in enumerate(([page.title], page.former_titles, labels.aliases)):
                for name in names:
                    for level, key_of in enumerate(_KEYS):
                        self._named[rank, level, key_of(name)].append((name, page))

    def resolve(self, link: Link) -> Page | None:
        pages = self.fitting(link)[1]
        return pages[0] if len(pages) == 1 else None

    def in_text(self, text: str) -> set[Page]:
        return {page for link in links_in(text) if (page := self.resolve(link))}

    def fitting(self, link: Link) -> tuple[str, list[Page]]:
        """Which of the link's names was found, and the pages that fit it equally well."""
        attempts = [(name, _STRICT_KEYS) for name in link.names if name != link.name]
        for name, levels in (*attempts, (link.name, len(_KEYS)), (link.address, len(_KEYS))):
            if name and (found := self._look_up(name, levels)):
                in_folder = self._in_folder(found, link.folder) if link.folder else []
                # Reversed, so that the first page of each spelling is the one that stays.
                return name, list(dict(reversed(in_folder or found)).values())
        return "", []

    def _look_up(self, name: str, levels: int) -> list[tuple[str, Page]]:
        # Other accents make another name, so every kind of name is tried before they are dropped.
        for group in (range(min(levels, len(_KEYS) - 1)), range(len(_KEYS) - 1, levels)):
            for rank in (_TITLE, _FORMER_TITLE, _ALIAS):
                for level in group:
                    if found := self._named.get((rank, level, _KEYS[level](name))):
                        return found
        return []

    def _in_folder(self, found: list[tuple[str, Page]], folder: str) -> list[tuple[str, Page]]:
        ending = f"/{folder}".casefold()
        return [(name, page) for name, page in found if self._folders[page.pk].endswith(ending)]
