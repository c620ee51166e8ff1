"""Clocks: ticking, sealing, their scenes, and undo."""

import pytest

from campaigns.models import Clock
from campaigns.story.clocks import actions as clocks
from campaigns.story.scenes.cutting import cut_to
from rules.engine.refusal import Refusal
from rules.log import search_index
from tests.support.cast import client_for
from tests.support.routes import SECRET
from tests.support.setups.story import (
    all_that_reaches,
    begin,
    newest_card,
    news,
    page,
    row,
    tap,
    undo_last,
    words_in,
)


def filled(clock):
    return Clock.objects.get(pk=clock.pk).filled


def is_shown(cast, clock):
    shown = {
        f'id="clock-{clock.uid}"' in page(cast, seat)
        for seat in (cast.dean, cast.player, cast.screen)
    }
    assert len(shown) == 1
    return shown.pop()


def test_one_tap_ticks_the_log_says_so_and_undo_takes_it_back(either):
    clock, since = clocks.start_clock(either.dean, "The water rises", 2), either.revision
    for _ in range(2):
        tap(either, either.dean, "tick_clock", clock.uid, by=1)
    said = words_in(row(either, either.player, newest_card(either)))
    assert said == "The water rises 1 → 2 of 2, and full"
    assert "<small>2 of 2</small>" in news(either, either.screen, since)
    assert search_index.search_log(either.table, "water full").count() == 1
    assert "full already" in tap(either, either.dean, "tick_clock", clock.uid, by=1).text
    undo_last(either)
    assert filled(clock) == 1
    clocks.tick_clock(either.dean, clock.uid, -1)
    with pytest.raises(Refusal, match="empty already"):
        clocks.tick_clock(either.dean, clock.uid, -1)


@pytest.mark.parametrize(("segments", "status"), [(1, 422), (2, 200), (12, 200), (13, 422)])
def test_a_clock_has_2_to_12_segments(cast, segments, status):
    assert tap(cast, cast.dean, "new_clock", name="Dawn", segments=segments).status_code == status


def test_a_scenes_clock_pauses_and_ends_with_it_and_a_campaigns_runs_on(either):
    crypt = begin(either)
    local = clocks.start_clock(either.dean, "The water", 4, in_scene=True)
    everywhere = clocks.start_clock(either.dean, "The Senate", 4)
    begin(either, "The quad", keep_open=True)
    assert (is_shown(either, local), is_shown(either, everywhere)) == (False, True)
    cut_to(either.dean, crypt)
    assert is_shown(either, local)
    begin(either, "The tower")
    clocks.put_away_clock(either.dean, everywhere.uid)
    assert (is_shown(either, local), is_shown(either, everywhere)) == (False, False)


def test_only_running_clocks_count_towards_the_limit(cast):
    for _ in range(clocks.MAX_CLOCKS):
        clocks.start_clock(cast.dean, "Dawn", 4, in_scene=True)
    with pytest.raises(Refusal, match="At most 30"):
        clocks.start_clock(cast.dean, "Dusk", 4)
    begin(cast)
    clocks.start_clock(cast.dean, "Dusk", 4)


def test_no_undo_leaves_a_clock_more_than_full(cast):
    clock = clocks.start_clock(cast.dean, "Dawn", 2)
    clocks.change_clock(cast.dean, clock.uid, "Dawn", 4, in_scene=False)
    grown = newest_card(cast)
    *_, last = (clocks.tick_clock(cast.dean, clock.uid) for _ in range(3))
    with pytest.raises(Refusal, match="A later entry"):
        cast.undo(grown)
    clocks.change_clock(cast.dean, clock.uid, "Dawn", 2, in_scene=False)
    assert filled(clock) == 2
    with pytest.raises(Refusal, match="A later entry"):
        cast.undo(last)


def test_a_sealed_clock_sends_no_news_and_shows_nowhere_without_peek(either):
    dean, since = either.dean, either.revision
    clock = clocks.start_clock(dean, SECRET, 11, sealed=True, in_scene=True)
    clocks.tick_clock(dean, clock.uid)
    clocks.change_clock(dean, clock.uid, f"{SECRET} two", 11, in_scene=False)
    clocks.put_away_clock(dean, clock.uid)
    undo_last(either)
    for seat in (either.player, either.screen):
        assert news(either, seat, since) == ""
        reached = all_that_reaches(either, seat, SECRET[:5])
        assert not any(each in reached for each in (SECRET, clock.uid, "ealed clock"))
    reached = all_that_reaches(either, dean, SECRET[:5])
    assert "Sealed clock 1" in reached
    assert not any(each in reached for each in (SECRET, "1 of 11"))
    for path in (either.url("clock", clock.uid), either.url("peek", newest_card(either).uid)):
        assert SECRET in client_for(dean).get(path).text
        assert SECRET not in client_for(either.player).get(path).text


def test_revealing_shows_the_clock_but_not_its_sealed_past(either):
    clock = clocks.start_clock(either.dean, SECRET, 4, sealed=True)
    tick = clocks.tick_clock(either.dean, clock.uid)
    clocks.change_clock(either.dean, clock.uid, "The Senate", 4, in_scene=False)
    renamed = newest_card(either)
    clocks.reveal_clock(either.dean, clock.uid)
    assert is_shown(either, clock)
    for card in (tick, renamed):
        with pytest.raises(Refusal, match="A later entry"):
            either.undo(card)
    assert SECRET not in all_that_reaches(either, either.player, SECRET[:5])


@pytest.mark.parametrize("sealed", [False, True])
def test_a_clock_shown_by_mistake_leaves_no_name_once_that_is_undone(either, sealed):
    clock = clocks.start_clock(either.dean, SECRET, 4, sealed=sealed)
    if sealed:
        clocks.reveal_clock(either.dean, clock.uid)
    undo_last(either)
    for seat in (either.dean, either.player, either.screen):
        assert SECRET not in all_that_reaches(either, seat, SECRET[:5])


def test_only_a_dean_of_its_own_table_works_a_clock(cast):
    clock = clocks.start_clock(cast.dean, "<b>Dawn", 4)
    assert "<b><b>Dawn" not in page(cast, cast.player) + page(cast, cast.dean)
    for seat, reason in ((cast.player, "Only the Dean"), (cast.stranger, "no longer in play")):
        for act in (clocks.tick_clock, clocks.reveal_clock, clocks.put_away_clock):
            with pytest.raises(Refusal, match=reason):
                act(seat, clock.uid)
