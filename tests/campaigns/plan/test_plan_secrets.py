"""Nothing of the Dean's prep reaches a player, the TV, or a Dean's screen that others can see."""

import re

import pytest
from django.test import Client

from campaigns.access import actions as access
from campaigns.access.gate import PRIVATE_SCREEN_COOKIE
from campaigns.chronicle import actions as chronicle
from campaigns.improvise.actions import bring_in
from campaigns.improvise.ideas import Idea, IdeaKind
from campaigns.models import Page, Scene
from campaigns.plan import actions as plan
from campaigns.sessions import actions as sessions
from campaigns.story.clocks.actions import start_clock
from campaigns.story.scenes.actions import set_scene_picture
from rules.models import Seat
from tests.support.cast import client_for, in_private, picture, unmarked
from tests.support.routes import SECRET
from tests.support.setups.chronicle_pages import NOTE, PERSON, PLACE, jot, write
from tests.support.setups.plan import add_item, begin_prepared, prepare, write_notes
from tests.support.setups.story import all_that_reaches, fetch, news, page, undo_last

PART = SECRET[:5]


def fill(cast, scene):
    write_notes(cast.dean, scene, f"{SECRET} notes")
    for kind in ("person", "handout", "clock", "test", "encounter")[
        : 4 + (cast.table.game == "ink")
    ]:
        name = f"{SECRET} {kind}"
        add_item(cast.dean, scene, kind, name=name, purpose=name, text=SECRET, segments=4)


@pytest.fixture
def prepped(either):
    """Every kind of secret, in a scene on screen and in one to come."""
    dean = either.dean
    sessions.start_session(dean)
    either.now = prepare(either)
    either.next = prepare(either, f"{SECRET} title", place=SECRET, words=SECRET)
    fill(either, either.now), fill(either, either.next)
    set_scene_picture(dean, either.next, picture((30, 20)))
    write_notes(dean, either.hero, SECRET)
    plan.drop_prepared(dean, prepare(either, SECRET)), undo_last(either)
    plan.move_prepared(dean, either.next, 1)
    begin_prepared(either, either.now)
    write(dean, jot(dean, PERSON, "Hale", SECRET).sealed, SECRET)
    plan.use_item(dean, add_item(dean, either.now, "person", name="Hale"))
    bring_in(dean, Idea(IdeaKind.SOMEONE, "Tall.", "Quill", f"{SECRET} want", SECRET))
    start_clock(dean, SECRET, 4, sealed=True)
    jot(dean, NOTE, SECRET, private=True)
    sessions.end_session(dean)
    return either


def the_chronicle(cast, browser, **query):
    """Its lists and pickers, and each public page with its history."""
    paths = [f"{cast.url('shelf')}?kind={kind}" for kind in Page.Kind]
    paths += [f"{cast.url(name)}?q={PART}" for name in ("find", "complete_link", "deleted", "menu")]
    for uid in Page.objects.filter(hidden=False, private=False).values_list("uid", flat=True):
        paths += [f"{cast.url('page', uid)}?edit=on", f"{cast.url('page', uid)}?"]
        paths += [f"{cast.url('versions', uid)}?"]
    if cast.table.game == "ink":
        paths += [f"{cast.url('add_foes')}?"]
    more = "".join(f"&{name}={value}" for name, value in query.items())
    return "".join(unmarked(browser.get(path + more).text) for path in paths)


def test_no_prep_reaches_a_player_the_tv_or_a_shared_screen(prepped):
    own_picture = Scene.objects.get(uid=prepped.next).picture
    for seat in (prepped.player, prepped.screen, prepped.dean):
        reached = all_that_reaches(prepped, seat, PART)
        if not seat.is_screen:
            reached += the_chronicle(prepped, client_for(seat))
        assert all(each in reached for each in ("Hale", "Quill", "The crypt"))
        assert not re.search(f"{SECRET}|{own_picture}", reached), seat.role
        assert seat.is_dean or prepped.next not in reached


def test_the_private_screen_gives_a_player_nothing(prepped):
    forger = in_private(prepped.player)
    assert SECRET not in all_that_reaches(prepped, forger, PART)
    browser = client_for(prepped.player)
    for uid in (prepped.player.uid, prepped.dean.uid):
        browser.cookies[PRIVATE_SCREEN_COOKIE] = uid
        assert SECRET not in the_chronicle(prepped, browser, peek="on")
        assert "data-private" not in browser.get(prepped.url("door"), follow=True).text


