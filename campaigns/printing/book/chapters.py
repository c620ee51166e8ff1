"""Which sessions a volume of the book holds, and how each chapter opens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Count, QuerySet
from django.db.models.fields.json import KT

from campaigns.chronicle.permissions import pages_for
from campaigns.models import Page, Scene
from campaigns.printing.book.passages import Passage
from campaigns.story.scenes.cards import SceneCard
from campaigns.story.scenes.display import backdrop_address
from rules.models import Card, Seat

# A browser takes too long to lay out more.
MAX_SESSIONS, MAX_CARDS = 200, 10_000
SCENES_NAMED = 6


@dataclass(frozen=True)
class Chapter:
    session: int
    # The recap's title, if the Dean has given it one.
    own_title: str
    # The primary key of its recap.
    recap: int | None
    scenes: tuple[str, ...]
    # The address of its first scene's backdrop.
    backdrop: str

    @property
    def name(self) -> str:
        return f"Session {self.session}" if self.session else "Prologue"


def last_that_fits(cards: QuerySet[Card], first: int, last: int) -> int:
    """The last session of the volume that starts at `first`. A session is never split."""
    last = min(last, max(first, 1) + MAX_SESSIONS - 1)
    counts = cards.filter(session__range=(first, last)).values_list("session").annotate(Count("pk"))
    total = 0
    for session, count in counts.order_by("session"):
        if total and total + count > MAX_CARDS:
            return int(session) - 1
        total += count
    return last


def chapters_of(reader: Seat, cards: QuerySet[Card], sessions: range) -> list[Chapter]:
    recaps = pages_for(reader).filter(kind=Page.Kind.RECAP, hidden=False, session__in=sessions)
    # If an older release left a session two recaps, the one changed last stays.
    rows = recaps.order_by("revision").values_list("session", "pk", "title")
    recap_of = {session: (pk, title) for session, pk, title in rows}
    titles: dict[int, dict[str, None]] = defaultdict(dict)
    openings: dict[int, int] = {}
    headings = cards.filter(kind=SceneCard.kind, state__change="begins").order_by("position")
    for session, position, title in headings.values_list("session", "position", KT("state__title")):
        openings.setdefault(session, position)
        if title and len(titles[session]) < SCENES_NAMED:
            titles[session][title] = None
    backdrops = _backdrops(reader, list(openings.values()))
    chapters = []
    for session in sessions:
        recap, title = recap_of.get(session, (None, ""))
        own_title = "" if title == f"Session {session}" else title
        backdrop = backdrops.get(openings.get(session, 0), "")
        chapters.append(Chapter(session, own_title, recap, tuple(titles[session]), backdrop))
    return chapters


def with_headings(chapter: Chapter, passages: Iterable[Passage]) -> Iterator[Passage]:
    """Head a scene that began in an earlier session, and drop a heading with nothing under it."""
    waiting: Passage | None = None
    for at, passage in enumerate(passages):
        if passage.kind == "scene":
            waiting = None
            # Unless the chapter's opening names it, its heading is all that there is of it.
            is_named = not passage.scene or passage.scene in chapter.scenes
            if is_named and not (passage.words or passage.picture or passage.detail):
                waiting = passage
                continue
        elif at == 0 and passage.scene:
            yield Passage("scene", passage.session, passage.scene, passage.scene, "continued")
        elif waiting:
            yield waiting
            waiting = None
        yield passage


def _backdrops(reader: Seat, positions: list[int]) -> dict[int, str]:
    scenes = Scene.objects.filter(table=reader.table, removed=False, announced_at__in=positions)
    begun = scenes.exclude(stage=Scene.Stage.PREPARED).defer("words")
    return {each.announced_at: backdrop_address(reader.table.game, each) for each in begun}
