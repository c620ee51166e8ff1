"""Each Seat's unread mark: what counts, where it shows, and that it only moves on."""

import re

import pytest

from campaigns.live import bus
from campaigns.story.clocks import actions as clocks
from campaigns.story.posts import actions as posts
from campaigns.story.posts import unread
from rules.log.history import PAGE_SIZE
from rules.models import Card, Seat, Table
from tests.support.cast import client_for
from tests.support.database_work import steps_of
from tests.support.setups.story import begin, fetch, page, tap


def count(cast, seat):
    return fetch(cast, seat, "story/unread/").json()["unread"]


def read_to(seat):
    return Seat.objects.get(pk=seat.pk).read_to


def test_other_peoples_posts_count_and_for_a_player_so_do_scenes(either):
    dean, player, other = either.dean, either.player, either.other_player
    begin(either)
    posts.say(player, "One")
    posts.whisper(player, "Two")
    posts.say(dean, "/r d6")
    clocks.start_clock(dean, "Dawn", 4)
    posts.withdraw_post(dean, posts.say(dean, "Withdrawn").uid)
    either.undo(posts.say(dean, "Undone"))
    assert [count(either, seat) for seat in (dean, player, other)] == [2, 1, 2]


def test_the_mark_follows_a_seat_to_its_other_devices_and_the_front_page(either):
    player = either.player
    first, second = (posts.say(either.dean, text) for text in ("One", "Two"))
    assert f'data-unread="{first.position} {second.position}"' in page(either, player)
    assert ">2 unread<" in client_for(player).get("/").text
    revision = either.revision
    tap(either, player, "unread", position=first.position)
    assert f'data-read-to="{first.position}" data-unread="{second.position}"' in page(
        either, player
    )
    poll = fetch(either, player, "live/", page="play", scholar=either.hero, since=revision)
    assert unread.mark_message(first.position) in poll.text
    tap(either, player, "unread", position=second.position)
    assert " unread<" not in client_for(player).get("/").text
    assert (count(either, either.other_player), either.revision) == (2, revision)


def test_the_mark_only_moves_on_and_never_past_the_log(cast, monkeypatch):
    sent, position = [], posts.say(cast.dean, "One").position
    monkeypatch.setattr(bus, "publish", lambda *message: sent.append(message))
    for each in (2**53, 1):
        tap(cast, cast.player, "unread", position=each)
    assert read_to(cast.player) == position
    assert sent == [(bus.TO_SEAT, cast.table.pk, cast.player.pk, unread.mark_message(position))]


@pytest.mark.parametrize("position", ["", "-1", "soon", 2**63])
def test_a_position_that_is_none_is_refused(cast, position):
    assert tap(cast, cast.player, "unread", position=position).status_code == 400


def test_a_newcomer_has_nothing_unread(cast):
    posts.say(cast.dean, "Before")
    assert count(cast, cast.seat("Cy")) == 0


def test_a_page_loads_enough_rows_to_open_on_the_first_unread_post(cast):
    def positions():
        shown = page(cast, cast.player)
        return [int(each) for each in re.findall(r'<li id="row-\w+" data-position="(\d+)"', shown)]

    first = posts.say(cast.dean, "First").position
    for _ in range(PAGE_SIZE + 5):
        posts.say(cast.player, "Mine")
        posts.whisper(cast.other_player, "Psst")
    loaded = positions()
    assert loaded.index(first) == unread.ROWS_OF_CONTEXT
    assert cast.url("older", loaded[0]) in page(cast, cast.player)
    unread.mark_read(cast.player, first)
    assert len(positions()) == PAGE_SIZE


def test_the_count_and_the_first_rows_are_limited(cast, monkeypatch):
    monkeypatch.setattr(unread, "MAX_UNREAD", 33)
    monkeypatch.setattr(unread, "MAX_FIRST_ROWS", 32)
    for _ in range(35):
        posts.say(cast.dean, "More")
    assert (count(cast, cast.player), page(cast, cast.player).count('<li id="row-')) == (33, 32)


def test_counting_does_not_read_the_rolls_since_the_mark(cast):
    posts.say(cast.dean, "Long ago.")
    roll, start = cast.roll(5), cast.revision + 1
    copied = {name: getattr(roll, name) for name in ("table", "kind", "subject", "state")}
    Card.objects.bulk_create(
        Card(**copied, position=start + each, revision=start + each) for each in range(2000)
    )
    Table.objects.filter(pk=cast.table.pk).update(revision=start + 2000)
    seats = Seat.objects.filter(pk__in=(cast.player.pk, cast.dean.pk))
    assert steps_of(lambda: unread.unread_positions(cast.player)) < 20
    seats.update(read_to=start)
    assert steps_of(lambda: list(seats.filter(unread.may_have_unread()))) < 20
