"""WCAG 2.2 AA on every page, tab, tray and leaf: what axe-core finds, reflow, zoom and motion."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import Table
from tests.browser.harness.accessibility import ask_inspector
from tests.browser.harness.fight_steps import foe_attacks
from tests.browser.harness.person import LAPTOP, summary_of

AXE, REACH = "violations", "outOfReach"
NARROWEST = (320, 568)
# The laptop's screen at 200%, and WCAG's 1280 by 1024 at 400%.
ZOOMED, ZOOMED_FOURFOLD = (720, 450), (320, 256)
games = pytest.mark.parametrize("game", ["ink", "salt"])


class Inspection:
    """Gathers what is wrong, so that one run reports all of it."""

    def __init__(self, person, *checks):
        self.person, self.checks, self.faults = person, checks, []
        self.page = person.page

    def ask(self, call, *arguments):
        return ask_inspector(self.page, call, *arguments)

    def look(self, what, part="html"):
        # A button is dimmed until its reply comes, which may be after the push.
        self.person.is_idle()
        found = self.ask("look", self.person.at(part).element_handle(), self.checks)
        self.faults += [f"{what}: {fault}" for fault in found]

    def visit(self, address):
        self.person.open(address)
        if self.person.at("body.live").count():
            self.person.is_live()
        self.look(self.page.url)
        for tab in self.person.at("nav [data-opens-tab]:not([aria-current=true]):visible").all():
            self.open_tab(tab)

    def open_tab(self, tab):
        name = tab.get_attribute("data-opens-tab")
        tab.click()
        if name == "chronicle":
            expect(self.person.at("#leaf > *")).to_be_visible()
        self.look(f"{self.page.url}")

    def tour(self, addresses=()):
        """Return the ids of the trays and leaves that were looked at."""
        seen = self.ask("tour", list(addresses), self.checks)
        self.faults += seen["faults"]
        return seen["opened"]

    def found_nothing(self):
        assert not self.faults, "\n".join(self.faults)


def tour_the_doors(server, visitor, game):
    doors = server.call("browser.setups.tour.doors", game)
    guest = Inspection(visitor(NARROWEST, doors["session"]).open("/"), AXE, REACH)
    for page in guest.ask("sort", doors["addresses"])["pages"]:
        guest.visit(page)
    return guest.faults


def tour_a_campaign(server, visitor, game):
    table = server.call("browser.setups.tour.busy_table", game)
    dean = Inspection(visitor(NARROWEST, table["dean"]).open("/"), AXE, REACH)
    found = dean.ask("sort", table["addresses"])
    for page in [*found["pages"], table["tv"]]:
        dean.visit(page)
    dean.person.open(table["home"]).is_live()
    dean.tour(found["parts"])
    return dean.faults


def tour_what_has_no_address(server, visitor):
    session = server.call("browser.setups.tour.doors", "ink")["session"]
    guest = Inspection(visitor(NARROWEST, session), AXE, REACH)
    guest.person.open("/account/").tap("another device")
    guest.page.wait_for_url("**/another-device/")
    guest.look("another device")
    guest.person.open("/recover/").at("main input:visible").fill("not a code")
    guest.page.keyboard.press("Enter")
    expect(guest.person.at("field-problem")).to_be_visible()
    guest.look("a wrong code")
    for name, page in server.call("browser.setups.tour.troubles").items():
        guest.page.set_content(page)
        guest.look(name)
    return guest.faults


def tour_the_lesson(visitor):
    person = visitor(NARROWEST).open("/learn/")
    learner = Inspection(person, AXE, REACH)
    person.tap("Knock at the gate")
    person.is_live().tap("Imogen.", "#lesson")
    person.tap("Wait, and drip", "#lesson")
    person.roll("Convince him", 1, 1)
    learner.look("the lesson’s card", ".card-tray")
    person.close_tray()
    learner.look("the lesson")
    person.tap("Skip the lesson", role="link")
    person.sees("is yours to keep")
    learner.look("after the lesson")
    return learner.faults


def tour_what_only_a_change_opens(table):
    table.server.call("add_foe", table.keys["uid"], "Ink Hound")
    dean = table.dean
    inspection = Inspection(dean, AXE, REACH)

    def look_at(part):
        expect(dean.at(part)).to_be_visible()
        inspection.look(part, part)
        dean.close_tray()

    dean.tap("Run a ready-made one")
    dean.tap("Who Left Dr Pell Blank?")
    expect(dean.at("#tray-spoiler")).to_be_visible()
    inspection.look("the question before a spoiler", "#tray-spoiler")
    dean.open(f"{table.home}content/?section=mysteries")
    inspection.look("the editor’s question before a spoiler")
    dean.open(table.home).is_live().tap("Run a ready-made one")
    dean.tap("Who Left Dr Pell Blank?")
    dean.tap("Yes, I will run it")
    look_at("[id^=tray-setup]")
    dean.tap("Seats")
    dean.at("#tray summary").get_by_text("Pat").click()
    dean.tap("Lost phone")
    dean.sees("For Pat alone")
    look_at(".tray")
    dean.tap("Act as", summary_of("Margot"))
    dean.tap("Type my dice")
    look_at(".tray:has([data-keypad])")
    foe_attacks(dean, "Ink Hound", "Corvin", 2)
    dean.tap("Open", "#spotlight")
    dean.tap("Amend", "#tray")
    look_at(".tray:not(.card-tray)")
    dean.tap("Start session")
    dean.tap("End session")
    dean.at("#tray .keypad button").first.click()
    dean.tap("Write", "#leaf")
    dean.tap("Delete", "#leaf")
    look_at("#leaf-gone")
    dean.tap("Restore it")
    dean.sees("Session 1", "#leaf")
    dean.open(table.home).is_live().tap("Start session")
    look_at("#tray-opening")
    dean.tap("Chronicle", ".pages")
    look_at("#leaf-front")
    dean.tap("People", ".contents")
    dean.tap("Add several")
    dean.field("Name 1").fill("The verger")
    dean.tap("Add them")
    look_at("#leaf-added-people")
    note = {"name": "Inn.md", "mimeType": "text/markdown", "buffer": b"![[gone.png]]"}
    dean.open(f"{table.home}notes/").at("[multiple]").set_input_files(note)
    dean.sees("Nothing is imported yet")
    inspection.look("the preview of an import")
    table.server.call("browser.setups.tour.empty_a_seat", table.keys["uid"])
    dean.open(f"{table.home}keeping/").tap("Make a link for each")
    dean.page.wait_for_url("**/links/")
    inspection.look("the links to empty seats")
    return inspection.faults


def tour_the_story(table, size):
    """A scene with someone in it, two clocks, a post and a whisper, as each is made."""
    dean, player = (Inspection(table.seat(who, size), AXE, REACH) for who in ("dean", "player"))

    def look_at(inspection, part):
        expect(inspection.person.at(part)).to_be_visible()
        inspection.look(part, part)

    def open_the_story(person):
        if size != LAPTOP:
            person.tap("Story", ".tabs")

    person = dean.person
    person.tap("New scene")
    person.field("The scene’s name").fill("The Drowned Library")
    person.field("Words to read aloud").fill("Water stands in the *stacks*.")
    look_at(dean, "#tray-scene")
    person.tap("Begin", "#tray")
    for name, is_sealed in (("The water rises", False), ("The Bursar’s plan", True)):
        person.tap("New clock", "#clocks")
        person.field("The clock’s name").fill(name)
        person.control("Sealed", "#tray", "checkbox").set_checked(is_sealed)
        look_at(dean, "#tray-clock")
        person.tap("Start it")
        expect(person.at(".tray")).to_have_count(0)
    for clock in ("The water rises", "Peek"):
        person.tap(clock, "#clocks")
        look_at(dean, ".tray:has([hx-post$='/remove/'])")
        person.close_tray()
    person.tap("Add to the scene")
    person.field("Someone who is here").fill("The Librarian")
    person.tap("Bring in")
    person.sees("The Librarian", "#tray .listed")
    look_at(dean, "#tray-this-scene")
    person.tap("Title, place, words and backdrop")
    look_at(dean, "#tray-change-scene")
    person.close_tray()
    dean.look("a scene with clocks")
    open_the_story(person)
    person.tap("Whisper to a player")
    person.tick("Pat")
    person.field("The whisper").fill("The water is warm.")
    look_at(dean, "#tray-whisper")
    person.tap("Whisper", "#tray", exact=True)

    person = player.person
    person.tap("About this scene")
    look_at(player, "#tray-this-scene")
    person.close_tray()
    player.look("a scene with a clock")
    open_the_story(person)
    person.field("A post").fill("I wade towards [[The Weir]].")
    person.tap("Post", ".composer")
    person.sees("I wade towards", "#log")
    player.look("the Story")
    person.tap(re.compile("^Open .*I wade"), "#log")
    look_at(player, ".card-tray")
    person.tap("Correct", "#tray")
    look_at(player, ".tray:has(textarea)")
    person.close_tray()
    person.tap("The Weir", "#log .words")
    look_at(player, "#leaf-no-page")
    return dean.faults + player.faults


@pytest.mark.parametrize("size", [LAPTOP, ZOOMED])
def test_the_story_and_its_trays_on_wider_screens(voyage, size):
    faults = tour_the_story(voyage, size)
    assert not faults, "\n".join(faults)


def test_every_page_tray_and_leaf_of_both_games(server, visitor, table):
    server.call("browser.setups.tour.begin")
    faults = tour_what_has_no_address(server, visitor) + tour_what_only_a_change_opens(table)
    faults += tour_the_story(Table(server, visitor), NARROWEST) + tour_the_lesson(visitor)
    for game in ("ink", "salt"):
        faults += tour_the_doors(server, visitor, game) + tour_a_campaign(server, visitor, game)
    missed = server.call("browser.setups.tour.end")
    faults += [f"{name}: the tour never shows it" for name in missed]
    assert not faults, "\n".join(faults)


@games
@pytest.mark.parametrize("who", ["dean", "player", "tv"])
def test_each_live_page_on_a_laptop(server, visitor, game, who):
    table = server.call("browser.setups.tour.busy_table", game)
    person = Inspection(visitor(LAPTOP, table.get(who) if who != "tv" else None), AXE, REACH)
    person.visit(table["tv" if who == "tv" else "home"])
    person.found_nothing()


@games
@pytest.mark.parametrize("who", ["dean", "player"])
def test_nothing_is_out_of_reach_when_zoomed(server, visitor, game, who):
    table = server.call("browser.setups.tour.busy_table", game)
    zoomed = Inspection(visitor(ZOOMED_FOURFOLD, table[who]), REACH)
    zoomed.visit(table["home"])
    zoomed.page.set_viewport_size({"width": ZOOMED[0], "height": ZOOMED[1]})
    zoomed.visit(table["home"])
    assert zoomed.tour()
    zoomed.found_nothing()


def test_the_list_of_shortcuts_a_notice_and_the_pause(table):
    dean = Inspection(table.dean, AXE, REACH)
    table.dean.tap("Words and rules")
    table.dean.tap("Keyboard shortcuts")
    expect(table.dean.at("#shortcuts")).to_be_visible()
    dean.look("the shortcuts", "#shortcuts")
    table.dean.tap("Close", "#shortcuts")
    table.dean.close_tray()
    table.dean.tap("Post", ".composer")
    expect(table.dean.at("field-problem")).to_be_visible()
    dean.look("a refusal")
    table.dean.tap("X-card")
    table.dean.sees("The scene is paused")
    dean.look("the pause")
    dean.found_nothing()


MOVING = """() => [...document.querySelectorAll("*")].flatMap((element) =>
    [null, "::before", "::after"].map((part) => getComputedStyle(element, part)).filter((style) =>
        style.animationName !== "none" || parseFloat(style.transitionDuration)
        || style.scrollBehavior === "smooth")).length"""


def test_no_style_moves_anything_with_reduced_motion(server, visitor):
    table = server.call("browser.setups.tour.busy_table", "ink")
    person = visitor(LAPTOP, table["player"], reduced_motion="no-preference").open(table["home"])
    person.tap("tests", "#log")
    expect(person.at("#tray .card")).to_be_visible()
    assert person.page.evaluate(MOVING) > 0
    person.page.emulate_media(reduced_motion="reduce")
    assert person.page.evaluate(MOVING) == 0


@pytest.mark.parametrize("chair", ["The Dean’s chair", "A sailor’s berth"])
def test_a_demos_hints(visitor, chair):
    guest = visitor(NARROWEST).open("/")
    guest.tap(chair)
    guest.is_live().sees("Things to try")
    inspection = Inspection(guest, AXE, REACH)
    inspection.look("the hints", "#guide")
    inspection.found_nothing()


def test_a_ready_made_mysterys_setup_on_a_small_phone(table):
    dean = table.seat("dean", NARROWEST)
    for name in ("Run a ready-made one", "Who Left Dr Pell Blank?", "Yes, I will run it"):
        dean.tap(name)
    dean.sees("The setup", "#tray")
    inspection = Inspection(dean, AXE, REACH)
    inspection.look("the setup", ".tray")
    inspection.found_nothing()
