"""The rules, played from the pages."""

from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP, summary_of


def test_the_tray_follows_each_chip_and_takes_typed_dice(table):
    margot = table.margot
    margot.tap("Rhetoric")
    margot.sees("31% Failure")
    margot.tick("Old Money")
    margot.tick("d6", "radio")
    margot.tick("Too Proud to Beg")
    margot.at("summary").get_by_text("Ask an ally").click()
    margot.tap("Ask Corvin")
    table.corvin.tap("Give it", "#waiting")
    margot.sees("Advantage from Corvin", "#tray")
    for odds in ("50% Failure", "21% Success", "29% Triumph"):
        margot.sees(odds)

    margot.tap("Type my dice")
    margot.type_faces(4, 8)
    margot.tap("Take back the 8")
    expect(margot.at(".typed > b")).to_have_count(1)
    for typed, face in enumerate((9, 4, 2, 1, 5), 1):
        expect(margot.at(".typed > b")).to_have_count(typed)
        margot.tap(str(face), ".keypad", exact=True)
    margot.sees("Margot tests Rhetoric: 10, Triumph", "#history")
    margot.sees("own dice", "#tray")
    margot.field("The story").fill("We rehearsed all Tuesday.")
    table.tv.sees("We rehearsed all Tuesday.")

    margot.tap("Correct a die", "#tray")
    margot.tap("Another d10")
    margot.type_faces(6)
    table.tv.sees("Success", "#spotlight")


def test_serendipity_asks_twice_and_warns_of_the_curse(table):
    dean, margot = table.dean, table.margot
    dean.tap("Manage", summary_of("Margot"))
    dean.tick("Serendipity", "radio")
    dean.field("New value").fill("1")
    dean.field("Reason").fill("From the paper sheet")
    dean.tap("Set", "#set-number")
    dean.sees("Serendipity 4 → 1 · From the paper sheet", "#log")

    margot.roll("No Skill", 2)
    margot.tap("for 1 Serendipity", "#tray")
    margot.sees("Margot will be Cursed")
    margot.tap("Spend it")
    margot.sees("Triumph", "#tray .verdict")
    dean.sees("Cursed", summary_of("Margot"))


def test_the_dean_asks_acts_amends_deals_and_undoes(table):
    dean, margot = table.dean, table.margot
    dean.tap("Ask for a test")
    dean.field("What for").fill("Talk past the porter")
    dean.field("A Skill that fits").fill("Rhetoric")
    dean.tick("d4", "radio")
    dean.tap("Ask", "#tray", exact=True)
    margot.sees("Talk past the porter", "#waiting")
    margot.tap("Rhetoric", ".rolls")
    margot.press_roll(5, 3, 2)
    dean.sees("Talk past the porter", "#spotlight")

    dean.tap("Amend", "#spotlight")
    dean.tick("None", "radio")
    expect(dean.at(".pool .penalty")).to_have_count(0)
    dean.field("Reason").fill("He is half asleep")
    dean.tap("Amend the test")
    margot.sees("The Dean amends Margot’s 6, Failure to 8, Success", "#tray")

    dean.sees("Corvin: Talk past the porter", "#waiting")
    dean.tap("Roll it", "#waiting")
    dean.press_roll(9, 2)
    margot.sees("rolled by the Dean", "#newest")
    expect(dean.at(".question")).to_have_count(0)

    dean.tap("Deal", summary_of("Margot"))
    dean.tap("Deal 2")
    expect(margot.at(".stress .count b")).to_have_text("2")
    dean.sees("The Dean deals Margot 2 Stress", "#spotlight")
    dean.tap("Open or undo")
    dean.tap("Undo", "#tray")
    expect(margot.at(".stress .count b")).to_have_text("0")


def test_house_rules_and_loans_reach_the_phones(table):
    dean, margot = table.dean, table.margot
    dean.tap("House rules")
    dean.tap("The server rolls everything")
    dean.sees("Real dice: The server rolls everything", "#log")
    margot.tap("Rhetoric")
    margot.sees("Test Rhetoric")
    expect(margot.at("#type-dice")).to_have_count(0)
    margot.close_tray()

    dean.tap("Manage", summary_of("Corvin"))
    dean.tap("Pat", "#lend")
    dean.sees("Lent to Pat")
    margot.tap("More", ".tabs")
    margot.tap("Corvin", "#tray", "link")
    margot.sees("Duelling")
    margot.is_live().roll("Duelling", 5, 2)
    dean.sees("rolled by Pat", "#spotlight")
    dean.tap("Nobody", "#lend")
    margot.sees("Rhetoric", ".rolls")


def test_on_a_laptop_the_card_opens_beside_the_sheet(table):
    margot = table.seat("player", LAPTOP)
    margot.roll("Roll Rhetoric", 9, 3)
    expect(margot.at("#tray > *")).to_have_count(0)
    margot.tap("Momentum", "#spotlight")
    margot.sees("Momentum +1", "#sheet")


def test_z8_the_x_card_pauses_every_screen_and_wipes_nothing(table):
    dean, margot, tv = table.dean, table.margot, table.tv
    dean.field("A post").fill("The door creaks")
    margot.tap("Rhetoric")
    margot.sees("Test Rhetoric")
    margot.tap("X-card")
    for person in (dean, margot, tv):
        person.sees("The scene is paused")
    dean.tap("Lift the pause")
    expect(tv.at(".pause")).to_have_count(0)
    margot.press_roll(5, 2)
    expect(dean.field("A post")).to_have_value("The door creaks")


def test_faces_tapped_ahead_of_the_server_keep_their_order(table):
    margot = table.margot
    margot.tap("Rhetoric")
    margot.tick("d6", "radio")
    margot.tap("Type my dice")
    margot.at("[data-keypad]").evaluate(
        "keys => [5, 2, 3].forEach((face) => keys.querySelector(`[value='${face}']`).click())"
    )
    expect(margot.at("#tray .working li > b")).to_have_text(["5", "+2", "−3"])


def test_a_double_tap_on_a_box_marks_it_and_does_not_clear_it_again(table):
    margot, before = table.margot, table.revision
    margot.tap("Scholar", ".tabs")
    margot.double_tap(margot.control("Stress 3"), between=margot.is_idle)
    margot.tap("Rest 4")
    expect(margot.at(".rest .count b")).to_have_text("4")
    assert table.revision == before + 2
