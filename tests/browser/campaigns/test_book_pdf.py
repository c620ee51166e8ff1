"""The book, printed on both papers."""

import re

from playwright.sync_api import expect

from tests.browser.harness.accessibility import check


def printed_pages(pdf):
    """How many pages there are, and the page on which each link of the contents lands."""
    objects = dict(re.findall(rb"(\d+) 0 obj\n(.*?)endobj", pdf, re.DOTALL))
    pages = [number for number, body in objects.items() if re.match(rb"<</Type /Page\b", body)]
    targets = re.findall(rb"/([\w-]+) \[(\d+) 0 R /XYZ", pdf)
    return len(pages), {name.decode(): pages.index(page) + 1 for name, page in targets}


def test_the_contents_give_the_printed_pages_on_a4_and_letter(visitor):
    player = visitor().open("/")
    player.tap("A player’s chair")
    player.is_live().tap("More")
    player.tap("Print the book", role="link")
    player.page.wait_for_url("**/print/book/")
    check(player)
    player.tap("Leave out my secrets", role="checkbox")
    expect(player.at("#print")).to_be_disabled()
    player.tap("Show")
    player.sees("The table’s edition")
    player.page.evaluate("() => { window.print = () => (document.body.dataset.printed = 'yes') }")
    player.tap("Print", exact=True)
    expect(player.at("body")).to_have_attribute("data-printed", "yes")

    # Enough words to take the first part over several pages.
    player.at("#characters").evaluate(
        """part => {
            for (let n = 1; n < 40; n++) {
                part.appendChild(document.createElement("p")).append("The ink rises. ".repeat(n));
            }
        }"""
    )
    player.page.evaluate("document.fonts.ready")
    a4, letter = (printed_pages(player.page.pdf(format=paper)) for paper in ("A4", "Letter"))
    listed = player.page.locator("#contents a").evaluate_all(
        "links => Object.fromEntries(links.map((a) => [a.hash.slice(1), +a.dataset.page]))"
    )
    assert a4 == letter
    assert a4[1] == listed
    assert listed["characters"] == 3
    assert listed["session-1"] > 6
