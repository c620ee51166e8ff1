"""What a machine can check of the look: contrast, labels, and nothing off the edge."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.people import LAPTOP, PHONE

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
TOO_WIDE = """[...document.querySelectorAll("html, .desk, .scroll, .tray-body, .scholars, .panel")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || "html")"""


def check(person, part="body"):
    results = Axe().run(person.page, context=part, options=WCAG)
    assert results.violations_count == 0, results.generate_report()
    assert person.page.evaluate(TOO_WIDE) == []


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_the_main_pages_are_accessible_and_fit(visitor, size):
    guest = visitor(size).open("/")
    check(guest)
    guest.tap("The Dean’s chair")
    check(guest.is_live())
    guest.open("/").tap("A player’s chair")
    check(guest.is_live())
    guest.tap("Roll it")
    guest.sees("Asked of you", "#tray")
    check(guest, "#tray")
    guest.press_roll(9, 5, 2)
    check(guest, "#tray, #spotlight")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_fight_an_inquiry_and_the_chronicle_are_accessible_and_fit(visitor, size):
    dean = visitor(size).open("/")
    dean.tap("The Dean’s chair")
    dean.is_live().tap("Staged…")
    dean.tap("Reveal…", "#tray", role="summary")
    dean.tap("Yes, to the whole table")
    dean.tap("Attacks…")
    dean.tap("Corvin", "#tray")
    dean.is_idle()
    dean.close_tray()
    check(dean, "#turns, #foes")
    dean.tap("Inquiries")
    check(dean, "#inquiries")
    dean.tap("Chronicle")
    dean.sees("Loose ends", "#leaf")
    check(dean, "#chronicle")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_the_editor_of_the_pack_is_accessible_and_fits(table, size):
    dean = table.seat("dean", size)
    for link in ("Content", "Occultist", "Night Reading"):
        dean.tap(link, role="link")
        dean.page.wait_for_load_state()
        check(dean)
    check(dean.open(f"{table.home}content/paste/?section=foes"))
