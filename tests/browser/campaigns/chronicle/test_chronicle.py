"""The campaign between evenings, by tapping."""

import re

from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP
from tests.support.cast import picture

# Saves wait until they are released, and pages opened for reading are counted.
HOLD_SAVES = """() => {
    const send = fetch;
    const held = new Promise((resolve) => (window.release = resolve));
    window.opened = 0;
    window.fetch = async (address, options) => {
        if (address.endsWith("/write/")) await held;
        else if (address.includes("/pages/") && !address.includes("edit")) opened++;
        return send(address, options);
    };
}"""


def saved(field):
    expect(field.locator("..")).to_have_attribute("data-local-state", "Saved")


def test_the_dean_jots_seals_reveals_and_shows_a_person(table):
    dean, margot, tv = table.dean, table.margot, table.tv
    dean.page.keyboard.press("/")
    dean.page.keyboard.type("The Proctor")
    dean.tap("Person", "#found", exact=True)
    dean.field("Its words").fill("Keeper of the *keys*")
    saved(dean.field("Its words"))
    dean.field("A picture").set_input_files(
        {"name": "proctor.jpg", "mimeType": "image/jpeg", "buffer": picture().read()}
    )
    expect(dean.at("#leaf .picture")).to_be_visible()
    dean.tap("Add under seal")
    dean.field("The sealed half").fill("He did it")
    saved(dean.field("The sealed half"))
    dean.close_tray()
    dean.tap("Reveal…")
    dean.tap("To everyone")

    margot.tap("Read it", "#waiting")
    margot.sees("Keeper of the keys", "#leaf")
    expect(margot.at("#waiting .question")).to_have_count(0)
    dean.tap("Show on the TV", "#leaf")
    tv.sees("Keeper of the keys")
    assert not any("He did it" in person.page.content() for person in (dean, margot, tv))

    margot.field("Find or jot").fill("Suspects")
    margot.tap("Private note", "#found")
    margot.field("Its words").fill("Ask [[the proctor]]")
    margot.tap("Done")
    margot.tap("the proctor", "#leaf")
    margot.sees("Linked from", "#leaf")
    dean.tap("Write", "#leaf")
    dean.field("Its name").fill("Dr Hale")
    dean.tap("Rename")
    margot.sees("Dr Hale", "#leaf-title")
    margot.tap("Suspects", "#leaf")
    margot.sees("Ask Dr Hale", "#leaf")


def test_a_session_ends_in_a_recap_and_the_next_opens_on_it(table):
    dean, margot, tv = table.dean, table.margot, table.tv
    margot.tap("Chronicle", ".tabs")
    margot.field("A boundary").fill("Spiders")
    margot.tap("Never in the game")
    margot.sees("Spiders", "#boundaries")
    dean.tap("Start session 1")
    margot.tap("Play", ".tabs")
    margot.roll("Rhetoric", 6, 2)
    margot.tap("Keep", "#tray")
    dean.sees("Kept", "#spotlight")
    margot.close_tray()

    dean.tap("End session 1")
    dean.tap("1 XP", "#tray")
    dean.sees("Margot tests Rhetoric: 8, Success", "#leaf .words")
    dean.tap("Write", "#leaf")
    dean.field("Its words").fill("Margot talked them in.")
    saved(dean.field("Its words"))
    dean.tap("Start session 2")
    dean.sees("Margot talked them in.", "#tray")
    tv.sees("Margot talked them in.")
    margot.tap("Read it", "#waiting")
    margot.tap("The log of this session")
    margot.field("Kind").select_option("Tests")
    expect(margot.at("#leaf .entry")).to_have_count(1)


def test_words_typed_offline_or_signed_out_are_kept_and_sent(table):
    margot = table.margot
    margot.tap("Chronicle", ".tabs")
    margot.field("Find or jot").fill("The lodge")
    margot.tap("Place", "#found", exact=True)
    words = margot.field("Its words")
    expect(words).to_be_visible()
    margot.context.set_offline(True)
    words.fill("Cold")
    margot.sees("Not sent yet")
    margot.context.set_offline(False)
    saved(words)
    # A page that was still reconnecting would find its Seat gone, and empty itself.
    margot.is_live()

    cookies = margot.context.cookies()
    margot.context.clear_cookies(name="bloodink_session")
    words.fill("Cold, and locked")
    expect(words.locator("..")).to_have_attribute("data-local-state", "Not saved")
    margot.context.add_cookies(cookies)
    margot.open(table.home).is_live()
    dean = table.dean
    dean.page.keyboard.press("/")
    dean.page.keyboard.type("lodge")
    dean.tap("The lodge", "#found")
    dean.sees("Cold, and locked", "#leaf")


def test_keys_typed_after_a_jot_or_a_long_thought_are_words_and_not_shortcuts(table):
    dean = table.browser_of("dean", LAPTOP)
    dean.page.clock.install()
    dean.open(table.home).is_live().page.keyboard.press("/")
    dean.page.keyboard.type("The traitor")
    dean.tap("Note", "#found", exact=True)
    words = dean.field("Its words")
    expect(words).to_be_focused()
    dean.page.keyboard.type("Brother Lark.")
    saved(words)
    dean.page.clock.fast_forward(60_000)
    expect(dean.at("#leaf .writing")).to_have_css("opacity", "0")
    dean.page.keyboard.type(" Next,")
    expect(dean.at("#leaf .writing")).to_have_css("opacity", "0")
    dean.at("#leaf .leaf").click()
    dean.page.keyboard.type(" rats")
    expect(dean.at("#leaf .writing")).to_have_css("opacity", "1")
    expect(words).to_have_value("Brother Lark. Next, rats")
    dean.tap("Add under seal")
    expect(dean.field("The sealed half")).to_be_focused()


def test_done_waits_for_the_words_and_keeps_a_typed_name(table):
    margot = table.margot
    margot.tap("Chronicle", ".tabs")
    margot.field("Find or jot").fill("The lodge")
    margot.tap("Place", "#found", exact=True)
    margot.field("Its name").fill("The gate")
    margot.field("Its words").click()
    margot.sees("The gate", "#leaf-title")
    margot.is_idle()
    margot.page.evaluate(HOLD_SAVES)
    margot.field("Its words").fill("Cold")
    margot.tap("Done")
    assert margot.page.evaluate("opened") == 0
    margot.release_requests()
    margot.sees("Cold", "#leaf .words")


def test_the_tv_shrinks_a_long_page_and_then_turns_it(table):
    dean, tv = table.dean, table.tv
    tv.page.clock.install()
    tv.page.reload()
    dean.tap("Chronicle")
    dean.tap("Open its page")
    dean.field("Its words").fill("\n\n".join(f"Line {number}." for number in range(150)))
    dean.tap("Done")
    dean.tap("Show on the TV")
    tv.sees("Line 0.")
    expect(tv.at("#show")).to_have_attribute("style", re.compile(r"--fit: 0\.[67]"))
    tv.page.clock.run_for(20_000)
    expect(tv.page.get_by_text("Line 0.")).not_to_be_in_viewport()
