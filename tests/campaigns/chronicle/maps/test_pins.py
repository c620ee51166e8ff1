"""Pins: who places them, who is sent them, and what becomes of them."""

import io

import pytest
from PIL import Image

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.maps import actions
from campaigns.chronicle.maps.display import maps_for
from campaigns.chronicle.pictures.attachments import add_attachment
from campaigns.chronicle.reveals import reveal_page
from campaigns.chronicle.versions.erasure import erase_page
from campaigns.models import Attachment, Page, Pin
from campaigns.story.scenes.cutting import begin_scene
from rules.engine.refusal import Refusal
from tests.support.cast import client_for, in_private, picture
from tests.support.routes import SECRET
from tests.support.setups.campaign_files import assert_survives_export
from tests.support.setups.chronicle_pages import HANDOUT, NOTE, PERSON, PLACE, jot, write
from tests.support.setups.maps import Map, new_map, news_for


@pytest.fixture
def town(cast):
    return new_map(cast.dean)


def attach(seat, page):
    write(seat, page, add_attachment(seat, page.uid, picture((30, 20)), "plan.jpg"))
    return Attachment.objects.get(row=page.uid).picture


def test_a_player_pins_a_known_place_and_a_new_one_then_moves_and_removes(cast, town):
    chapel = jot(cast.player, PLACE, "The Chapel")
    town.post(cast.player, "add_pin", x=0, y=10_000, name="the chapel")
    town.post(cast.player, "add_pin", x=3, y=4, name="<i>Quad", hidden="on")
    assert town.pins(cast.other_player) == {"The Chapel": (0, 10_000), "&lt;i&gt;Quad": (3, 4)}
    assert cast.url("page", chapel.uid) in town.get(cast.other_player).text

    first, second = Pin.objects.all()
    town.post(cast.other_player, "move_pin", pin=first.uid, x=7, y=8)
    town.post(cast.other_player, "remove_pin", pin=second.uid)
    assert town.pins(cast.player) == {"The Chapel": (7, 8)}
    assert "no longer on the map" in town.post(cast.player, "remove_pin", pin=second.uid).text


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ({"x": 10_001}, "outside the picture"),
        ({"y": -1}, "outside the picture"),
        ({"x": "NaN"}, "Choose a spot"),
        ({"name": " "}, "Type something"),
        ({"name": "a" * 61}, "room for 60"),
    ],
)
def test_a_bad_pin_is_refused_with_its_reason(cast, town, bad, reason):
    response = town.post(cast.player, "add_pin", **{"x": 1, "y": 1, "name": "Quad"} | bad)
    assert (response.status_code, Pin.objects.count()) == (422, 0)
    assert reason in response.text


def test_a_hidden_places_pin_needs_peek_or_a_private_screen_or_a_confidence(cast, town):
    pin = town.pin(SECRET, hidden=True)
    reveal_page(cast.dean, pin.place.uid, cast.other_player.uid)
    for seat, query in ((cast.player, {}), (cast.player, {"peek": "on"}), (cast.dean, {})):
        sent = town.get(seat, **query).text
        assert "Vellumgate" in sent
        assert not any(each in sent for each in (SECRET, pin.uid, pin.place.uid))
    assert SECRET in town.pins(cast.dean, peek="on")
    assert "data-covers-itself" in town.get(cast.dean, peek="on").text
    assert SECRET in town.pins(in_private(cast.dean))
    assert SECRET in town.pins(cast.other_player)


def test_the_dean_is_told_where_a_hidden_pin_has_gone(cast, town):
    reply = town.post(cast.dean, "add_pin", x=1, y=1, name=SECRET, hidden="on").text
    assert "only under Peek" in reply
    assert SECRET not in reply


def test_a_hidden_pin_sends_no_news_until_its_place_is_revealed(cast, town):
    actions.leave_on_tv(cast.dean, *town.key)
    since = cast.revision
    pin, other = town.pin(SECRET, hidden=True), town.pin(SECRET)
    actions.move_pin(cast.dean, *town.key, pin.uid, 5, 6)
    actions.remove_pin(cast.dean, *town.key, other.uid)
    assert [news_for(cast, seat, since) for seat in (cast.player, cast.screen)] == ["", ""]
    assert town.picture in news_for(cast, cast.dean, since)

    reveal_page(cast.dean, pin.place.uid)
    assert "chronicle" in news_for(cast, cast.player, since)
    assert town.pins(cast.player) == {SECRET: (5, 6)}


def test_a_public_place_pinned_on_a_hidden_map_sends_no_news(cast, town):
    secret = new_map(cast.dean, SECRET, hidden=True)
    since = cast.revision
    secret.pin("Vellumgate")
    assert news_for(cast, cast.player, since) == ""
    assert secret.get(cast.player, peek="on").status_code == 422
    assert secret.get(cast.dean).status_code == 422
    town.pin("Vellumgate")
    assert town.picture in news_for(cast, cast.player, since)


