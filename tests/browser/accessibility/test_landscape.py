"""A phone on its side."""

import pytest
from playwright.sync_api import expect

# With and without the browser's own bars.
LANDSCAPES = [(844, 390), (667, 331), (780, 280)]
# With the keyboard up, and zoomed in.
CRAMPED = [(844, 200), (568, 320)]
NOTCH = 47


def resize(person, size):
    person.page.set_viewport_size({"width": size[0], "height": size[1]})


@pytest.mark.parametrize("game", ["table", "voyage"])
@pytest.mark.parametrize("who", ["dean", "player"])
def test_the_box_for_a_post_is_in_sight_however_long_the_story(request, game, who):
    table = request.getfixturevalue(game)
    table.server.call("chatter", table.keys["uid"], 30)
    person = table.seat(who, LANDSCAPES[0])
    person.tap("Story", ".tabs")
    for size in LANDSCAPES:
        resize(person, size)
        for part in ("#remark", ".tabs", ".bar"):
            expect(person.at(part)).to_be_in_viewport(ratio=1)
    for size in CRAMPED:
        resize(person, size)
        # The whole page scrolls here, so the box must be no more than a screen below the filters.
        box, filters = (person.at(part).bounding_box() for part in ("#remark", ".story-filters"))
        assert box["y"] - (filters["y"] + filters["height"]) < size[1]
        person.at("#remark").scroll_into_view_if_needed()
        expect(person.at("#remark")).to_be_in_viewport(ratio=1)
        expect(person.at(".log-column .scroll")).to_be_in_viewport()


def test_the_odds_and_the_roll_button_are_in_sight_beside_the_chips(table):
    margot = table.seat("player", LANDSCAPES[0])
    margot.tap("Rhetoric", ".rolls")
    for size in LANDSCAPES:
        resize(margot, size)
        for part in (".odds", ".go .primary", "#claim-skill"):
            expect(margot.at(f"#tray {part}")).to_be_in_viewport(ratio=1)


def test_no_control_lies_under_the_notch(table):
    margot = table.seat("player", LANDSCAPES[0])
    insets = {"insets": {"left": NOTCH, "right": NOTCH}}
    margot.context.new_cdp_session(margot.page).send("Emulation.setSafeAreaInsetsOverride", insets)
    margot.tap("Rhetoric", ".rolls")
    for part in (".tabs", ".bar", "#tray .tray"):
        box = margot.at(part).bounding_box()
        assert NOTCH <= box["x"] < box["x"] + box["width"] <= LANDSCAPES[0][0] - NOTCH
