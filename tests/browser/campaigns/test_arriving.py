"""From the front page to a first roll, and every way back in."""

from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP, summary_of


def test_a_dean_starts_a_campaign_and_a_player_joins_and_rolls(visitor):
    dean = visitor(LAPTOP).open("/")
    dean.tap("Start a campaign", role="link")
    dean.field("What is the campaign called?").fill("Ashes")
    dean.tap("Start the campaign")
    dean.sees("Type something here first")
    dean.field("What shall we call you?").fill("Dee")
    dean.tap("Start the campaign")
    dean.is_live().tap("Invite players")
    expect(dean.at("#tray .qr svg")).to_be_visible()

    nadia = visitor().open(dean.field("The link").input_value())
    nadia.sees("Ashes")
    nadia.field("What shall we call you?").fill("Nadia")
    nadia.tap("Take my seat")
    dean.sees("Nadia", "#tray")
    nadia.is_live().field("Your Scholar’s name").fill("Ysolde")
    nadia.tap("Make my Scholar")
    nadia.tap("Past", ".steps")
    nadia.tap("Chapel Foundling")
    nadia.tap("Class", ".steps")
    nadia.tap("Occultist")
    nadia.tap("Next: Skills")
    nadia.tap("Ciphers", "#tray")
    nadia.tap("Play now")
    nadia.tap("Play", ".tabs")
    nadia.roll("Ciphers", 5, 2)
    dean.sees("Ysolde tests Ciphers", "#spotlight")
    dean.sees("Occultist", summary_of("Ysolde"))


def test_the_demo_lets_a_visitor_try_both_chairs(visitor):
    guest = visitor(LAPTOP).open("/")
    guest.tap("A player’s chair")
    guest.is_live().sees("Read the second ledger", "#waiting")
    guest.tap("try the Dean’s chair")
    guest.sees("Corvin: an Additional Effect", "#waiting")


def test_a_player_who_lost_their_cookie_is_let_back_in_with_a_tap(table, visitor):
    dean, old_phone = table.dean, table.margot
    new_phone = visitor().open(table.keys["invite"])
    new_phone.tap("I already play here", role="link")
    new_phone.tap("Pat")
    dean.sees(new_phone.at(".code").inner_text(), "#waiting")
    dean.tap("Let in")
    new_phone.sees("Rhetoric")
    old_phone.sees("no longer has a seat")


def test_the_deans_link_replaces_a_lost_phone(table, visitor):
    dean = table.dean
    dean.tap("Seats")
    dean.at("#tray summary").get_by_text("Pat").click()
    dean.tap("Lost phone")
    dean.sees("For Pat alone")
    new_phone = visitor().open(dean.field("The link").input_value())
    new_phone.tap("Take my seat")
    new_phone.sees("Rhetoric")
    dean.sees("Pat’s seat moves to a new device", "#log")


def test_another_device_stays_live_until_it_is_signed_out(table, visitor):
    phone = table.margot
    phone.tap("More", ".tabs")
    phone.tap("Use on another device")
    laptop = visitor(LAPTOP).open(phone.field("The link").input_value())
    laptop.tap("Sign in on this device")
    laptop.tap("The Drowned Provost", role="link")
    laptop.is_live()
    phone.open("/account/").tap("Sign out my other devices")
    laptop.sees("no longer has a seat")


def test_a_co_dean_is_moved_to_the_table_and_back(table):
    dean, pat = table.dean, table.margot
    dean.tap("Seats")
    dean.at("#tray summary").get_by_text("Pat").click()
    dean.tap("Make co-Dean")
    dean.sees("Pat is now a co-Dean", "#log")
    pat.tap("More", ".tabs")
    pat.tap("The Dean’s Table", "#tray", "link")
    pat.sees("Ask for a test")
    dean.tap("Make a player")
    pat.sees("Rhetoric", ".rolls")
