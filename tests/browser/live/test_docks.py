"""What comes unasked, an offer or a notice, neither moves nor covers a control."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.fight_steps import foe_attacks


@pytest.mark.parametrize("size", [(390, 720), (390, 844), (360, 640), (844, 390)])
def test_a_new_offer_takes_no_room_from_the_play_tab(table, size):
    table.server.call("add_foe", table.keys["uid"], "Ink Hound")
    margot = table.seat("player", size)
    foe_attacks(table.dean, "Ink Hound", "Corvin", 8)
    margot.sees("Ink Hound", "#newest")
    before = margot.at(".desk").bounding_box()

    foe_attacks(table.dean, "Ink Hound", "Margot", 8)
    for answer in ("Take the hit", "Defend for 1 Rest"):
        expect(margot.control(answer, "#waiting")).to_be_in_viewport(ratio=1)
    assert margot.at(".desk").bounding_box() == before

    margot.tap("Take the hit", "#waiting")
    expect(margot.at("#tray .card")).to_be_visible()
    margot.close_tray()
    margot.roll("Rhetoric", 9, 3)
    margot.sees("Triumph", "#tray")
    margot.close_tray()
    expect(margot.control("Choose", "#waiting")).to_be_in_viewport(ratio=1)
    assert margot.at(".desk").bounding_box() == before
    margot.tap("Margot tests Rhetoric", "#newest")
    margot.sees("Triumph", "#tray")


def test_notices_show_one_at_a_time_within_the_bar(table):
    margot = table.margot
    margot.context.set_offline(True)
    margot.sees("No connection", "#notices")
    margot.tap("Spend 1 Rest")
    margot.sees("Give up", "#notices")
    expect(margot.at("#notices .notice:visible")).to_have_count(1)
    notice, bar = margot.at("#unsent").bounding_box(), margot.at(".bar").bounding_box()
    assert notice["y"] + notice["height"] <= bar["height"]
