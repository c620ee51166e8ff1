"""A small change to a live page must not make the browser restyle all of it."""

import json

import pytest

from tests.browser.harness.person import LAPTOP, PHONE

STYLE_EVENTS = ["disabled-by-default-devtools.timeline.invalidationTracking"]
ADD_AN_ELEMENT = """() => {
    document.body.offsetTop;
    document.getElementById("log").append(document.createElement("li"));
    document.body.offsetTop;
}"""
ADD_A_RULE = "(rule) => document.styleSheets[0].insertRule(rule)"


def rules_that_restyle_everything(browser, person):
    browser.start_tracing(categories=STYLE_EVENTS)
    person.page.evaluate(ADD_AN_ELEMENT)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    found = (event["args"]["data"] for event in events if event["cat"] in STYLE_EVENTS)
    return [
        each["selectors"]
        for each in found
        if each.get("reason") == "Invalidation set invalidates subtree"
        and each["nodeName"].startswith("HTML")
    ]


@pytest.mark.parametrize("game", ["ink", "salt"])
def test_a_new_row_in_the_log_does_not_restyle_the_page(browser, server, visitor, game):
    table = server.call("browser.setups.tour.busy_table", game)
    for who, size in (("dean", LAPTOP), ("dean", PHONE), ("player", LAPTOP), ("player", PHONE)):
        person = visitor(size, table[who]).open(table["home"]).is_live()
        assert rules_that_restyle_everything(browser, person) == []

    person.page.evaluate(ADD_A_RULE, ".card:has(b) > * { top: 0 }")
    assert rules_that_restyle_everything(browser, person)