def test_a_player_learns_nothing_from_a_hidden_pins_name_uid_or_the_limit(cast, town, monkeypatch):
    monkeypatch.setattr(actions, "MAX_PINS", 1)
    hidden = town.pin("The Crypt", hidden=True)
    with pytest.raises(Refusal, match="no longer on the map"):
        actions.move_pin(cast.player, *town.key, hidden.uid, 1, 1)
    assert town.pin("The Crypt", seat=cast.player).place != hidden.place
    with pytest.raises(Refusal, match="at most 1 pins"):
        town.pin("The Quad", seat=cast.player)


def test_only_the_dean_pins_a_handout_even_if_a_player_shows_it_in_a_note(cast):
    handout = jot(cast.dean, HANDOUT, "The survey")
    plan = attach(cast.dean, handout)
    reveal_page(cast.dean, handout.uid)
    note = jot(cast.player, NOTE, "Mine", handout.text)
    for page in (handout, note):
        shown = Map(cast.dean, page.uid, plan)
        assert 'id="map-point"' in (sent := shown.get(cast.player).text)
        assert 'id="map-pins"' not in sent
        with pytest.raises(Refusal, match="Only the Dean"):
            shown.pin("The Quad", seat=cast.player)
    Map(cast.dean, handout.uid, plan).pin("The Quad")
    assert "The Quad" in Map(cast.dean, note.uid, plan).pins(cast.player)


def test_a_portrait_has_no_pins(cast):
    with pytest.raises(Refusal, match="portrait"):
        new_map(cast.dean, "The Bursar", PERSON).pin("The Quad")


def test_a_pin_follows_a_merged_place_and_goes_with_an_erased_one(cast, town):
    pin = town.pin("The Crypt", hidden=True)
    public = jot(cast.player, PLACE, "The Crypt")
    reveal_page(cast.dean, pin.place.uid)
    assert cast.url("page", public.uid) in town.get(cast.player).text

    chronicle.delete_page(cast.dean, public.uid)
    assert town.pins(cast.player) == {}
    chronicle.restore_page(cast.dean, public.uid)
    assert "The Crypt" in town.pins(cast.player)
    chronicle.delete_page(cast.dean, public.uid)
    erase_page(cast.dean, public.uid)
    assert not Pin.objects.exists()


def test_erasing_a_map_erases_its_pins(cast, town):
    town.pin("The Quad")
    chronicle.delete_page(cast.dean, town.page)
    erase_page(cast.dean, town.page)
    assert not Pin.objects.exists()


@pytest.mark.parametrize(("title", "place"), [("Dusk", "the chapel"), ("The Chapel", "")])
def test_the_scenes_place_is_marked_even_after_it_is_renamed(cast, town, title, place):
    town.pin("The Quad")
    pin = town.pin("The Chapel")
    assert "You are here" not in town.get(cast.player).text
    begin_scene(cast.dean, title, place=place)
    chronicle.rename_page(cast.dean, pin.place.uid, "The Ruin")
    sent = town.get(cast.player).text
    assert sent.count("map-pin here") == 1
    assert f'id="pin-{pin.uid}" class="map-pin here"' in sent


def test_the_list_of_maps_says_nothing_of_hidden_pages_or_pins(cast, town):
    town.pin("The Quad")
    new_map(cast.dean, "A map of the fen", HANDOUT)
    new_map(cast.dean, "Maple Court")
    new_map(cast.dean, "The cellars").pin(SECRET, hidden=True)
    new_map(cast.dean, f"The {SECRET} map", hidden=True).pin("The Quad")
    actions.leave_on_tv(cast.dean, *new_map(cast.dean, "The coast").key)
    notes = jot(cast.player, NOTE, "Notes")
    plan = attach(cast.player, notes)
    Map(cast.dean, notes.uid, plan).pin("The Quad", seat=cast.player)
    for seat in (cast.player, cast.dean):
        listed = {each.title: (each.page, each.picture) for each in maps_for(seat)}
        assert list(listed) == ["A map of the fen", "Notes", "The coast", "Vellumgate"]
        assert (listed["Vellumgate"], listed["Notes"]) == (town.key, (notes.uid, plan))


def test_a_map_of_4096_px_survives_an_export_with_its_pins_its_point_and_the_tv(cast):
    town = new_map(cast.dean, size=(4096, 4096))
    town.pin("The Quad", 10_000, 0)
    town.pin(SECRET, hidden=True)
    actions.point_at(cast.player, *town.key, 5, 6)
    actions.leave_on_tv(cast.dean, *town.key)

    dean = assert_survives_export(cast.dean)
    page = Page.objects.get(table=dean.table, title="Vellumgate")
    copy = Map(dean, page.uid, page.picture)
    assert Image.open(io.BytesIO(client_for(dean).get(copy.url("page_image")).content)).size == (
        4096,
        4096,
    )
    assert copy.pins(dean) == {"The Quad": (10_000, 0)}
    assert SECRET in copy.pins(dean, peek="on")
    assert all(each in copy.get(dean).text for each in ("Pat points", "Take off the TV"))
