"""Pointing at a map, and leaving one on the TV."""

import random

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.maps import actions
from campaigns.chronicle.pictures.attachments import add_attachment
from campaigns.chronicle.reveals import reveal_page
from campaigns.models import Attachment, PageVersion
from campaigns.story.scenes.cutting import begin_scene
from rules.engine.refusal import Refusal
from rules.log.cards import validate_imported_state
from tests.support.cast import client_for, picture
from tests.support.open_pages import OpenPages
from tests.support.routes import SECRET
from tests.support.setups.maps import Map, new_map, news_for, pins_in, rings_in, tv_scene


@pytest.fixture
def town(cast):
    return new_map(cast.dean)


def test_a_point_makes_a_row_and_a_ring_until_the_scene_ends(cast, town):
    since = cast.revision
    card = actions.point_at(cast.player, *town.key, 30, 40)
    news = news_for(cast, cast.other_player, since)
    assert "Pat points at the map" in news
    assert f'hx-get="{town.url()}?point={card.uid}"' in news
    assert "Show the spot" in client_for(cast.dean).get(cast.url("card", card.uid)).text
    assert rings_in(town.get(cast.other_player).text) == [("Pat", 30, 40)]
    begin_scene(cast.dean, "Dawn")
    assert rings_in(town.get(cast.other_player).text) == []


def test_a_row_shows_its_own_spot_until_someone_points_again(cast, town):
    first = actions.point_at(cast.player, *town.key, 1, 2)
    actions.point_at(cast.other_player, *town.key, 3, 4)
    query = {"point": first.uid, "opened": cast.revision}
    assert rings_in(town.get(cast.dean, **query).text) == [("Pat", 1, 2)]
    actions.point_at(cast.dean, *town.key, 5, 6)
    assert rings_in(town.get(cast.dean, **query).text) == [("The Dean", 5, 6)]


def test_pointing_is_limited_for_each_seat(cast, town):
    for _ in range(actions.POINT_LIMIT.max_count):
        actions.point_at(cast.player, *town.key, 1, 2)
    response = town.post(cast.player, "point_at", x=1, y=2)
    assert response.status_code == 422
    assert "10 times a minute" in response.text
    assert town.post(cast.other_player, "point_at", x=1, y=2).status_code == 200


def test_a_picture_that_is_not_public_is_neither_pointed_at_nor_put_on_the_tv(cast, town):
    confided = new_map(cast.dean, SECRET, hidden=True)
    reveal_page(cast.dean, confided.page, cast.player.uid)
    add_attachment(cast.dean, town.page, picture((30, 20)), "tunnels.jpg")
    sealed = Map(cast.dean, town.page, Attachment.objects.get().picture)
    for seat, shown in ((cast.player, confided), (cast.dean, confided), (cast.dean, sealed)):
        with pytest.raises(Refusal, match="the whole table may see"):
            actions.point_at(seat, *shown.key, 1, 2)
        with pytest.raises(Refusal, match="the whole table may see"):
            actions.leave_on_tv(cast.dean, *shown.key)


@pytest.mark.parametrize("change", [{"x": 10_001}, {"page": "../"}, {"picture": ""}])
def test_an_impossible_point_is_not_imported(cast, town, change):
    state = actions.point_at(cast.player, *town.key, 1, 2).state
    with pytest.raises(Refusal, match="no play could"):
        validate_imported_state("point", state | change, "Line 1")


def test_the_tv_shows_public_pins_the_scene_and_the_ring_through_a_roll(cast, town):
    town.pin("The Quad")
    reveal_page(cast.dean, town.pin(SECRET, hidden=True).place.uid, cast.player.uid)
    begin_scene(cast.dean, "Dusk", place="The Quad")
    town.post(cast.dean, "tv_map")
    actions.point_at(cast.player, *town.key, 3, 4)
    cast.roll(5)
    shown = tv_scene(cast)
    assert (pins_in(shown), rings_in(shown)) == ({"The Quad": (1000, 2000)}, [("Pat", 3, 4)])
    assert "You are here" in shown
    assert SECRET not in shown
    address = reverse("screen:page_image", args=[cast.campaign.screen_key, *town.key])
    assert address in shown
    assert Client().get(address).status_code == 200

    town.post(cast.dean, "tv_map", remove="on")
    assert "tv-map" not in tv_scene(cast)


def test_taking_one_map_off_leaves_the_one_that_has_replaced_it(cast, town):
    actions.leave_on_tv(cast.dean, *town.key)
    actions.leave_on_tv(cast.dean, *new_map(cast.dean, "The fen").key)
    actions.take_off_tv(cast.dean, town.picture)
    assert "The fen" in tv_scene(cast)


def test_a_deleted_page_or_a_replaced_picture_stays_off_the_tv_once_restored(cast, town):
    actions.leave_on_tv(cast.dean, *town.key)
    chronicle.delete_page(cast.player, town.page)
    chronicle.restore_page(cast.player, town.page)
    assert "tv-map" not in tv_scene(cast)

    actions.leave_on_tv(cast.dean, *town.key)
    chronicle.set_picture(cast.player, town.page, picture((30, 20)))
    chronicle.restore_version(cast.player, town.page, PageVersion.objects.get().pk)
    assert town.get(cast.player).status_code == 200
    assert "tv-map" not in tv_scene(cast)


def test_the_tvs_news_keeps_it_equal_to_a_fresh_load(cast, town):
    dean, pin = cast.dean, town.pin("The Crypt", hidden=True)
    pages = OpenPages(cast.table, random.Random(1))
    steps = (
        lambda: actions.leave_on_tv(dean, *town.key),
        lambda: town.pin("The Quad"),
        lambda: reveal_page(dean, pin.place.uid),
        lambda: actions.move_pin(dean, *town.key, pin.uid, 1, 2),
        lambda: actions.point_at(cast.player, *town.key, 3, 4),
        lambda: begin_scene(dean, "The Crypt"),
        lambda: actions.remove_pin(dean, *town.key, pin.uid),
        lambda: chronicle.delete_page(dean, town.page),
    )
    for number, step in enumerate(steps):
        before = tv_scene(cast)
        step()
        assert tv_scene(cast) != before, number
        pages.check(number)


def test_a_ship_has_maps_too(ship):
    chart = new_map(ship.dean, "The chart")
    chart.pin("Gull Rock", seat=ship.player)
    actions.point_at(ship.player, *chart.key, 3, 4)
    actions.leave_on_tv(ship.dean, *chart.key)
    shown = Client().get(f"/tv/{ship.campaign.screen_key}/").text
    assert (list(pins_in(shown)), len(rings_in(shown))) == (["Gull Rock"], 1)
