"""What a machine can check of the look: contrast, labels, and nothing off the edge."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.people import LAPTOP, PHONE

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
TOO_WIDE = """[...document.querySelectorAll("html, .desk, .scroll, .tray-body, .scholars")]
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
