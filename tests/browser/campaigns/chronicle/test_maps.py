"""A map at full screen, in a Dean's, a player's and the TV's browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.accessibility import check
from tests.browser.harness.person import PHONE

LOADED = "[data-local-picture=loaded]"


@pytest.fixture
def town(table):
    page = table.server.call("browser.setups.maps.town", table.keys["uid"])

    def open_map(person):
        person.page.evaluate(f"location.hash = 'chronicle/{page}'")
        person.tap("The picture of Vellumgate", "#leaf")
        expect(person.at(LOADED)).to_be_visible()
        return person

    return open_map


def box(person, selector="#map-picture"):
    return person.at(selector).bounding_box()


def spot(person, x, y):
    """The place on the screen of a spot, given as fractions of the picture."""
    picture = box(person)
    return picture["x"] + picture["width"] * x, picture["y"] + picture["height"] * y


def pin(person, title):
    return person.at(".map-pin").filter(has_text=title)


def test_mouse_and_keys_pan_and_zoom_and_pins_keep_their_size(table, town):
    dean = town(table.dean)
    mouse, keys = dean.page.mouse, dean.page.keyboard
    whole, size = box(dean), pin(dean, "The Quad").bounding_box()["width"]
    assert box(dean, ".map")["width"] == dean.page.viewport_size["width"]
    check(dean, "#tray")

    under = spot(dean, 0.7, 0.3)
    mouse.dblclick(*under)
    assert box(dean)["width"] == pytest.approx(whole["width"] * 2.5, abs=1)
    assert spot(dean, 0.7, 0.3) == pytest.approx(under, abs=3)
    assert pin(dean, "The Quad").bounding_box()["width"] == size
    keys.press("0")
    assert box(dean) == whole

    # A drag that starts on a pin does not open its place.
    pin(dean, "The Quad").hover()
    mouse.down()
    mouse.move(900, 500, steps=4)
    mouse.up()
    dragged = box(dean)["x"]
    assert dragged > whole["x"] + 100
    keys.press("ArrowRight")
    assert box(dean)["x"] == pytest.approx(dragged - 48, abs=1)
    keys.press("+")
    dean.tap("Zoom out")
    assert box(dean)["width"] == pytest.approx(whole["width"], abs=1)
    mouse.move(700, 400)
    mouse.wheel(0, -300)
    dean.page.wait_for_function(
        "w => document.getElementById('map-picture').width > w", arg=whole["width"] * 1.9
    )

    keys.press("Escape")
    expect(dean.at(".map")).to_have_count(0)
    expect(dean.control("The picture of Vellumgate", "#leaf")).to_be_focused()


def test_a_pinch_zooms_and_back_from_a_place_finds_the_same_view(table, town, visitor):
    margot = visitor(PHONE, table.keys["sessions"]["player"], has_touch=True)
    town(margot.open(table.home).is_live())
    whole, (x, y) = box(margot), spot(margot, 0.4, 0.5)
    touch = margot.context.new_cdp_session(margot.page)
    for kind, gap in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        points = [{"x": x + side * gap, "y": y, "id": side + 1} for side in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(margot.at("#map-picture")).to_have_js_property("width", round(whole["width"] * 2))
    zoomed = box(margot)

    # Chromium drops a touch that comes while the pinch's fling is still running.
    pin(margot, "The Quad").click()
    expect(margot.at("#leaf-title")).to_have_text("The Quad")
    margot.page.go_back()
    expect(margot.at(LOADED)).to_be_visible()
    assert box(margot) == zoomed
    margot.tap("X-card", ".bar")
    expect(table.dean.at(".pause")).to_be_visible()


def test_pins_by_keyboard_reach_an_open_map_without_moving_its_view(table, town):
    dean, margot = town(table.dean), town(table.margot)
    margot.tap("Zoom in")
    view, keys = box(margot), dean.page.keyboard
    dean.tap("Pins", "#tray")
    keys.press("Enter")
    keys.press("Enter")
    dean.sees("Type something here first.")
    keys.type("Gate 0-1")
    keys.press("Enter")
    expect(pin(margot, "Gate 0-1")).to_have_attribute("data-x", "5000")

    expect(dean.at("#map-step-pins")).to_be_visible()
    pin(dean, "Gate 0-1").press("Enter")
    keys.press("ArrowRight")
    keys.press("Enter")
    expect(pin(margot, "Gate 0-1")).not_to_have_attribute("data-x", "5000")
    dean.is_idle()
    pin(dean, "Gate 0-1").press("Enter")
    dean.tap("Remove", "#tray")
    expect(pin(margot, "Gate 0-1")).to_have_count(0)

    expect(pin(margot, "The Crypt")).to_have_count(0)
    dean.tap("Peek", "#tray")
    pin(dean, "The Crypt").click()
    dean.tap("Reveal…", "#leaf")
    dean.at("#tray .primary").first.click()
    expect(pin(margot, "The Crypt")).to_be_visible()
    assert box(margot) == view


def test_a_point_rings_open_maps_and_the_tv_and_its_row_opens_the_spot(table, town):
    tv, dean, margot = table.tv, town(table.dean), town(table.margot)
    dean.tap("Leave on the TV")
    expect(pin(tv, "The Quad")).to_be_visible()
    margot.tap("Point", "#tray", exact=True)
    margot.page.mouse.dblclick(*spot(margot, 0.25, 0.75))
    for person, picture in ((dean, "#map-picture"), (tv, "#tv-map-picture")):
        person.sees("Pat", ".map-ring")
        ring, shown = box(person, ".map-ring"), box(person, picture)
        across = (ring["x"] + ring["width"] / 2 - shown["x"]) / shown["width"]
        assert across == pytest.approx(0.25, abs=0.01)
    dean.tap("Take off the TV", "#tray")
    expect(tv.at("#tv-map")).to_have_count(0)

    margot.tap("Close", "#tray")
    margot.tap("Story", "#tabs")
    expect(margot.at("#log > li").filter(has_text="Pat points")).to_have_count(1)
    margot.tap("Pat points at the map", "#log")
    expect(margot.at(LOADED)).to_be_visible()
    assert spot(margot, 0.25, 0.75)[0] == pytest.approx(PHONE[0] / 2, abs=3)


def test_a_picture_opened_from_a_tray_returns_to_that_tray(table):
    margot = table.margot
    margot.tap("About this scene")
    ways_out = (lambda: margot.tap("Close", "#tray"), margot.close_tray, margot.page.go_back)
    for leave in ways_out:
        margot.tap("Open the scene’s picture")
        expect(margot.at(LOADED)).to_be_visible()
        leave()
        expect(margot.at("#tray-this-scene")).to_be_visible()
