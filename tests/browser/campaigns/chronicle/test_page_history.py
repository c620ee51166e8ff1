"""Bringing things back from a page's history, and erasing it, by tapping."""

from playwright.sync_api import expect

from tests.browser.campaigns.chronicle.test_chronicle import saved
from tests.support.cast import picture


def test_a_picture_is_brought_back_and_a_secret_is_erased(table):
    dean, margot = table.dean, table.margot
    margot.tap("Chronicle", ".tabs")
    margot.field("Find or jot").fill("The Chaplain")
    margot.tap("Person", "#found", exact=True)
    margot.field("Its words").fill("Tall")
    saved(margot.field("Its words"))
    margot.field("A picture").set_input_files(
        {"name": "chaplain.jpg", "mimeType": "image/jpeg", "buffer": picture().read()}
    )
    margot.tap("Take the picture down")
    expect(margot.at("#leaf .picture")).to_have_count(0)
    margot.tap("Earlier versions")
    margot.tap("Put it back on the page")
    expect(margot.at("#leaf .picture")).to_be_visible()

    dean.page.keyboard.press("/")
    dean.page.keyboard.type("The Chaplain")
    dean.tap("Person", "#found", exact=True)
    dean.sees("The table has its own page of this name", "#leaf")
    dean.field("Find or jot").fill("Tall")
    dean.tap("The Chaplain", "#found")
    dean.tap("Write", "#leaf")
    for words in ("Tall. He drowned the Provost, and hid the keys in the font.", "Tall"):
        dean.field("Its words").fill(words)
        expect(margot.field("Its words")).to_have_value(words)
    margot.tap("Take the picture down")
    margot.tap("Earlier versions")
    margot.sees("He drowned the Provost", "#tray")

    dean.tap("Earlier versions")
    dean.tap("Erase the history", "#tray", "summary")
    dean.tap("Erase it all for good")
    for person in (dean, margot):
        person.sees("There are no earlier versions", "#tray")
    dean.close_tray()
    dean.tap("Delete", "#leaf", exact=True)
    dean.tap("Deleted")
    dean.tap("Erase", "#leaf .deleted", "summary")
    dean.tap("Erase for good")
    dean.sees("Nothing has been deleted", "#leaf")
