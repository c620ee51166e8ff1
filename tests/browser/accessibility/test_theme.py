"""The light theme: following the system, and the switch."""

import pytest
from playwright.sync_api import expect

from rules.terms import INK, TERMS
from tests.browser.harness.person import PHONE

TOOLBAR = """[...document.querySelectorAll("meta[name=theme-color]")]
    .find((each) => matchMedia(each.media || "all").matches).content"""


def is_drawn_on(person, colour):
    """The page's ground, and the browser's toolbars with it."""
    ground = "rgb({}, {}, {})".format(*bytes.fromhex(colour[1:]))
    expect(person.at("body")).to_have_css("background-color", ground)
    assert person.page.evaluate(TOOLBAR) == colour


def test_the_front_page_follows_the_system_until_the_switch_is_used(visitor):
    guest = visitor(color_scheme="light").open("/")
    is_drawn_on(guest, INK.light_theme_color)
    guest.tap("Dark", role="radio")
    is_drawn_on(guest, INK.theme_color)
    is_drawn_on(guest.open("/sign-in/"), INK.theme_color)
    guest.open("/").tap("System", role="radio")
    is_drawn_on(guest, INK.light_theme_color)
    is_drawn_on(guest.open("/sign-in/"), INK.light_theme_color)


@pytest.mark.parametrize(("setting", "game"), [("table", "ink"), ("voyage", "salt")])
def test_the_switch_under_more_applies_at_once_but_not_to_the_tv(request, setting, game):
    table, terms = request.getfixturevalue(setting), TERMS[game]
    player = table.seat("player", PHONE)
    is_drawn_on(player, terms.theme_color)
    player.tap("More", ".tabs")
    player.tap("Light", "#tray", "radio")
    is_drawn_on(player, terms.light_theme_color)
    player.page.reload()
    is_drawn_on(player, terms.light_theme_color)
    expect(player.control("Light", "#tray", "radio")).to_be_checked()
    is_drawn_on(player.open(table.keys["tv"]), terms.theme_color)


def test_text_on_a_fill_keeps_its_colour_and_text_off_one_does_not(table):
    """axe cannot judge text over a picture, or text that is nearly its ground's colour."""
    player = table.margot
    player.page.emulate_media(color_scheme="light")
    is_drawn_on(player, INK.light_theme_color)
    text = player.page.evaluate("getComputedStyle(document.body).color")
    expect(player.at(".rolls > .attack")).to_have_css("color", text)
    expect(player.at(".scene-title h2")).to_have_css("color", "rgb(241, 231, 209)")
    player.tap("X-card")
    player.sees("The scene is paused")
    expect(player.open("/").at(".paused b")).to_have_css("color", "rgb(241, 231, 209)")
    player.page.emulate_media(color_scheme="dark")
