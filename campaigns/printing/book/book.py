"""One volume of the book. Its outline is read at once, and its text as it is sent."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Generic, TypeVar

from campaigns.chronicle.finding.lists import KIND_TITLES
from campaigns.models import Page
from campaigns.printing.book.chapters import Chapter, chapters_of, last_that_fits, with_headings
from campaigns.printing.book.characters import characters_of
from campaigns.printing.book.edition import reader_for
from campaigns.printing.book.pages import Article, articles_of, pages_by_kind
from campaigns.printing.book.passages import Passage, passages_of, story_cards, story_words
from rules.models import Seat
from rules.templatetags.fragments import render

TEMPLATE = "campaigns/printing/book/parts.html"
APPENDICES = (Page.Kind.PERSON, Page.Kind.BEAST, Page.Kind.PLACE)

T = TypeVar("T", Article, Passage)


@dataclass(frozen=True)
class Appendix:
    kind: str
    title: str
    pages: list[int]


class Book:
    def __init__(self, seat: Seat, first: int, last: int, *, with_secrets: bool) -> None:
        self._reader = reader = reader_for(seat, with_secrets=with_secrets)
        self.characters = characters_of(seat)
        self._uids = {each.face.key for each in self.characters}
        self.in_play = [each for each in self.characters if not each.profile.fate]
        self.departed = [each for each in self.characters if each.profile.fate]
        self._fates = {each.departure.card for each in self.departed if each.departure}
        cards = story_cards(reader, self._fates)
        self.first, self.last = first, last_that_fits(cards, first, last)
        self._cards = cards.filter(session__range=(self.first, self.last))
        if first == 0 and not any(passages_of(reader, cards.filter(session=0), self._fates)):
            first = 1
        self.chapters = chapters_of(reader, self._cards, range(first, self.last + 1))
        pages = pages_by_kind(reader, (Page.Kind.PREMISE, *APPENDICES))
        premise = next(articles_of(reader, pages[Page.Kind.PREMISE]), None)
        # A line or two would look lost on a page of its own, and goes on the title page.
        is_short = premise is not None and premise.is_short
        self.epigraph = premise if is_short else None
        self.premise = None if is_short else premise
        self.appendices = [
            Appendix(kind, KIND_TITLES[kind], pages[kind]) for kind in APPENDICES if pages[kind]
        ]

    def parts(self) -> Iterator[str]:
        """The HTML of the chapters, the appendices and the memorials."""
        reader = self._reader
        recaps = _BySession(articles_of(reader, [e.recap for e in self.chapters if e.recap]))
        passages = _BySession(passages_of(reader, self._cards, self._fates))
        for chapter in self.chapters:
            recap = next((e for e in recaps.take(chapter.session) if e.words or e.picture), None)
            yield from self._chapter(chapter, recap, passages.take(chapter.session))
        for appendix in self.appendices:
            yield from self._appendix(appendix)
        if self.departed:
            departed = [(each, story_words(reader, each.last_words)) for each in self.departed]
            yield self._draw("memorials", departed=departed)

    def _chapter(
        self, chapter: Chapter, recap: Article | None, passages: Iterator[Passage]
    ) -> Iterator[str]:
        yield self._draw("chapter_start", chapter=chapter, recap=recap)
        is_empty = not (recap or chapter.scenes)
        for passage in with_headings(chapter, passages):
            has_face = passage.character in self._uids
            yield self._draw(passage.kind, passage=passage, has_face=has_face)
            is_empty = False
        yield self._draw("chapter_end", is_empty=is_empty)

    def _appendix(self, appendix: Appendix) -> Iterator[str]:
        yield self._draw("appendix_start", appendix=appendix)
        unwritten = []
        for article in articles_of(self._reader, appendix.pages):
            if article.words or article.picture or article.is_confided:
                yield self._draw("article", article=article)
            else:
                unwritten.append(article)
        yield self._draw("appendix_end", unwritten=unwritten)

    def _draw(self, partial: str, **values: object) -> str:
        return render(f"{TEMPLATE}#{partial}", terms=self._reader.table.terms, **values)


class _BySession(Generic[T]):
    """Hands out a stream that is in the order of sessions, one session at a time."""

    def __init__(self, items: Iterable[T]) -> None:
        self._groups: Iterator[tuple[int, Iterator[T]]] = groupby(items, attrgetter("session"))
        self._session = -1
        self._group: Iterator[T] = iter(())

    def take(self, session: int) -> Iterator[T]:
        while self._session < session:
            self._session, self._group = next(self._groups, (sys.maxsize, iter(())))
        return self._group if self._session == session else iter(())
