"""A save makes a panel fetch itself again when it changes what the panel shows, and only then."""

import re
from functools import partial

import pytest

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals, topics
from campaigns.live.pages import LivePage, PagePosition
from campaigns.live.snapshot import render_consistently
from campaigns.sessions import actions as sessions
from campaigns.table.news import changes_since
from tests.support.cast import client_for
from tests.support.setups.chronicle_pages import NOTE, PERSON, PLACE, jot, reload_table, write


class Reader:
    """A player who has every panel open."""

    def __init__(self, cast):
        sessions.start_session(cast.dean)
        self.cast = cast
        self.hale = jot(cast.player, PERSON, "Hale", "Tall\nand thin")
        self.gate = jot(cast.player, PLACE, "Gate", "Iron")
        self.note = jot(cast.player, NOTE, "Notes", "Monday\nRain")
        self.addresses = {
            "front": cast.url("front"),
            "people": f"{cast.url('shelf')}?kind=person",
            "notes": f"{cast.url('shelf')}?kind=note",
            "hale": cast.url("page", self.hale.uid),
            "note": cast.url("page", self.note.uid),
        }

    def panels(self):
        client = client_for(self.cast.player)
        return {name: client.get(address).text for name, address in self.addresses.items()}

    def fetched_after(self, act):
        cast, before = self.cast, self.panels()
        position = PagePosition(LivePage("play", cast.margot), reload_table(cast).revision)
        act()
        news = render_consistently(cast.table.pk, lambda s: changes_since(s, cast.player, position))
        touched = set(" ".join(re.findall(r'data-touched="([^"]*)"', news)).split())
        fetched = {
            name
            for name, panel in before.items()
            if touched & set(re.search(r'data-follows="([^"]*)"', panel)[1].split())
        }
        assert fetched >= {name for name, panel in self.panels().items() if panel != before[name]}
        return fetched


@pytest.fixture
def reader(cast):
    return Reader(cast)


def test_typing_reaches_only_the_panels_that_it_changes(cast, reader):
    for page, text, expected in (
        (reader.note, "Monday\nRain all day", {"note"}),
        (reader.note, "Tuesday\nRain all day", {"note", "notes", "front"}),
        (reader.hale, "Tall\nand grey", {"hale", "front"}),
        (reader.hale, "Tall\nand greying", {"hale"}),
        (reader.gate, "Iron\n[[Hale]]", {"hale", "note", "front"}),
        (reader.gate, "Brass\n[[Hale]]", {"hale", "front"}),
    ):
        assert reader.fetched_after(partial(write, cast.player, page, text)) == expected, text


def test_typing_does_not_hide_an_earlier_change(cast, reader):
    def rename_and_type():
        chronicle.rename_page(cast.player, reader.note.uid, "Diary")
        write(cast.player, reader.note, "Monday\nSun")

    assert reader.fetched_after(rename_and_type) == set(reader.addresses)


def test_typing_in_a_secret_text_reaches_no_other_reader(cast, reader):
    prep = jot(cast.dean, NOTE, "Prep")
    for row in (prep, reader.hale.sealed):
        assert reader.fetched_after(partial(write, cast.dean, row, "[[Hale]] lies")) == set()


def test_a_confided_page_changes_only_its_confidants_recent_list(cast, reader):
    secret = jot(cast.dean, NOTE, "Secret", "Hush\nnow")
    reveals.reveal_page(cast.dean, secret.uid, cast.other_player.uid)
    write(cast.player, reader.note, "Monday\nSun")

    def topics_after(writer, page, text):
        since = reload_table(cast).revision
        write(writer, page, text)
        page.refresh_from_db()
        seats = (cast.dean, cast.player, cast.other_player)
        return [topics.topics_since(seat, page, since) - {page.uid} for seat in seats]

    only_the_confidant = [set(), set(), {"list-recent"}]
    assert topics_after(cast.dean, secret, "Hush\nplease") == only_the_confidant
    assert topics_after(cast.dean, secret, "Hush\nplease do") == [set()] * 3
    assert topics_after(cast.player, reader.note, "Monday\nFog") == only_the_confidant
    assert topics_after(cast.player, reader.hale, "Tall\nand grey") == [{"list-recent"}] * 3
