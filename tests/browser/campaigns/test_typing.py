"""Typed text stays text, and is never lost."""

from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP, summary_of

MARKUP = """</textarea><hx-leave x='"><img src=x onerror=f()>{{7}}"""


def test_bad_input_is_named_beside_its_field_and_kept_through_a_push(table):
    margot = table.margot
    margot.tap("Free dice")
    margot.field("Dice").fill("1000d6")
    margot.field("What for").fill("Grains of sand")
    margot.page.keyboard.press("Enter")
    expect(margot.field("Dice")).to_have_accessible_description("✕ Roll at most 100 dice at once.")
    expect(margot.field("What for")).to_have_value("Grains of sand")
    margot.field("Dice").fill("2d6+1")
    margot.page.keyboard.press("Enter")
    margot.sees("Pat rolls 2d6 + 1: 5", "#tray")

    margot.tap("Scholar", ".tabs")
    margot.field("Name").fill("M" * 61)
    margot.field("A new Flaw").fill("F" * 61)
    margot.page.keyboard.press("Enter")
    expect(margot.at("#sheet field-problem")).to_have_count(2)
    table.dean.tap("Deal", summary_of("Margot"))
    table.dean.tap("Deal 1", exact=True)
    expect(margot.at(".stress .count b")).to_have_text("1")
    expect(margot.at("#sheet field-problem")).to_contain_text(["room for 60"] * 2)
    expect(margot.field("Name")).to_have_value("M" * 61)
    expect(margot.field("A new Flaw")).to_have_value("F" * 61)


def test_users_text_stays_text_on_every_screen(table):
    margot, dean, tv = table.seat("player", LAPTOP), table.dean, table.tv
    for label in ("Name", "Background", "Skill name"):
        margot.field(label).fill(MARKUP)
    margot.field("A post").fill(MARKUP)
    margot.tap("Post", ".composer")
    margot.roll(f"Roll {MARKUP}", 9, 3)
    for _ in ("pushed", "loaded"):
        for person in (margot, dean, tv):
            person.sees(f"{MARKUP} tests {MARKUP}", "#spotlight")
            person.sees(MARKUP, "#said .said" if person is tv else "#log .post .words")
            expect(person.at("img[src=x]")).to_have_count(0)
            person.page.reload()
    expect(margot.field("Name")).to_have_value(MARKUP)


def test_the_browser_enforces_the_policy(table):
    margot = table.margot
    with margot.page.expect_console_message(lambda message: "Content Security" in message.text):
        margot.page.evaluate(
            "document.head.append(new Range().createContextualFragment('<script>ran=1</script>'))"
        )
    assert margot.page.evaluate("window.ran") is None
    margot.faults.clear()


def test_words_that_never_reached_the_server_survive_a_reload(table):
    margot = table.seat("player", LAPTOP)
    margot.page.route("**/write/", lambda route: route.abort())
    margot.field("Concept").fill("President of the Union")
    margot.sees("Not sent yet")
    margot.page.goto("about:blank")
    margot.page.unroute("**/write/")
    margot.open(table.home)
    expect(margot.at(".concept")).to_have_attribute("data-local-state", "Saved")
    expect(table.seat("player", LAPTOP).field("Concept")).to_have_value("President of the Union")


def test_a_tray_that_cannot_refresh_hides_its_old_price_and_tries_again(table):
    margot = table.margot
    margot.tap("No Skill")
    margot.sees("60% Failure")
    margot.page.route("**/roll/?*", lambda route: route.abort())
    margot.tick("Push", "radio")
    expect(margot.at(".odds")).to_be_hidden()
    margot.page.unroute("**/roll/?*")
    margot.sees("and mark 1 Stress")


def test_words_typed_as_a_sign_in_ends_are_sent_when_the_seat_comes_back(table):
    margot = table.seat("player", LAPTOP)
    cookies = margot.context.cookies()
    margot.context.clear_cookies(name="bloodink_session")
    margot.field("Concept").fill("President of the Union")
    margot.sees("this browser has lost its seat")
    margot.open(table.home).sees("No door here")
    margot.context.add_cookies(cookies)
    margot.open(table.home)
    expect(margot.at(".concept")).to_have_attribute("data-local-state", "Saved")
    expect(table.seat("player", LAPTOP).field("Concept")).to_have_value("President of the Union")
