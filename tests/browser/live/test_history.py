"""Back, Forward and reload, for tabs, trays and Chronicle pages."""

from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP


def move(person, how):
    person.is_idle()
    person.page.evaluate(f"history.{how}()")


def is_on(person, tab):
    expect(person.at("body")).to_have_attribute("data-tab", tab)


def reads(person, title):
    expect(person.at("#leaf-title")).to_have_text(title)
    is_on(person, "chronicle")


def jot(person, title, words):
    person.field("Find or jot").fill(title)
    person.tap("Place", "#found", exact=True)
    person.field("Its words").fill(words)
    person.tap("Done")
    expect(person.at("#leaf .words")).to_be_visible()


def test_back_closes_a_tray_and_forward_and_reload_keep_its_ticks(table):
    margot = table.margot
    margot.tap("Rhetoric")
    margot.tick("d6", "radio")
    move(margot, "back")
    expect(margot.at(".tray")).to_have_count(0)
    for again in (lambda: move(margot, "forward"), margot.page.reload):
        again()
        expect(margot.control("d6", "#claim-penalty", "radio")).to_be_checked()
    margot.press_roll(5, 2, 3)
    margot.page.reload()
    margot.sees("Margot tests Rhetoric: 4", "#history")


def test_back_goes_through_the_tabs_and_skips_trays_that_were_closed(table):
    margot = table.browser_of("player").open("/").open(table.home).is_live()
    for tab in ("Scholar", "Story"):
        margot.tap("More", ".tabs")
        margot.tap("Close", "#tray")
        margot.tap(tab, ".tabs")
    margot.tap("Free dice")
    margot.close_tray()
    for tab in ("scholar", "play"):
        move(margot, "back")
        is_on(margot, tab)
        expect(margot.at(".tray")).to_have_count(0)
    move(margot, "forward")
    is_on(margot, "scholar")
    margot.page.reload()
    is_on(margot, "scholar")
    move(margot, "back")
    is_on(margot, "play")
    move(margot, "back")
    margot.page.wait_for_url(f"{table.server.url}/")


def test_chronicle_pages_are_steps_and_have_addresses(table):
    margot = table.margot
    margot.tap("Chronicle", ".tabs")
    jot(margot, "The crypt", "Damp.")
    jot(margot, "The lodge", "Above [[The crypt]].")
    margot.tap("The crypt", "#leaf .words")
    reads(margot, "The crypt")
    move(margot, "back")
    reads(margot, "The lodge")
    margot.page.reload()
    reads(margot, "The lodge")
    move(margot, "forward")
    reads(margot, "The crypt")
    reads(table.browser_of("other_player").open(margot.page.url), "The crypt")


def test_back_reopens_a_peek_only_while_it_would_have_stayed_open(table):
    dean = table.browser_of("dean", LAPTOP)
    dean.page.clock.install()
    dean.open(table.home).is_live().tap("Chronicle", ".pages")
    jot(dean, "The vault", "The ewer is here.")
    assert dean.page.url.endswith("#chronicle")
    for waited, shown in ((1_000, 1), (61_000, 0)):
        dean.tap("People", ".contents")
        reads(dean, "People")
        dean.page.clock.fast_forward(waited)
        move(dean, "back")
        expect(dean.at("#leaf-title")).not_to_have_text("People")
        expect(dean.at("#leaf").get_by_text("The ewer is here.")).to_have_count(shown)


def test_tab_goes_round_a_tray_and_keeps_its_ticks(table):
    margot = table.margot
    margot.tap("Rhetoric")
    margot.tick("d6", "radio")
    margot.is_idle()
    margot.at("#roll").focus()
    margot.page.keyboard.press("Tab")
    expect(margot.control("Close", "#tray")).to_be_focused()
    margot.page.keyboard.press("Shift+Tab")
    expect(margot.at("#roll")).to_be_focused()
    expect(margot.control("d6", "#claim-penalty", "radio")).to_be_checked()


def test_a_page_that_back_could_not_fetch_comes_with_the_connection(table):
    margot = table.margot
    margot.tap("Chronicle", ".tabs")
    jot(margot, "The crypt", "Damp.")
    jot(margot, "The lodge", "Dry.")
    margot.context.set_offline(True)
    move(margot, "back")
    margot.sees("could not be opened")
    margot.context.set_offline(False)
    reads(margot, "The crypt")
