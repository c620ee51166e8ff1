"""A browser below the floor is told so."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.person import PHONE
from tests.browser.harness.server import HOST


def test_a_new_browser_is_told_nothing(visitor):
    notice = visitor().open("/").at("#old-browser")
    expect(notice).to_be_attached()
    expect(notice).to_be_hidden()


@pytest.mark.parametrize("unknown", [":has(", "&"])
def test_an_old_browser_is_told_on_every_kind_of_page_with_no_script(table, visitor, unknown):
    def without_the_feature(route):
        styles = route.fetch(url=route.request.url.replace(HOST, "127.0.0.1")).text()
        route.fulfill(body=styles.replace(unknown, f":unknown{unknown}"), content_type="text/css")

    dean = visitor(PHONE, table.keys["sessions"]["dean"], java_script_enabled=False)
    dean.page.route("**/css/base/*.css", without_the_feature)
    others = (
        "/",
        "/nowhere/",
        table.keys["tv"],
        f"{table.home}content/",
        f"{table.home}print/sheet/",
    )
    for path in (*others, table.home):
        expect(dean.open(path).at("#old-browser")).to_contain_text("iOS or Safari 16.5")
        expect(dean.at("#old-browser")).to_be_in_viewport(ratio=1)
    dean.control("X-card").click(trial=True)
    dean.tap("Close", "#old-browser", role="summary")
    expect(dean.at("#old-browser")).to_be_hidden()
