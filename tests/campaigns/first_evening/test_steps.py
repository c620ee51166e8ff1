"""The Dean's list of first steps, and the demos' hints."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.access import actions as access
from campaigns.autosave import actions as autosave
from campaigns.first_evening.steps import steps_at
from campaigns.home import actions as home
from campaigns.live.pages import LivePage, PagePosition
from campaigns.live.snapshot import TableSnapshot
from campaigns.log import actions as log
from campaigns.models import Boundary, Page
from campaigns.plan.actions import prepare_scene
from campaigns.sessions import actions as sessions
from campaigns.story.scenes.cutting import begin_scene
from campaigns.table.news import changes_since
from rules.engine.dice import ScriptedDice
from sheets.salt.sailors import making
from tests.support.cast import UserFactory, client_for


def done(table):
    return [step.name for step in steps_at(TableSnapshot(table.pk)) if step.is_done]


def guide(dean):
    page = client_for(dean).get(f"/c/{dean.table.uid}/", follow=True).text
    return re.search(r'<section id="guide"[^>]*>(.*?)</section>', page, re.DOTALL)[1].strip()


def next_button(dean):
    """Its method, its address and its words."""
    return re.search(r'class="next-step[^"]*" hx-(\w+)="([^"]+)">([^<]+)', guide(dean)).groups()


def news(cast, since):
    position = PagePosition(LivePage("table"), since, takes_parts=True)
    return changes_since(TableSnapshot(cast.table.pk), cast.dean, position)


@pytest.mark.parametrize("game", ["ink", "salt"])
def test_a_new_campaign_begins_with_the_invite(db, game):
    dean = home.start_campaign(UserFactory(), "Dee", "Ours", game=game)
    assert (done(dean.table), next_button(dean)[2]) == ([], "Invite players")
    access.take_seat(dean.table, UserFactory(), "Pat")
    assert done(dean.table) == ["Invite your players"]
    assert "Ready: 0 of 1" in guide(dean)


def test_each_step_leads_to_the_next_and_its_button_works(ship):
    gm = client_for(ship.dean)

    def press(words):
        method, address, label = next_button(ship.dean)
        assert (label, getattr(gm, method)(address).status_code) == (words, 200)

    press("Agree the story")
    sessions.add_boundary(ship.player, Boundary.Kind.VEIL, "Spiders")
    press("Start playing")
    press("Set the scene")
    begin_scene(ship.dean, "Becalmed")
    press("Ask for a roll")
    ship.roll(3)
    press("Finish for tonight")
    assert "6 of 7" in guide(ship.dean)


def test_a_player_with_an_unfinished_character_is_not_ready(ship):
    assert "Each makes a sailor" in done(ship.table)
    making.make_sailor(ship.seat("Cy"), "Tam")
    assert "Ready: 2 of 3" in guide(ship.dean)


def test_writing_the_premise_ticks_session_zero_on_an_open_table(ship):
    premise, since = Page.objects.get(table=ship.table, kind=Page.Kind.PREMISE), ship.revision
    autosave.save_text(ship.dean, premise.uid, "text", "Nineteen days out.", seen="")
    assert "Start playing" in news(ship, since)


def test_once_play_starts_the_list_folds_and_skipped_steps_are_not_offered(cast):
    assert '<details id="steps-before-play" open>' in guide(cast.dean)
    sessions.start_session(cast.dean)
    assert '<details id="steps-in-play">' in guide(cast.dean)
    assert next_button(cast.dean)[2] == "Set the scene"


def test_a_prepared_scene_is_begun_without_being_named(cast):
    assert "ready-made" in guide(cast.dean)
    scene = prepare_scene(cast.dean, "zqxsecret")
    assert "ready-made" not in guide(cast.dean)
    sessions.start_session(cast.dean)
    assert next_button(cast.dean)[:2] == ("post", cast.url("begin_planned", scene.uid))
    assert "zqxsecret" not in guide(cast.dean)


def test_the_ready_made_mystery_is_offered_alone(cast):
    address = re.search(r'hx-get="([^"]+)">(?:(?!<button).)*ready-made', guide(cast.dean), re.S)[1]
    offered = client_for(cast.dean).get(address).text
    assert ("Who Left Dr Pell Blank?" in offered, "inquiry-title" in offered) == (True, False)
    theirs = client_for(cast.player).get(address).text
    assert ("Who Left Dr Pell Blank?" in theirs, "inquiry-title" in theirs) == (False, True)


def test_session_zero_takes_the_premise_in_place_and_leads_back_until_play_starts(cast):
    def offers(seat):
        panel = client_for(seat).get(cast.url("session_zero")).text
        return 'aria-label="The premise"' in panel, "Back to the Table" in panel

    assert (offers(cast.dean), offers(cast.player)) == ((True, True), (False, False))
    sessions.start_session(cast.dean)
    assert offers(cast.dean) == (False, False)


def test_only_a_test_ticks_the_first_test(cast):
    log.roll_dice(cast.dean, "d6", ScriptedDice(3))
    assert "A first test" not in done(cast.table)
    test = cast.roll(5)
    log.roll_dice(cast.dean, "d6", ScriptedDice(3))
    assert "A first test" in done(cast.table)
    cast.undo(test)
    assert "A first test" not in done(cast.table)


def test_it_goes_after_session_one_and_is_never_drawn_again(cast):
    menu = client_for(cast.dean).get
    sessions.start_session(cast.dean)
    assert "First evening" in menu(cast.url("menu")).text
    since = cast.revision
    sessions.end_session(cast.dean)
    assert '<hx-region id="guide"></hx-region>' in news(cast, since)
    since = cast.revision
    sessions.start_session(cast.dean)
    cast.roll(5)
    with CaptureQueriesContext(connection) as captured:
        assert 'id="guide"' not in news(cast, since)
    assert not [each for each in captured if "boundary" in each["sql"]]
    assert guide(cast.dean) == ""
    assert "First evening" not in menu(cast.url("menu")).text


def test_a_player_has_no_list(cast):
    player = client_for(cast.player)
    for path in (cast.url("play", cast.margot), cast.url("menu")):
        assert "guide" not in player.get(path).text


@pytest.mark.parametrize("game", ["ink", "salt"])
@pytest.mark.parametrize("chair", ["dean", "player"])
def test_each_demo_chair_has_four_hints_that_open_something(db, game, chair):
    visitor = Client()
    page = visitor.post("/demo/", {"game": game, chair: ""}, follow=True).text
    hints = re.search(r'<div class="hints">(.*?)</div>', page, re.DOTALL)[1]
    assert hints.count("<button") == 4
    for address in re.findall(r'hx-get="([^"]+)"', hints):
        assert re.search("<hx-(tray|map)>", visitor.get(address).text)
    for tab in re.findall(r'data-opens-tab="\w+"', hints):
        assert tab in page.replace(hints, "")
    assert "First evening" not in page
