"""The Dean turns Discord on, hears of a delay, and a player asks to be mentioned."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.harness import accessibility
from tests.support.stand_ins.discord import ADDRESS, running_discord


@pytest.fixture
def discord(server):
    with running_discord() as running:
        server.call("support.stand_ins.discord.use_stand_in", running.api)
        yield running
        server.call("support.stand_ins.discord.use_stand_in", "")


def turn_on(dean):
    dean.tap("More")
    dean.tap("Discord", "#tray")
    dean.field("The webhook’s address").fill(ADDRESS)
    dean.tap("Turn it on")
    dean.sees("A webhook is set")


def test_the_dean_turns_it_on_and_sees_a_delay_come_and_go(table, discord):
    dean = table.seat("dean")
    turn_on(dean)
    dean.double_tap(dean.control("Send a test"))
    dean.sees("The test arrived")
    dean.tap("Recaps", "#tray")
    expect(dean.control("Recaps", "#tray")).to_have_attribute("aria-pressed", "false")
    dean.tap("Replace or remove", "#tray", "summary")
    accessibility.check(dean, "#tray")
    dean.close_tray()

    answers, tools = threading.Event(), dean.at(".tools").bounding_box()
    discord.next_answers += [(429, {"retry_after": 0.01}, {}), answers.wait]
    table.margot.roll("Rhetoric", 5, 3)
    dean.sees("Check Discord")
    assert dean.at(".tools").bounding_box() == tools
    dean.tap("Check Discord")
    dean.sees("Discord is limiting")
    answers.set()
    dean.sees("A webhook is set")
    expect(dean.at("#discord-problem")).to_have_count(0)
    assert [each.partition(" (")[0] for each in discord.said[1:]] == ["Margot tests Rhetoric"]


def test_a_player_asks_to_be_mentioned(table, discord):
    margot = table.margot
    margot.tap("More")
    margot.tap("Notifications")
    margot.tap("Be mentioned on Discord")
    margot.sees("This table has no Discord channel")
    turn_on(table.dean)
    margot.field("Your Discord user ID").fill("pat")
    margot.tap("Mention me")
    margot.sees("It is not your username")
    accessibility.check(margot, "#tray")
    margot.field("Your Discord user ID").fill("3" * 18)
    margot.tap("Mention me")
    margot.sees("The channel will mention user 333")
    margot.tap("Stop mentioning me")
    expect(margot.control("Mention me", exact=True)).to_be_visible()
