"""Making a page for each of several people, all of them or none."""

import time
from dataclasses import dataclass

from campaigns.chronicle.actions import (
    merge_if_duplicate,
    new_page,
    picture_size,
    require_room_for_page,
)
from campaigns.chronicle.add_people.forms import NewPerson
from campaigns.chronicle.markdown.comments import escape_markers, refuse_comment, seal_comments
from campaigns.chronicle.page_names import save_now
from campaigns.chronicle.permissions import shared_pages_titled
from campaigns.chronicle.summaries import PageSummary, page_summary
from campaigns.chronicle.versions.actions import save_text_version
from campaigns.models import Page, Picture, SealedHalf
from campaigns.models.chronicle import TEXT_LENGTH
from rules import pictures
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording
from rules.models import Seat


@dataclass(frozen=True)
class AddedPerson:
    page: PageSummary
    picture: str
    is_new: bool
    # Whether the picture that was sent went unused, because the page had one.
    kept_picture: bool


def add_people(seat: Seat, people: list[NewPerson]) -> list[AddedPerson]:
    """The Dean's are hidden. Someone who has a page already gains what it lacks."""
    for person in people:
        refuse_comment(seat, person.name, f"name-{person.row}")
    # Decode before taking the table's lock, since a large photograph is slow.
    images = _convert_pictures(people)
    with recording(seat) as action:
        added = [_add(action, person, images.get(person.row)) for person in people]
        require_room_for_page(action)
        return added


def _convert_pictures(people: list[NewPerson]) -> dict[int, bytes]:
    # The server reads one request's pictures at a time, so other tables are waiting for these.
    deadline = time.monotonic() + pictures.TIMEOUT_SECONDS
    images = {}
    for person in people:
        if (upload := person.picture) is None:
            continue
        if time.monotonic() > deadline:
            raise Refusal("Those pictures take too long to read. Send fewer, or smaller copies.")
        try:
            if (upload.size or 0) > pictures.MAX_PICTURE_BYTES:
                limit = pictures.MAX_PICTURE_BYTES >> 20
                raise Refusal(f"That picture is too large: the limit is {limit} MB.")
            size = picture_size(Page.Kind.PERSON)
            images[person.row] = pictures.convert_upload(upload, size, crop=False)
        except Refusal as refusal:
            raise Refusal(f"{upload.name}: {refusal.reason}", f"picture-{person.row}") from refusal
    return images


def _add(action: Recording, person: NewPerson, image: bytes | None) -> AddedPerson:
    seat = action.seat
    page = existing = _existing_page(seat, person.name)
    if page is None:
        page = new_page(action, Page.Kind.PERSON, person.name, hidden=seat.is_dean)
        page = merge_if_duplicate(action, page) if page.is_public else page
    if seat.is_dean:
        line, sealed = seal_comments(person.line, "")
        _append(action, page.sealed, sealed, person)
    else:
        line = escape_markers(person.line)
    _append(action, page, line.strip(), person)
    kept_picture = bool(image and page.picture)
    if image and not kept_picture:
        save_now(action, page, picture=action.create_unlogged(Picture(image=image)).uid)
    return AddedPerson(page_summary(page), page.picture, existing is None, kept_picture)


def _existing_page(seat: Seat, name: str) -> Page | None:
    """As with a jot, what the Dean types never goes on a page that a player can read."""
    for page in shared_pages_titled(seat, name):
        if page.kind in Page.BEINGS and page.hidden == seat.is_dean and not page.confidants:
            return page
    return None


def _append(action: Recording, half: Page | SealedHalf, line: str, person: NewPerson) -> None:
    if not line or line in half.text.splitlines():
        return
    text = f"{half.text}\n\n{line}" if half.text else line
    if len(text) > TEXT_LENGTH:
        reason = f"The page on {person.name} has no room for this line."
        raise Refusal(reason, f"line-{person.row}")
    save_text_version(action, half, half.text)
    save_now(action, half, text=text)
