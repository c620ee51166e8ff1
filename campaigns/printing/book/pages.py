"""The Chronicle's pages in the book: the premise, recaps, people, beasts and places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaigns.chronicle.markdown.page_text import render_page
from campaigns.chronicle.permissions import pages_for
from campaigns.chronicle.pictures.display import picture_address
from campaigns.models import Page
from campaigns.sessions.recaps import EMPTY_RECAP
from campaigns.story.faces.display import Face, face_by_name
from rules.engine.named import Named
from rules.log.search_index import unaccented_key
from rules.models import Seat
from rules.scheduling import give_way

BATCH_PAGES = 100
SHORT_LENGTH = 280


@dataclass(frozen=True)
class Article:
    session: int
    title: str
    words: SafeString
    picture: str
    # A person's portrait, which is then shown instead of the picture.
    person: Face | None
    # Whether it was shown to this reader and not to everyone.
    is_confided: bool

    @property
    def is_short(self) -> bool:
        """Whether it is one brief paragraph. Any further block or break starts a line of HTML."""
        is_plain = not self.picture and "<img" not in self.words and "\n" not in self.words.strip()
        return is_plain and len(self.words) <= SHORT_LENGTH


def pages_by_kind(reader: Seat, kinds: Sequence[Page.Kind]) -> dict[str, list[int]]:
    """Their primary keys, in the order of their titles."""
    pages = pages_for(reader).exclude(kind=Page.Kind.PREMISE, text="", picture="")
    rows = pages.filter(kind__in=kinds).values_list("title", "pk", "kind")
    found: dict[str, list[int]] = {kind: [] for kind in kinds}
    for _, pk, kind in sorted(rows, key=lambda row: (unaccented_key(row[0]), row[1])):
        found[kind].append(pk)
    return found


def articles_of(reader: Seat, pks: Sequence[int]) -> Iterator[Article]:
    """Each batch is checked again, since a page may be hidden while the book is being sent."""
    for start in range(0, len(pks), BATCH_PAGES):
        batch = pks[start : start + BATCH_PAGES]
        pages = pages_for(reader).in_bulk(batch)
        for page in (pages[pk] for pk in batch if pk in pages):
            give_way()
            yield _article(reader, page)


def _article(reader: Seat, page: Page) -> Article:
    is_written = page.text.strip() not in ("", EMPTY_RECAP)
    words = render_page(reader, page, live=False) if is_written else SafeString()
    picture = picture_address(reader, page.uid, page.picture) if page.picture else ""
    person = None
    if page.kind == Page.Kind.PERSON:
        person = face_by_name(reader.table, Named(page.uid, page.title), picture)
    return Article(page.session, page.title, words, picture, person, page.hidden)
