"""Keeping a text's attachments in step with the pictures that it names."""

import re
from itertools import count
from pathlib import PurePosixPath
from typing import IO

from campaigns.chronicle.markdown.link_syntax import Link, links_in
from campaigns.chronicle.permissions import pages_for, writable_page
from campaigns.chronicle.pictures.display import attachments_of
from campaigns.files.quota import require_room
from campaigns.models import Attachment, Page, Picture, SealedHalf
from campaigns.models.chronicle import FILE_NAME_LENGTH, MAP_SIZE
from rules.log.recording import Recording, recording
from rules.models import Seat
from rules.pictures import convert_upload

# One save looks for this many new pictures at most.
MAX_LOOKUPS = 50


def picture_names(text: str) -> set[str]:
    links = (each for each in links_in(text) if "." in each.written)
    return {link.name.casefold() for link in links if link.is_picture}


def linkable_stem(file_name: str) -> str:
    stem = re.sub(r"[\[\]|#^%\\\x00-\x1f]", " ", PurePosixPath(file_name).stem)
    return " ".join(stem.split())[: FILE_NAME_LENGTH - 20].strip() or "picture"


def take_free_name(stem: str, suffix: str, taken: set[str]) -> str:
    """A file name, numbered if need be. It is added to `taken`, which is in lower case."""
    names = (f"{stem} {number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    name = next(each for each in names if each.casefold() not in taken)
    taken.add(name.casefold())
    return name


def add_attachment(seat: Seat, uid: str, upload: IO[bytes], file_name: str) -> str:
    """Return the Markdown that shows the picture."""
    writable_page(seat, uid)
    image = convert_upload(upload, MAP_SIZE, crop=False)
    with recording(seat) as action:
        page = writable_page(seat, uid)
        # The Dean may be writing a comment, so theirs is sealed until the page's text names it.
        half = page.sealed if seat.is_dean else page
        taken = {*attachments_of(page), *attachments_of(half)}
        name = take_free_name(linkable_stem(file_name), ".webp", taken)
        picture = action.create_unlogged(Picture(image=image))
        action.create_unlogged(Attachment(row=half.uid, name=name, picture=picture.uid))
        require_room(action.table)
    return Link(name, is_embed=True).markdown()


def attach_named(action: Recording, half: Page | SealedHalf, names: set[str]) -> None:
    """Attach each picture that the writer has just named, if they can see it in another text."""
    if not names or not (names := names - attachments_of(half).keys()):
        return
    seat, page = action.seat, half.page if isinstance(half, SealedHalf) else half
    visible = pages_for(seat, peek=True)
    attached = Attachment.objects.filter(table=action.table)
    sources = attached.filter(row__in=visible.values("uid"))
    if seat.is_dean:
        sources |= attached.filter(row__in=visible.values("sealed__uid"))
    own = (page.uid, page.sealed.uid)
    # The last of each name wins: the page's own, or else the newest.
    in_order = sorted(sources, key=lambda each: (each.row in own, each.pk))
    found = {each.name.casefold(): each for each in in_order if each.name.casefold() in names}
    for source in list(found.values())[:MAX_LOOKUPS]:
        action.create_unlogged(Attachment(row=half.uid, name=source.name, picture=source.picture))


def unnamed_attachments(half: Page | SealedHalf) -> list[int]:
    """The primary keys of those that its text does not show."""
    names = picture_names(half.text)
    rows = Attachment.objects.filter(table=half.table_id, row=half.uid)
    return [each.pk for each in rows if each.name.casefold() not in names]


def seal_unnamed_attachments(page: Page) -> None:
    """Call it before a page gains readers, who could otherwise guess a former picture's name."""
    Attachment.objects.filter(pk__in=unnamed_attachments(page)).update(row=page.sealed.uid)
