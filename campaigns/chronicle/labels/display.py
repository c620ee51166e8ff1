"""Copying out the labels of a page that a Seat may see."""

from dataclasses import dataclass

from campaigns.models import Page, PageSearchEntry
from rules.models import Seat


@dataclass(frozen=True)
class Labels:
    folder: str = ""
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.folder or self.tags or self.aliases)

    @property
    def words(self) -> str:
        return " ".join((self.folder, *self.tags, *self.aliases))


def sees_secret_labels(seat: Seat, *, peek: bool = False) -> bool:
    return seat.is_dean and (peek or seat.sees_sealed)


def labels_of(page: Page | PageSearchEntry, *, secret: bool) -> Labels:
    """Those that are shown and, with `secret`, the rest."""

    def seen(texts: dict[str, bool]) -> tuple[str, ...]:
        return tuple(sorted(text for text, is_shown in texts.items() if is_shown or secret))

    folder = page.folder if page.folder_shown or secret else ""
    return Labels(folder, seen(page.tags), seen(page.aliases))