def test_the_tv_shows_nothing_more_in_a_private_deans_browser(prepped):
    shown = client_for(in_private(prepped.dean)).get(f"/tv/{prepped.campaign.screen_key}/").text
    assert ("The crypt" in shown, SECRET in shown) == (True, False)


def test_a_private_screen_covers_nothing_and_marks_what_is_hidden(prepped):
    dean = in_private(prepped.dean)
    shown = page(prepped, dean)
    assert all(f"{SECRET} {each}" in shown for each in ("title", "notes", "person", "clock"))
    browser = client_for(dean)
    for path in (f"{prepped.url('shelf')}?kind=person", f"{prepped.url('find')}?q={PART}"):
        assert f"{SECRET} person</b> <small>Hidden person" in unmarked(browser.get(path).text)
    completions = browser.get(prepped.url("complete_link"), {"q": PART}).text
    assert f"{SECRET} person <small>hidden" in completions
    assert f"{SECRET} person (hidden)" in browser.get(prepped.url("scene")).text
    quill = Page.objects.get(title="Quill").uid
    assert f"Wants {SECRET} want" in browser.get(prepped.url("page", quill)).text


def test_a_prepared_scenes_picture_is_the_deans_until_it_begins(either):
    set_scene_picture(either.dean, crypt := prepare(either), picture((30, 20)))
    path = either.url("scene_picture", Scene.objects.get(uid=crypt).picture).split("/", 3)[3]

    def statuses():
        seats = (either.dean, either.player, either.screen)
        return [fetch(either, seat, path).status_code for seat in seats]

    assert statuses() == [200, 404, 404]
    begin_prepared(either, crypt)
    assert statuses() == [200, 200, 200]
    undo_last(either)
    assert statuses() == [200, 404, 404]


def test_preparing_sends_the_players_and_the_tv_nothing_at_all(either):
    since = either.revision
    fill(either, prepare(either, words="It drips."))
    write_notes(either.dean, either.hero, "Hm.")
    assert news(either, either.player, since) == news(either, either.screen, since) == ""


def test_two_browsers_of_one_dean_each_get_their_own_news(either):
    for seats in ([either.dean, in_private(either.dean)], [in_private(either.dean), either.dean]):
        since = either.revision
        prepare(either, SECRET)
        for seat in seats:
            assert (SECRET in news(either, seat, since)) == seat.sees_sealed


def test_the_switch_is_for_one_seat_and_ends_with_being_a_dean(either):
    prepare(either, SECRET)
    browser = client_for(either.dean)
    browser.cookies[PRIVATE_SCREEN_COOKIE] = either.player.uid
    assert SECRET not in browser.get(either.url("table")).text
    access.set_role(either.dean, either.player.uid, co_dean=True)
    browser = client_for(in_private(Seat.objects.get(pk=either.player.pk)))
    assert SECRET in browser.get(either.url("table")).text
    access.set_role(either.dean, either.player.uid, co_dean=False)
    assert SECRET not in browser.get(either.url("door"), follow=True).text
    assert Client().get(either.url("table")).status_code == 404


def test_a_shared_screen_counts_hidden_pages_and_shows_them_on_peek(either):
    for title in (SECRET, "Hale"):
        jot(either.dean, PERSON, title)
    chronicle.delete_page(either.dean, jot(either.dean, PERSON, "Gone").uid)
    jot(either.dean, PLACE, "The well")
    dean, player, shelf = client_for(either.dean), client_for(either.player), either.url("shelf")
    covered = dean.get(shelf, {"kind": "person"}).text
    assert ("Peek at 2 hidden" in covered, "None yet" in covered) == (True, False)
    peeked = dean.get(shelf, {"kind": "person", "peek": "on"}).text
    assert all(each in peeked for each in (SECRET, "data-covers-itself"))
    assert "hidden</button>" not in player.get(shelf, {"kind": "person", "peek": "on"}).text


def test_a_private_screen_shows_nobody_elses_private_notes(either):
    jot(either.player, NOTE, f"{SECRET} diary", SECRET, private=True)
    browser = client_for(in_private(either.dean))
    listed = browser.get(either.url("shelf"), {"kind": "private"}).text
    assert SECRET not in listed + the_chronicle(either, browser)
