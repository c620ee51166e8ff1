"""The Chronicle's pages in a copy: as many in full as fit, and the rest by name."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import Case, When
from django.utils.safestring import SafeString

from campaigns.chronicle.forms import PRIVATE
from campaigns.chronicle.markdown.page_text import PageText
from campaigns.chronicle.permissions import pages_for
from campaigns.models import Page
from campaigns.pocket.pictures import FACE_SIZE, PICTURE_SIZE, PictureBudget
from campaigns.sessions.recaps import EMPTY_RECAP
from campaigns.story.faces.display import Face, face_by_name
from rules.engine.named import Named
from rules.log.search_index import unaccented_key
from rules.models import Seat
from rules.scheduling import give_way
from rules.templatetags.fragments import NOTHING

MAX_PAGES, MAX_TEXT_CHARACTERS = 2000, 1_000_000
BATCH_PAGES = 100


@dataclass(frozen=True)
class Article:
    uid: str
    title: str
    session: int
    # Whether it was shown to this reader and not to everyone.
    is_confided: bool
    words: SafeString = NOTHING
    picture: str = ""
    person: Face | None = None
    is_text_left_out: bool = False
    is_picture_left_out: bool = False


class Pages:
    def __init__(self, reader: Seat, pictures: PictureBudget) -> None:
        self._reader, self._pictures, self._characters = reader, pictures, 0
        uids = _most_wanted_first(reader)
        self._anchors = frozenset(uids)
        self.unnamed = max(pages_for(reader).count() - MAX_PAGES, 0)
        self.texts_left_out = 0
        self.groups: dict[str, list[Article]] = defaultdict(list)
        for start in range(0, len(uids), BATCH_PAGES):
            batch = uids[start : start + BATCH_PAGES]
            found = {page.uid: page for page in pages_for(reader).filter(uid__in=batch)}
            for page in (found[uid] for uid in batch if uid in found):
                self.groups[PRIVATE if page.private else page.kind].append(self._article(page))
        for articles in self.groups.values():
            articles.sort(key=lambda each: unaccented_key(each.title))
        self.groups[Page.Kind.RECAP].sort(key=lambda each: -each.session)

    def _article(self, page: Page) -> Article:
        give_way()
        article = Article(page.uid, page.title, page.session, page.hidden)
        is_person = page.kind == Page.Kind.PERSON
        picture = self._pictures.address(page.picture, FACE_SIZE if is_person else PICTURE_SIZE)
        if is_person:
            person = face_by_name(self._reader.table, Named(page.uid, page.title), picture)
            article = replace(article, person=person)
        else:
            article = replace(article, picture=picture)
        article = replace(article, is_picture_left_out=bool(page.picture and not picture))
        if page.text.strip() in ("", EMPTY_RECAP):
            return article
        if self._characters >= MAX_TEXT_CHARACTERS:
            self.texts_left_out += 1
            return replace(article, is_text_left_out=True)
        words = PageText(self._reader, page, live=False, anchors=self._anchors).render()
        self._characters += len(words)
        return replace(article, words=self._pictures.put_into(words))


def _most_wanted_first(reader: Seat) -> list[str]:
    """The latest recap, house rules, private notes, and then whatever was changed last."""
    pages = pages_for(reader)
    recaps = pages.filter(kind=Page.Kind.RECAP).exclude(text__in=("", EMPTY_RECAP))
    rank = Case(
        When(pk__in=list(recaps.order_by("-session").values_list("pk", flat=True)[:1]), then=0),
        When(kind__in=(Page.Kind.RULINGS, Page.Kind.PREMISE), then=1),
        When(private=True, then=2),
        default=3,
    )
    return list(pages.order_by(rank, "-revision", "-pk").values_list("uid", flat=True)[:MAX_PAGES])
