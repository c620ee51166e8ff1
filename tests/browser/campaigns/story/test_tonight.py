"""The Dean's plan, private screen, improvising and rulings, from the Table."""

import re

from playwright.sync_api import expect

from tests.browser.harness.accessibility import check
from tests.browser.harness.person import summary_of

LODGE, CRYPT, SENATE = "The porter’s lodge", "The zqxcrypt", "The zqxsenate"
# Whole words, since a random uid can hold their first three letters.
PLANTED = re.compile("zqx(crypt|senate|keys)")


def prepare(dean, title, notes=""):
    dean.tap("Prepare a scene")
    dean.field("The scene’s name").fill(title)
    dean.tap("Prepare it")
    dean.field("Sealed notes").fill(notes)


def have_ready(dean, kind, fields):
    dean.tap(kind.capitalize(), "#tray", "summary")
    for label, text in fields.items():
        dean.field(label, "#tray").fill(text)
    dean.tap(f"Add the {kind.split()[1]}")
    dean.sees(next(iter(fields.values())), "#plan-items")


def begin(dean, title):
    dean.tap("Begin", f'#tonight [aria-label="{title}"]', exact=True)
    expect(dean.at("#scene h2")).to_have_text(title)


def test_an_evening_of_three_scenes_and_a_detour_without_leaving_the_table(table):
    dean, margot, tv = table.dean.go_private(), table.margot, table.tv
    address = dean.page.url

    prepare(dean, LODGE, "He lent the zqxkeys.")
    have_ready(dean, "a person", {"The person’s name": "Old Gudgeon"})
    dean.tap("A test", "#tray", "summary")
    dean.field("What for", "#tray").fill("Talk him round")
    dean.tick("Social")
    dean.tap("Add the test")
    dean.sees("Talk him round", "#plan-items")
    have_ready(dean, "a clock", {"The clock’s name": "The curfew"})
    check(dean)
    dean.close_tray()
    prepare(dean, CRYPT)
    have_ready(dean, "an encounter", {"Its Foe": "Ink Hound"})
    dean.close_tray()
    prepare(dean, SENATE)
    letter = {"The handout’s name": "The letter", "The handout’s words": "Burn this."}
    have_ready(dean, "a handout", letter)
    dean.close_tray()
    check(dean)

    dean.taps = 0
    begin(dean, LODGE)
    dean.sees("He lent the zqxkeys.", "#tonight")
    for item in ("Bring in Old Gudgeon", "Start The curfew", "Ask Talk him round"):
        dean.tap(item, "#tonight")
    tv.sees("Old Gudgeon", ".present")
    table.server.call("load_dice", 2, 1)
    margot.tap("Roll", "#waiting", exact=True)
    dean.sees("needed 7", "#spotlight")
    dean.tap("Tick The curfew", "#spotlight")
    tv.sees("1 of 6", "#clocks")

    dean.tap("Improvise")
    dean.tap("Someone", "#tray")
    stranger = dean.field("Its name").input_value()
    secret = dean.at(".idea > p").last.inner_text()
    check(dean)
    dean.tap("Bring them in")
    tv.sees(stranger, ".present")
    for screen in (margot, tv):
        assert not PLANTED.search(screen.page.content())
        assert secret not in screen.at("body").text_content()

    begin(dean, CRYPT)
    dean.tap("Begin Ink Hound", "#tonight")
    tv.sees("Ink Hound", "#turns")
    dean.tap("End encounter")
    begin(dean, SENATE)
    dean.tap("Reveal", "#tonight", "summary")
    expect(dean.control("Yes, to the whole table")).to_be_in_viewport(ratio=1)
    dean.tap("Yes, to the whole table")
    tv.sees("The letter")

    assert dean.taps == 14
    assert dean.page.url.startswith(address)
    expect(dean.at("#tonight .played")).to_have_count(2)


def test_what_everyone_will_see_is_saved_when_its_tray_closes(table):
    dean = table.dean.go_private()
    prepare(dean, "The zqxambush")
    dean.tap("What everyone will see", "#tray", "summary")
    dean.field("The scene’s name").fill(LODGE)
    dean.field("Words to read aloud").fill("The fire is out.")
    dean.close_tray()
    begin(dean, LODGE)
    table.tv.sees("The fire is out.", "#said")


def test_the_private_screen_is_offered_at_the_first_peek_and_one_key_ends_it(table):
    dean = table.dean
    prepare(dean, CRYPT, "The zqxkeys are here.")
    dean.tap("Only I see this screen", "#tray")
    dean.sees(CRYPT, "#tonight")
    other_tab = dean.new_tab()
    other_tab.goto(dean.page.url)
    expect(other_tab.locator("#tonight")).to_contain_text(CRYPT)

    dean.is_live().field("A post").press("Escape")
    dean.page.keyboard.press("h")
    for tab in (dean.page, other_tab):
        expect(tab.locator("#tonight")).to_contain_text("Prepared scene 1")
        expect(tab.locator("body:not([data-private])")).to_be_visible()
        assert not PLANTED.search(tab.content())


def test_a_condition_is_a_chip_in_the_tray_until_the_scene_ends(table):
    dean, margot = table.dean, table.margot
    dean.tap("Manage", summary_of("Margot"))
    dean.sees("Too Proud to Beg", "#at-a-glance")
    dean.tap("A condition")
    dean.field("The condition’s name").fill("Soaked")
    dean.field("A bonus").fill("-2")
    check(dean)
    dean.tap("Give it")

    margot.tap("Rhetoric", ".desk")
    expect(margot.control(re.compile("^Soaked"), "#tray", "checkbox")).to_be_checked()
    margot.press_roll(6, 2)
    dean.sees("Failure", "#spotlight")
    dean.tap("New scene")
    dean.tap("Begin", "#tray")
    expect(dean.at(summary_of("Margot"))).not_to_contain_text("Soaked")


def test_a_sailors_condition_shows_beside_their_dice(voyage):
    gm, player = voyage.dean, voyage.margot
    gm.tap("More about", ".shipmate")
    gm.field("The condition’s name").fill("Seasick")
    gm.tap("Give it")
    player.sees("Seasick", "#dice")
    check(gm)
    gm.tap("End Seasick")
    expect(player.at("#dice")).not_to_contain_text("Seasick")
