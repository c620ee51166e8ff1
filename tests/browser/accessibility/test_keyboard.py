"""Play by Tab, Enter, Space and Escape alone, and where the focus goes."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.fight_steps import foe_attacks
from tests.browser.harness.person import LAPTOP, PHONE

MAX_TABS = 250
# WCAG 2.4.7 and 2.4.11. Past the last control, the focus is with the browser.
UNSEEN = """() => {
    const focused = document.activeElement;
    const drawn = focused.closest(".chip, .dragging") ?? focused;
    if (focused === document.body) return "";
    if (getComputedStyle(drawn).outlineStyle === "none" && !focused.matches("input, textarea"))
        return `No ring on ${focused.outerHTML}`;
    const { outlineColor, outlineOffset, outlineStyle } = getComputedStyle(drawn);
    const groundOf = (each) => getComputedStyle(each).backgroundColor;
    const isLight = (colour) => colour.match(/\\d+/g)[1] > 127;
    let under = parseFloat(outlineOffset) < 0 ? drawn : drawn.parentElement;
    while (!groundOf(under).startsWith("rgb(")) under = under.parentElement;
    if (outlineStyle !== "none" && isLight(outlineColor) === isLight(groundOf(under)))
        return `A ring like its ground on ${focused.outerHTML}`;
    const seen = [...drawn.getClientRects()].some(({ left, right, top, bottom }) =>
        [top + 4, (top + bottom) / 2, bottom - 4].some((y) =>
            drawn.contains(document.elementFromPoint((left + right) / 2, y))));
    return seen ? "" : `Out of sight: ${focused.outerHTML}`;
}"""


def step(person, key="Tab"):
    person.page.keyboard.press(key)
    assert person.page.evaluate(UNSEEN) == ""


def press(person, name, within="body", role="button", key="Enter"):
    """Tab to a control by the shorter way, seeing every stop, and press it."""
    person.server.wait_until_idle()
    control = person.control(name, within, role)
    expect(control).to_be_visible()
    for _ in range(MAX_TABS):
        where = control.evaluate("it => document.activeElement.compareDocumentPosition(it)")
        if not where:
            return person.page.keyboard.press(key)
        step(person, "Tab" if where & 4 else "Shift+Tab")
    raise AssertionError(f"Tab never reaches {name}")


def has_the_focus(person, part):
    person.is_idle()
    expect(person.at(f":is({part}):focus-within").first).to_be_visible()


@pytest.mark.parametrize("size", [PHONE, LAPTOP, (720, 450)])
def test_a_whole_turn(table, server, size):
    server.call("add_foe", table.keys["uid"], "Ink Hound")
    dean, margot = table.dean, table.seat("player", size)
    card = "#spotlight" if size == LAPTOP else "#tray"
    skill = "Roll Rhetoric" if size == LAPTOP else "Rhetoric"

    press(margot, skill, ".desk")
    has_the_focus(margot, "#tray")
    press(margot, "Old Money", "#tray", "checkbox", "Space")
    expect(margot.at("#tray .pool")).to_contain_text("Old Money")
    expect(margot.control("Old Money", "#tray", "checkbox")).to_be_focused()
    server.call("load_dice", 7, 2)
    press(margot, "Roll", "#tray .go")
    press(margot, "Momentum", f"{card} .effects", key="Space")
    expect(margot.control("Momentum", card)).to_have_attribute("aria-pressed", "true")
    expect(margot.control("Momentum", card)).to_be_focused()
    margot.close_tray()
    if card == "#tray":
        expect(margot.control(skill, ".desk")).to_be_focused()

    press(margot, "End turn")
    dean.sees("Now: Ink Hound", "#turns")
    has_the_focus(margot, "#turns")

    foe_attacks(dean, "Ink Hound", "Margot", 7)
    server.call("load_dice", 9)
    press(margot, "Defend for 1 Rest", "#spotlight" if size == LAPTOP else "#waiting")
    dean.sees("Holds", "#log")
    margot.close_tray()
    has_the_focus(margot, "#spotlight" if size == LAPTOP else "#waiting")

    press(margot, "Attack", ".desk")
    server.call("load_dice", 7)
    press(margot, "Roll", "#tray .go")
    margot.sees("Ink Hound marks Stress", card)
    assert margot.taps == 0


def test_a_salt_roll_with_real_dice(voyage):
    maren = voyage.seat("player")
    press(maren, "Skip to the dice", role="link")
    step(maren)
    expect(maren.control("Prepared", role="checkbox")).to_be_focused()
    press(maren, "Own dice", role="checkbox", key="Space")
    press(maren, "Roll BLOOD")
    press(maren, "5", ".keypad")
    maren.sees("Maren rolls BLOOD", "#spotlight")
    maren.close_tray()
    has_the_focus(maren, "main")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_tray_never_hides_the_focus(table, size):
    dean = table.seat("dean", size)
    press(dean, "Pass time")
    has_the_focus(dean, "#tray")
    for _ in range(12):
        step(dean)
        has_the_focus(dean, "#tray")
    dean.close_tray()
    press(dean, "Add a Foe")
    expect(dean.field("The Foe’s name")).to_be_visible()


def test_the_pause_holds_the_focus_and_gives_it_back(table):
    dean = table.dean
    dean.field("A post").fill("The door")
    table.margot.tap("X-card")
    has_the_focus(dean, ".pause")
    step(dean)
    dean.page.keyboard.press("Enter")
    expect(dean.field("A post")).to_be_focused()
    dean.page.keyboard.type(" creaks")
    expect(dean.field("A post")).to_have_value("The door creaks")
