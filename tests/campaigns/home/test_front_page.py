"""The front page names its reader's game, and says which tables wait for them."""

import re

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from campaigns.access import actions as access
from campaigns.home import actions as home
from sheets.ink.requests.actions import ask_for_test, close_ask
from sheets.salt.rolling.calls import call_for_roll
from tests.support.cast import client_for
from tests.support.setups.lesson import Learner


def is_waited_for(seat):
    return "Waiting for you" in client_for(seat).get("/").text


def game_on(page):
    return re.search(r"· Blood &amp; (\w+)</title>", page.text)[1]


def test_a_test_waits_only_for_whoever_was_asked(cast):
    ask = ask_for_test(cast.dean, [cast.margot])
    seats = (cast.player, cast.other_player, cast.dean)
    assert list(map(is_waited_for, seats)) == [True, False, False]
    close_ask(cast.dean, ask.uid)
    assert not is_waited_for(cast.player)


def test_a_roll_waits_at_sea_until_the_campaign_is_archived(ship):
    call_for_roll(ship.dean, [ship.maren])
    assert is_waited_for(ship.player)
    home.set_archived(ship.dean, archived=True)
    assert not is_waited_for(ship.player)


def test_nobody_waits_in_a_lesson(db):
    assert not is_waited_for(Learner().play_to("already_here").seat)


@pytest.mark.parametrize("path", ["/", "/start/", "/import/", "/help/"])
def test_someone_with_only_salt_tables_is_shown_salt(cast, ship, path):
    sailor = client_for(ship.player)
    assert game_on(sailor.get(path)) == "Salt"
    assert game_on(sailor.get(path, {"game": "ink"})) == "Ink"
    assert game_on(Client().get(path)) == "Ink"
    access.take_seat(cast.table, ship.player.user, "Cy")
    assert game_on(sailor.get(path)) == "Ink"


def test_the_app_of_a_salt_table_has_its_own_icons_and_opens_on_salt(ship):
    page = client_for(ship.player).get(ship.url("door"), follow=True).text
    app = Client()
    manifest = app.get(re.search(r'rel="manifest" href="([^"]+)"', page)[1]).json()
    icons = [each["src"] for each in manifest["icons"]]
    icons += re.findall(r'rel="apple-touch-icon" href="([^"]+)"', page)
    assert len(icons) == 4
    assert all("/salt/" in each and finders.find(each.removeprefix("/static/")) for each in icons)
    assert game_on(app.get(manifest["start_url"])) == "Salt"


@pytest.mark.parametrize("way_in", ["/?game=salt", "/join/{}/"])
def test_a_newcomer_to_salt_signs_in_under_its_name(ship, client, way_in):
    client.get(way_in.format(ship.campaign.invite_key))
    assert [game_on(client.get(path)) for path in ("/sign-in/", "/")] == ["Salt", "Salt"]
