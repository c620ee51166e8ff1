"""The Dean's list of first steps, and a demo's hints, in a browser."""

from playwright.sync_api import expect

from tests.browser.harness.person import PHONE

GOLD = "rgb(217, 178, 98)"
COUNT_BUTTONS_FILLED_WITH = """(colour) => [...document.querySelectorAll("button")].filter(
  (each) => each.checkVisibility() && getComputedStyle(each).backgroundColor === colour).length"""


def test_the_list_follows_the_evening_on_one_line_and_then_goes(table):
    dean = table.seat("dean", PHONE)
    dean.sees("Ready: 0 of 2", "#guide")
    dean.tap("Start session 1")
    dean.tap("Set the scene")
    assert dean.at("#guide").bounding_box()["height"] < 50
    dean.field("The scene’s name").fill("The quad")
    dean.tap("Begin", "#tray")
    expect(dean.control("Ask for a test", "#guide")).to_be_visible()
    table.margot.roll("Rhetoric", 5, 2)
    dean.tap("Finish for tonight")
    dean.tap("0 XP")
    expect(dean.at("#guide > *")).to_have_count(0)


def test_one_gold_button_leads_at_a_time(table):
    dean = table.dean

    def leads(name):
        expect(dean.control(name)).to_have_css("background-color", GOLD)
        assert dean.page.evaluate(COUNT_BUTTONS_FILLED_WITH, GOLD) == 1

    leads("See who is ready")
    dean.tap("Start session 1")
    leads("Set the scene")
    dean.at("#guide summary").click()
    dean.tap("Put away")
    leads("Ask for a test")


def test_it_stays_put_away_until_more_brings_it_back(table):
    dean = table.dean
    dean.tap("Put away")
    expect(dean.at("#guide")).to_be_hidden()
    dean.open(table.home).is_live().sees("The Scholars")
    expect(dean.at("#guide")).to_be_hidden()
    dean.tap("More")
    dean.tap("First evening", "#tray")
    expect(dean.at("#guide ol")).to_be_visible()
    expect(dean.at(".tray")).to_have_count(0)
    dean.open(table.home).is_live().sees("Session zero", "#guide")


def test_each_demo_chair_puts_away_its_own_hints(visitor):
    guest = visitor().open("/")
    guest.tap("The Dean’s chair")
    guest.is_live().tap("Put away")
    guest.tap("Inquiries", ".tabs")
    guest.tap("Peek under the seal")
    guest.tap("No, give me a player’s chair")
    guest.sees("Hunt for a clue", "#guide")
    guest.is_live().tap("Answer the Bursar")
    expect(guest.field("A post")).to_be_focused()
