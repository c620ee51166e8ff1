"""The X-card on pages that are not live."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP

PAUSED = "The scene is paused"


@pytest.mark.parametrize("path", ["content/", "print/rules/", "keeping/", "/account/", "/"])
def test_z8_a_dean_on_any_page_sees_the_pause_and_lifts_it(table, path):
    dean = table.browser_of("dean", LAPTOP)
    dean.open(path if path.startswith("/") else table.home + path)
    table.margot.tap("X-card")
    dean.sees(PAUSED)
    dean.tap("Lift the pause")
    expect(table.margot.at(".pause")).to_have_count(0)
    expect(dean.at("#pause-banner")).to_be_hidden()


def test_z8_a_player_raises_it_from_a_plain_page_once_the_network_is_back(voyage):
    player = voyage.browser_of("player").open(f"{voyage.home}print/rules/")
    player.context.set_offline(True)
    player.tap("X-card")
    player.sees("not sent yet")
    player.context.set_offline(False)
    player.sees("The GM lifts it")
    voyage.dean.sees(PAUSED)
    expect(player.at("[data-lifts]")).to_have_count(0)
    player.page.emulate_media(media="print")
    expect(player.at("#pause-banner")).to_be_hidden()


def test_a_pause_hides_the_live_page_and_closes_its_dialog(table):
    table.dean.tap("Words and rules")
    table.dean.tap("Keyboard shortcuts")
    expect(table.dean.at("#shortcuts")).to_be_visible()
    table.margot.tap("X-card")
    table.dean.sees(PAUSED)
    for part in ("#shortcuts", "#party", "#log"):
        expect(table.dean.at(part)).to_be_hidden()
    table.dean.tap("Lift the pause")
    expect(table.margot.at(".pause")).to_have_count(0)


def test_a_pause_costs_nothing_that_was_typed(table):
    dean = table.browser_of("dean").open("/account/")
    dean.field("Username").fill("dee")
    table.margot.tap("X-card")
    dean.sees(PAUSED)
    expect(dean.field("Username")).to_have_value("dee")
    expect(dean.field("Username")).to_be_focused()


def test_the_button_and_the_banner_fit_the_narrowest_phone(table):
    dean = table.browser_of("dean", (320, 640))
    for path in ("content/?section=foes", "content/", "print/rules/", "keeping/"):
        dean.open(table.home + path).control("X-card").dblclick(delay=150)
        dean.sees(PAUSED)
        assert dean.page.evaluate("document.documentElement.scrollWidth") == 320, path
        dean.tap("Lift the pause")
        expect(dean.at("#pause-banner")).to_be_hidden()
