"""Single keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP

# Notes each control that is pressed, so that a key which does nothing can be told at once.
WATCH = """() => {
    window.pressed = [];
    addEventListener("click", ({ target }) => pressed.push(target.dataset.key), true);
}"""
SHARED = {
    "s": ("#tray", "Secret"),
    "d": ("#tray", "Free dice"),
    "n": ("#tray", "scene"),
    "g": ("#tray", "People here"),
    "l": ("#tray", "A new clock"),
    "v": ("#tray", "Improvise"),
    "w": ("#tray", "Whisper"),
    "m": ("#tray", "You sit here as"),
}
OWN = {
    "table": {
        "a": ("#tray", "Ask for a test"),
        "p": ("#tray", "time"),
        "f": ("#tray", "Foe"),
        "2": ("#tray header", "Corvin"),
        "i": ("#inquiries", "Open an inquiry"),
    },
    "voyage": {
        "a": ("#tray", "Ask for a roll"),
        "k": ("#tray", "cost"),
        "2": ("#tray header", "Joss"),
    },
}


def pressed_by(person, *keys):
    person.page.evaluate(WATCH)
    for key in keys:
        person.page.keyboard.press(key)
    return person.page.evaluate("pressed")


@pytest.mark.parametrize("game", OWN)
def test_each_key_is_listed_and_does_what_it_says(request, game):
    dean = request.getfixturevalue(game).dean
    keyboard = dean.page.keyboard
    keys = SHARED | OWN[game] | {"c": ("#chronicle", "Find or jot"), "t": ("#party", "")}
    keyboard.press("?")
    dean.tap("Keyboard shortcuts")
    expect(dean.at("#shortcuts")).to_be_visible()
    listed = dean.at("#shortcuts kbd").all_text_contents()
    assert set(listed) == {*"".join(keys).upper().replace("2", ""), *"?/RX", "1–9"}
    keyboard.press("Escape")
    dean.close_tray()
    for key, (where, words) in keys.items():
        keyboard.press(key)
        dean.sees(words, where)
        dean.close_tray()
    keyboard.press("r")
    keyboard.type("a sand dune?")
    expect(dean.field("A post")).to_have_value("a sand dune?")
    keyboard.press("Tab")
    keyboard.press("/")
    expect(dean.field("Find or jot")).to_be_focused()


def test_a_fights_keys(table):
    table.server.call("add_foe", table.keys["uid"], "Ink Hound")
    dean, margot = table.dean, table.margot
    margot.roll("Rhetoric", 5, 2)
    margot.close_tray()
    margot.tap("End turn")
    dean.sees("Now: Ink Hound", "#turns")
    dean.page.keyboard.press("e")
    dean.sees("Now: Corvin", "#turns")
    dean.page.keyboard.press("u")
    dean.sees("Margot tests Rhetoric", "#history")
    assert pressed_by(dean, "a", "1", "e", "x") == ["x"]
    dean.sees("The scene is paused")


def test_no_key_acts_with_a_modifier_or_once_they_are_turned_off(table):
    dean = table.dean
    assert pressed_by(dean, "Control+a", "Alt+a", "Meta+a", "Shift+A") == []
    dean.tap("Words and rules")
    dean.tap("Keyboard shortcuts")
    expect(dean.at("#shortcuts")).to_be_visible()
    assert pressed_by(dean, "a") == []
    dean.tap("Use these keys", role="checkbox")
    dean.page.reload()
    assert pressed_by(dean.is_live(), "a", "?") == []
    dean.tap("Words and rules")
    dean.tap("Keyboard shortcuts")
    dean.tap("Use these keys", role="checkbox")
    dean.tap("Close", "#shortcuts")
    expect(dean.control("Keyboard shortcuts")).to_be_focused()
    dean.close_tray()
    dean.page.keyboard.press("a")
    dean.sees("Ask for a test", "#tray")


def test_a_player_has_the_keys_of_their_own_page(table):
    margot = table.seat("player", LAPTOP)
    assert pressed_by(margot, "a", "s", "n", "1") == []
    margot.page.keyboard.press("/")
    expect(margot.field("Find or jot")).to_be_focused()
