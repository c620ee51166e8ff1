"""What an import keeps of each page and of itself, as stored JSON."""

import json

from typing_extensions import TypedDict

from campaigns.models import Page
from campaigns.vaults.reading.properties import digest


class NoteContent(TypedDict):
    """What a vault says that a page holds. Pictures are given by the digests of their files."""

    text: str
    sealed: str
    folder: str
    tags: list[str]
    aliases: list[str]
    picture: str
    # By name, for the text and for the sealed text.
    pictures: dict[str, str]
    sealed_pictures: dict[str, str]


class PageState(TypedDict):
    """All of a page that an import may change. Each key but `sealed` is one of its fields."""

    text: str
    sealed: str
    folder: str
    folder_shown: bool
    tags: dict[str, bool]
    aliases: dict[str, bool]
    picture: str


class Remark(TypedDict):
    path: str
    why: str


class ImportReport(TypedDict):
    notes: int
    pages: int
    pictures: int
    links: int
    unresolved: int
    skipped: list[Remark]
    # How many of the pages are new and updated, and what was done that the Dean may not expect.
    new: int
    updated: int
    remarks: list[Remark]


def state_of(page: Page) -> PageState:
    return PageState(
        text=page.text,
        sealed=page.sealed.text,
        folder=page.folder,
        folder_shown=page.folder_shown,
        tags=page.tags,
        aliases=page.aliases,
        picture=page.picture,
    )


def digest_with_readers(page: Page, state: PageState | None = None) -> str:
    """Of `state`, or else of what the page holds. Revealing it, even to one player, changes it."""
    return digest_of(state or state_of(page), f"{page.title} {page.hidden} {page.confidants}")


def digest_of(state: PageState, title: str) -> str:
    return digest(json.dumps([title, state], sort_keys=True))
