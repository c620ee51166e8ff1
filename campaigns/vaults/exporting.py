"""Exporting the Chronicle as a vault of Markdown notes, holding what one Seat may see."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import yaml

from campaigns.chronicle.labels.display import labels_of
from campaigns.chronicle.maps.permissions import pins_for
from campaigns.chronicle.markdown.comments import as_comment, escape_markers
from campaigns.chronicle.markdown.link_syntax import PICTURE_SUFFIXES, Link
from campaigns.chronicle.markdown.wiki_links import LinkResolver
from campaigns.chronicle.permissions import pages_for
from campaigns.chronicle.pictures.attachments import take_free_name
from campaigns.chronicle.pictures.display import attachments_of
from campaigns.models import Page, Picture, SealedHalf
from campaigns.vaults.contents import digest_of, state_of
from campaigns.vaults.reading.files import NOTE_SUFFIXES
from campaigns.vaults.reading.properties import (
    OWN_PROPERTY,
    Exported,
    ExportedPin,
    digest,
    digest_of_labels,
)
from campaigns.vaults.reading.scanning import replace_links
from rules.db.transactions import read_snapshot
from rules.engine.refusal import Refusal
from rules.log.search_index import name_key
from rules.models import NAME_LENGTH, Seat
from rules.scheduling import give_way

Kind = Page.Kind
# For a page that has no folder which the Seat may see.
FOLDERS: dict[str, str] = {
    Kind.PERSON: "People",
    Kind.BEAST: "Beasts",
    Kind.PLACE: "Places",
    Kind.CLUE: "Clues",
    Kind.HANDOUT: "Handouts",
    Kind.RECAP: "Sessions",
}
PICTURES_FOLDER = "Pictures"
# A path must fit Windows, and the limit of an import.
MAX_FOLDER_LENGTH = 150
_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|#^\[\]%\x00-\x1f]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|__macosx)(?=\.|$)", re.IGNORECASE)


def write_zip(seat: Seat, file: IO[bytes]) -> None:
    root = file_name(seat.table.campaign.name)
    with read_snapshot(), ZipFile(file, "w") as archive:
        for path, data in _Exporter(seat).files():
            method = ZIP_DEFLATED if path.endswith(".md") else ZIP_STORED
            archive.writestr(f"{root}/{path}", data, method)


def write_folder(seat: Seat, folder: Path) -> int:
    """Return how many notes were written."""
    if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
        raise Refusal(f"{folder} is not empty. Name a new folder, so that nothing is overwritten.")
    notes = 0
    with read_snapshot():
        for path, data in _Exporter(seat).files():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
            notes += path.endswith(".md")
    return notes


def file_name(text: str) -> str:
    """A name that any system can store, and that a link can hold."""
    name = " ".join(_NOT_IN_NAMES.sub(" ", text).split())[:NAME_LENGTH].strip(". ")
    # A title such as "map.png" would make a link to its note a link to a picture.
    if name.lower().endswith((".excalidraw", *NOTE_SUFFIXES, *PICTURE_SUFFIXES)):
        name = " ".join(name.rsplit(".", 1))
    return _WINDOWS_DEVICE.sub(r"\1_", name) if _WINDOWS_DEVICE.match(name) else name or "Untitled"


class _Exporter:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._pages = pages_for(seat, peek=True)
        listed = list(self._pages.defer("text").order_by("private", "hidden", "pk"))
        self._resolvers = {
            is_public: LinkResolver(listed, public_text=is_public, secret_labels=seat.is_dean)
            for is_public in (True, False)
        }
        # No two files share a name, so a link needs no folder.
        self._names: set[str] = set()
        self._paths = {page: self._path(page) for page in listed}
        # The file name of each Picture that a note shows, by its uid.
        self._pictures: dict[str, str] = {}

    def files(self) -> Iterator[tuple[str, bytes]]:
        for page in self._pages.select_related("sealed").iterator(50):
            give_way()
            yield self._paths[page], self._note(page).encode()
        stored = Picture.objects.filter(table=self._seat.table_id).values_list("image", flat=True)
        for uid, name in self._pictures.items():
            if image := stored.filter(uid=uid).first():
                yield f"{PICTURES_FOLDER}/{name}", bytes(image)

    def _path(self, page: Page) -> str:
        own = labels_of(page, secret=self._seat.is_dean).folder[:MAX_FOLDER_LENGTH]
        folders = map(file_name, own.split("/")) if own else [FOLDERS.get(page.kind, "Notes")]
        return "/".join((*folders, take_free_name(file_name(page.title), ".md", self._names)))

    def _picture_name(self, uid: str, wanted: str) -> str:
        if uid not in self._pictures:
            self._pictures[uid] = take_free_name(file_name(wanted), ".webp", self._names)
        return self._pictures[uid]

    def _note(self, page: Page) -> str:
        is_dean, shown = self._seat.is_dean, set[str]()
        body = escape_markers(self._linked(page, page, shown))
        labels = labels_of(page, secret=is_dean)
        exported = Exported(id=page.uid, kind=page.kind, path=self._paths[page])
        exported.title, exported.folder = page.title, labels.folder
        if page.picture:
            exported.picture = self._picture_name(page.picture, page.title)
            exported.is_picture_apart = page.picture not in shown
            shown.add(page.picture)
        if exported.is_picture_apart:
            body = f"{Link(exported.picture, is_embed=True).markdown()}\n\n{body}"
        # It comes first, where no unclosed code in the page's words can turn it into text.
        if is_dean and page.sealed.text:
            body = f"{as_comment(self._linked(page, page.sealed, shown))}\n\n{body}"
        exported.pins = self._pins(shown)
        exported.body = digest(body.strip())
        exported.labels = digest_of_labels(labels.tags, labels.aliases)
        if is_dean:
            exported.page = digest_of(state_of(page), page.title)
        properties = {
            "aliases": list(labels.aliases),
            "tags": list(labels.tags),
            OWN_PROPERTY: exported.model_dump(exclude_defaults=True, mode="json"),
        }
        kept = {key: value for key, value in properties.items() if value}
        return f"---\n{yaml.safe_dump(kept, allow_unicode=True, sort_keys=False)}---\n{body}"

    def _pins(self, pictures: set[str]) -> list[ExportedPin]:
        pins = pins_for(self._seat, peek=True).filter(picture__in=pictures) if pictures else ()
        return [
            ExportedPin(picture=self._pictures[pin.picture], place=path, x=pin.x, y=pin.y)
            for pin in pins
            if (path := self._paths.get(Page(pk=pin.place_id)))
        ]

    def _linked(self, page: Page, half: Page | SealedHalf, shown: set[str]) -> str:
        """The text with links that name files. It adds the pictures that it shows to `shown`."""
        attached = attachments_of(half) if "[" in half.text else {}
        resolver = self._resolvers[page.is_public and half is page]

        def replace(link: Link) -> Link | str:
            if link.is_picture and (uid := attached.get(link.name.casefold())):
                shown.add(uid)
                return link.leading_to(self._picture_name(uid, PurePosixPath(link.name).stem))
            name, fitting = resolver.fitting(link)
            if len(fitting) == 1:
                return self._link_to(link.without(name), link, name, fitting[0])
            # A player is not given the name behind a label, since it may be a hidden page's.
            return link.label if link.path and link.label and not self._seat.is_dean else link

        return replace_links(half.text, replace)

    def _link_to(self, rest: Link, link: Link, name: str, page: Page) -> Link:
        stem = PurePosixPath(self._paths[page]).stem
        if name.casefold() == stem.casefold() and not link.folder:
            return link
        is_former = name_key(name) in map(name_key, page.former_titles)
        words = "" if link.is_embed or rest.heading else page.title if is_former else name
        label = rest.label or words
        return rest.leading_to(stem, label="" if label == stem else label)
