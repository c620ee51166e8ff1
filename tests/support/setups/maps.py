"""Helpers that make a map, and read it as a Seat is sent it."""

import re
from dataclasses import dataclass

from django.urls import reverse

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.maps import actions
from campaigns.chronicle.reveals import reveal_page
from campaigns.live.pages import LivePage, PagePosition, Viewer
from campaigns.live.snapshot import TableSnapshot
from campaigns.models import Page
from campaigns.table.news import changes_since
from campaigns.table.regions import draw_regions
from rules.models import Seat
from tests.support.cast import client_for, picture


@dataclass
class Map:
    dean: Seat
    page: str
    picture: str

    def pin(self, name, x=1000, y=2000, *, seat=None, hidden=False):
        return actions.add_pin(seat or self.dean, *self.key, x, y, name, hidden=hidden)

    @property
    def key(self):
        return self.page, self.picture

    def url(self, route="map"):
        return reverse(f"campaigns:{route}", args=[self.dean.table.uid, *self.key])

    def get(self, seat, **query):
        return client_for(seat).get(self.url(), query)

    def post(self, seat, route, **data):
        return client_for(seat).post(self.url(route), data)

    def pins(self, seat, **query):
        response = self.get(seat, **query)
        assert response.status_code == 200
        return pins_in(response.text)


def new_map(dean, title="Vellumgate", kind=Page.Kind.PLACE, *, hidden=False, size=(80, 60)):
    page = chronicle.get_or_create_page(dean, kind, title)
    chronicle.set_picture(dean, page.uid, picture(size))
    if not hidden:
        reveal_page(dean, page.uid)
    page.refresh_from_db()
    return Map(dean, page.uid, page.picture)


def pins_in(html):
    """Each pin's spot, by its title."""
    found = re.findall(r'class="map-pin[^>]*data-x="(\d+)" data-y="(\d+)".*?<b>(.*?)</b>', html)
    return {title: (int(x), int(y)) for x, y, title in found}


def rings_in(html):
    found = re.findall(r'class="map-ring" data-x="(\d+)" data-y="(\d+)"><b>(.*?)</b>', html)
    return [(who, int(x), int(y)) for x, y, who in found]


def tv_scene(cast):
    snapshot = TableSnapshot(cast.table.pk)
    return draw_regions(Viewer(snapshot, snapshot.seat_like(cast.screen), LivePage("screen")))[
        "scene"
    ]


def news_for(cast, seat, since):
    pages = {
        cast.dean: LivePage("table"),
        cast.screen: LivePage("screen"),
        cast.player: LivePage("play", cast.margot),
        cast.other_player: LivePage("play", cast.corvin),
    }
    position = PagePosition(pages[seat], since, takes_parts=True)
    return changes_since(TableSnapshot(cast.table.pk), seat, position)
