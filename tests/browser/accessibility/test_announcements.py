"""What a screen reader is told: one polite message for each new roll."""

from playwright.sync_api import expect

from tests.browser.harness.fight_steps import foe_attacks
from tests.browser.harness.person import summary_of


def were_told(people, *messages):
    for person in people:
        expect(person.at("[aria-live=polite] > *")).to_have_text(list(messages))


def test_each_roll_is_one_message_on_every_screen_and_a_redraw_is_none(table):
    everyone = margot, corvin, dean, _ = table.margot, table.corvin, table.dean, table.tv
    margot.roll("Rhetoric", 9, 2)
    first = "Margot tests Rhetoric: 11, Triumph"
    were_told(everyone, first)

    margot.tap("Momentum", "#tray")
    margot.field("The story").fill("We rehearsed.")
    dean.sees("We rehearsed.", "#spotlight")
    corvin.tap("Scholar", ".tabs")
    corvin.tap("Stress 2")
    dean.sees("Stress 0 → 2", "#log")
    margot.close_tray()
    margot.lose_next_reply()
    margot.roll("Rhetoric", 8, 2)
    were_told(everyone, first, first)

    dean.page.reload()
    were_told([dean.is_live()])


def test_a_changed_verdict_is_told_and_help_and_a_defense_are_one_message_each(table, server):
    server.call("add_foe", table.keys["uid"], "Ink Hound")
    everyone = margot, corvin, dean = table.margot, table.corvin, table.dean
    margot.roll("Rhetoric", 4, 2)
    corvin.sees("Margot tests Rhetoric", "#newest")
    corvin.tap("Help", ".desk")
    corvin.press_roll(8)
    margot.tap("for 1 Serendipity", "#tray")
    margot.tap("Spend it")
    margot.sees("Triumph", "#tray .verdict")
    margot.tap("Story-Tell", "#tray")
    corvin.close_tray()
    foe_attacks(dean, "Ink Hound", "Corvin", 7)
    server.call("load_dice", 9)
    corvin.tap("Defend for 1 Rest", "#waiting")
    were_told(
        everyone,
        "Margot tests Rhetoric: 6, Failure",
        "Corvin helps Margot: 8, Success. Now Margot tests Rhetoric: 7, Success",
        "Now Margot tests Rhetoric: 10, Triumph",
        "Ink Hound attacks Corvin: 7, Hit. Corvin may Defend",
        "Corvin Defends against 7: 9, Holds",
    )


def test_a_revel_and_free_dice_are_one_message_each(table, server):
    everyone = margot, _ = table.margot, table.dean
    margot.tap("Rhetoric", ".desk")
    margot.tick("Old Money")
    margot.press_roll(5, 2)
    server.call("load_dice", 3)
    margot.tap("Revel in your blood", "#tray")
    margot.sees("Blood History", "#tray")
    margot.close_tray()
    server.call("load_dice", 4)
    margot.tap("Free dice", ".desk")
    margot.tap("d6", "#tray")
    were_told(
        everyone,
        "Margot tests Rhetoric: 8, Success",
        "Margot tests Blood History: 3, Failure",
        "Pat rolls d6: 4",
    )


def test_neither_a_backlog_nor_a_secret_is_read_out(table):
    dean, margot, corvin = table.dean, table.margot, table.corvin
    margot.set_asleep(True)
    corvin.roll("Duelling", 5, 2)
    margot.set_asleep(False)
    margot.is_live().sees("Corvin tests Duelling", "#away")
    dean.tap("Act as", summary_of("Margot"))
    dean.tick("In secret")
    dean.press_roll(9)
    corvin.close_tray()
    corvin.roll("Duelling", 6, 2)
    last = "Corvin tests Duelling: 8, Success"
    were_told([margot], last)
    were_told([dean], "Corvin tests Duelling: 7, Success", "A secret roll", last)


def test_a_salt_roll_is_one_message(voyage):
    everyone = maren, _, _ = voyage.seat("player"), voyage.dean, voyage.tv
    voyage.server.call("load_dice", 1)
    maren.tap("Roll SALT")
    were_told(everyone, "Maren rolls SALT: Failure (1 against 4)")
