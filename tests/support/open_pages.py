"""Live pages that are kept up to date by their news alone, to compare with a fresh load."""

import re
from copy import copy, deepcopy

from campaigns.games.interface import game_of
from campaigns.live.pages import LivePage, PagePosition, Viewer
from campaigns.live.snapshot import TableSnapshot
from campaigns.story.rows import StoryRows
from campaigns.table.news import LEAVE, RELOAD, changes_since, is_right_page
from campaigns.table.regions import draw_regions
from rules.log.history import PAGE_SIZE, card_views
from rules.models import Card
from tests.support.cast import in_private
from tests.support.processes.live_client import ROW, apply_regions


class OpenPages:
    """Every Seat has each of its pages open twice. One copy hears of only some actions."""

    def __init__(self, table, rng):
        self.table, self.rng = table, rng
        self.snapshot = TableSnapshot(table.pk)
        self.shown = {}
        self.compared = 0
        self.check()

    def copy(self):
        """For one action that will be rolled back."""
        other = copy(self)
        other.shown = deepcopy(self.shown)
        return other

    def check(self, what=""):
        fresh, snapshot = TableSnapshot(self.table.pk), TableSnapshot(self.table.pk)
        if snapshot.table.revision > self.snapshot.table.revision:
            snapshot.follow(self.snapshot)
            self.snapshot = snapshot
        for viewer in _viewers(fresh):
            loaded = _load(viewer)
            for misses in (0, 0.6):
                key = (viewer.key, misses)
                if key not in self.shown:
                    self.shown[key] = _load(Viewer(self.snapshot, viewer.seat, viewer.page))
                elif self.rng.random() >= misses and self._hear(key, viewer):
                    _assert_same(self.shown[key], loaded, (what, viewer.seat.role, viewer.page))
                    self.compared += 1

    def _hear(self, key, viewer):
        """False if the page was told to go."""
        shown = self.shown[key]
        position = PagePosition(
            viewer.page, shown["revision"], role=shown["role"], takes_parts=True
        )
        news = changes_since(self.snapshot, viewer.seat, position)
        if news in (LEAVE, RELOAD):
            del self.shown[key]
            return False
        if news:
            shown["revision"] = int(re.search(r'data-revision="(\d+)"', news)[1])
            apply_regions(shown["regions"], news)
            shown["rows"] |= {row[1]: row[0] for row in ROW.finditer(news)}
        return True


def _viewers(snapshot):
    characters = game_of(snapshot.table).characters_in_play(snapshot.table)
    pages = [LivePage("table"), LivePage("screen"), LivePage("play")]
    pages += [LivePage("play", each.uid) for each in characters][:3]
    seats = list(snapshot.seats.values())
    viewers = [Viewer(snapshot, seat, page) for seat in seats for page in pages]
    viewers += [Viewer(snapshot, in_private(seat), pages[0]) for seat in seats if seat.is_dean]
    return filter(is_right_page, viewers)


def _newest_cards(table):
    return list(Card.objects.filter(table=table).order_by("-position")[:PAGE_SIZE])


def _load(viewer):
    cards = card_views(viewer.seat, viewer.snapshot.load(_newest_cards))
    rows = zip(cards, StoryRows(viewer, cards).draw(), strict=True)
    return {
        "revision": viewer.table.revision,
        "role": viewer.seat.role,
        "regions": draw_regions(viewer),
        "rows": {card.uid: row.strip() for card, row in rows},
    }


def _assert_same(shown, loaded, where):
    for part in ("regions", "rows"):
        for name, html in loaded[part].items():
            assert shown[part].get(name) == html, (name, *where)
