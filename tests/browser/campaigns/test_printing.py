"""The printed pages, counted on both papers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness.accessibility import check

# Of the ruled lines that show, how far the lowest is from the foot of the page, in pixels.
UNRULED = """() => {
    const room = document.querySelector(".page > .leftover").getBoundingClientRect();
    const lines = [...document.querySelectorAll(".ruled")].map((e) => e.getBoundingClientRect());
    const shown = lines.filter((line) => line.left < room.right && line.bottom <= room.bottom);
    return innerHeight - Math.max(...shown.map((line) => line.bottom));
}"""


def pages(person):
    """On A4 and on Letter."""
    check(person)
    person.page.evaluate("document.fonts.ready")
    pdfs = (person.page.pdf(format=paper) for paper in ("A4", "Letter"))
    return [len(re.findall(rb"/Type\s*/Page\b", pdf)) for pdf in pdfs]


@pytest.mark.parametrize(
    ("game", "demo"), [("ink", "A player’s chair"), ("salt", "A sailor’s berth")]
)
def test_each_page_is_one_sheet_unless_it_is_overfull(visitor, server, game, demo):
    player = visitor().open("/")
    player.tap(demo)
    player.is_live().tap("More")
    player.tap("Print a sheet", role="link")
    player.page.wait_for_url("**/print/sheet/*/")
    player.page.evaluate("() => { window.print = () => (document.body.dataset.printed = 'yes') }")
    player.tap("Print", exact=True)
    expect(player.at("body")).to_have_attribute("data-printed", "yes")
    assert pages(player) == [1, 1]

    paths = server.call("pages_to_print")[game]
    dean = visitor(session=paths.pop("session"))
    counted = {name: pages(dean.open(path)) for name, path in paths.items()}
    assert counted == {"blank": [1, 1], "rules": [1, 1], "overfull": [3, 3]}


def test_empty_notes_rule_the_rest_of_the_page_and_never_start_another(table):
    printable = (703, 1032)
    player = table.browser_of("player", printable)
    player.open(f"{table.home}print/sheet/{table.keys['margot']}/")
    player.page.emulate_media(media="print")
    player.page.evaluate("document.fonts.ready")
    assert 0 <= player.page.evaluate(UNRULED) < 32
    # The rest of the sheet grows until it leaves less room than a heading needs.
    player.at(".masthead").evaluate(
        """masthead => {
            const room = document.querySelector(".page > .leftover").offsetHeight;
            masthead.style.marginBottom = `${room - 10}px`;
        }"""
    )
    assert len(re.findall(rb"/Type\s*/Page\b", player.page.pdf(format="A4"))) == 1
