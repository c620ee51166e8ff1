"""A session has one recap, however often its end is undone."""

import pytest

from campaigns.chronicle import actions as chronicle
from campaigns.models import Page, PageVersion, SealedHalf
from campaigns.sessions import actions as sessions
from campaigns.story.posts import actions as posts
from rules.models import Card
from tests.support.setups.chronicle_pages import reload_table, text_of, write


def recaps():
    return list(Page.objects.filter(kind=Page.Kind.RECAP, removed=False))


def undo_last(cast):
    cast.undo(Card.objects.latest("position"))


def play_on(cast):
    sessions.set_kept_for_recap(cast.player, posts.say(cast.player, "The bell rang").uid, kept=True)


@pytest.mark.parametrize("restored", ["before", "after", "never"])
def test_the_deans_words_outlast_undo_and_a_second_end(cast, restored):
    sessions.start_session(cast.dean)
    first = write(cast.dean, sessions.end_session(cast.dean), "In my own words")
    write(cast.dean, first.sealed, "Under seal")
    undo_last(cast)
    if restored == "before":
        chronicle.restore_page(cast.dean, first.uid)
    play_on(cast)
    sessions.end_session(cast.dean)
    undo_last(cast)
    sessions.end_session(cast.dean)
    if restored == "after":
        chronicle.restore_page(cast.dean, first.uid)
    assert (recaps(), sessions.start_session(cast.dean).text) == ([first], "In my own words")
    assert SealedHalf.objects.get(page=first, removed=False).text == "Under seal"
    assert "The bell rang" in PageVersion.objects.latest("pk").text


def test_a_recap_that_nobody_reworded_is_drafted_again(cast):
    sessions.start_session(cast.dean)
    sessions.end_session(cast.dean)
    for _ in range(2):
        undo_last(cast)
        assert recaps() == []
        play_on(cast)
        sessions.end_session(cast.dean)
    assert [each.text.count("The bell rang") for each in recaps()] == [2]


def test_a_session_does_not_open_on_its_own_recap(cast):
    sessions.start_session(cast.dean)
    opening, recap = Card.objects.latest("position"), sessions.end_session(cast.dean)
    undo_last(cast)
    cast.undo(opening)
    chronicle.restore_page(cast.dean, recap.uid)
    assert sessions.start_session(cast.dean) is None


@pytest.mark.parametrize("reworded", [0, 1])
def test_restoring_one_of_an_older_releases_two_recaps_leaves_one(cast, reworded):
    sessions.start_session(cast.dean)
    live = sessions.end_session(cast.dean)
    undone = Page.objects.create(
        table=cast.table, kind=live.kind, title=live.title, text="Draft", session=1, removed=True
    )
    SealedHalf.objects.create(table=cast.table, page=undone, removed=True)
    write(cast.dean, (live, undone)[reworded], "In my own words")
    chronicle.restore_page(cast.dean, undone.uid)
    assert (recaps(), text_of(undone)) == ([undone], "In my own words")
    assert sessions.start_session(cast.dean) == undone


def test_undoing_a_sessions_start_takes_the_recap_off_the_tv(cast):
    for step in (sessions.start_session, sessions.end_session, sessions.start_session):
        step(cast.dean)
    assert reload_table(cast).on_show == recaps()[0].uid
    undo_last(cast)
    assert reload_table(cast).on_show == ""
