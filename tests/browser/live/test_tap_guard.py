"""No tap acts twice, or on what has gone, and the X-card waits for nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP, summary_of
from tests.support.cast import picture


def deal(dean, name, amount):
    dean.tap("Deal", summary_of(name))
    dean.tap(f"Deal {amount}", exact=True)
    dean.sees(f"The Dean deals {name} {amount} Stress")


def test_an_offline_tap_behind_a_push_does_not_erase_what_was_dealt(table):
    margot = table.margot
    margot.tap("Scholar", ".tabs")
    margot.tap("Stress 3")
    margot.tap("Play", ".tabs")
    margot.tap("No Skill")
    margot.tick("Push", "radio")
    margot.sees("and mark 1 Stress")
    margot.context.set_offline(True)
    margot.tap("Roll", "#tray .go")
    margot.close_tray()
    margot.tap("Scholar", ".tabs")
    margot.tap("Stress 4")
    deal(table.dean, "Margot", 3)
    margot.context.set_offline(False)
    margot.sees("Stress had just been moved to 7")
    expect(margot.at(".stress .count b")).to_have_text("7")


def test_offline_taps_on_one_track_all_count_and_an_impatient_repeat_does_not(table):
    margot, before = table.margot, table.revision
    margot.tap("Scholar", ".tabs")
    margot.context.set_offline(True)
    for box in ("Rest 9", "Rest 9", "Stress 3", "Rest 6", "Rest 9"):
        margot.tap(box)
    margot.context.set_offline(False)
    margot.is_live().is_idle()
    expect(margot.at("[data-local-taken]")).to_have_count(0)
    expect(margot.at(".track .count b")).to_have_text(["3", "9"])
    assert table.revision == before + 4


@pytest.mark.parametrize("gap", [120, 250])
def test_a_double_tap_acts_once_even_when_its_reply_comes_between(table, gap):
    margot, before = table.seat("player", LAPTOP), table.revision
    margot.double_tap(margot.control("Blood Stain 5"), gap, margot.is_idle)
    margot.tap("Rest 4")
    expect(margot.at(".rest .count b")).to_have_text("4")
    assert table.revision == before + 2


def test_a_double_tap_does_not_press_what_the_first_tap_opened(table):
    margot = table.margot
    margot.double_tap(margot.control("Rhetoric", ".desk"), between=margot.is_idle)
    margot.sees("Test Rhetoric", "#tray")
    ticked = margot.at("#tray :checked").evaluate_all("all => all.map((each) => each.id)")
    margot.close_tray()
    margot.tap("Rhetoric", ".desk")
    margot.sees("Test Rhetoric", "#tray")
    assert margot.at("#tray :checked").evaluate_all("all => all.map((each) => each.id)") == ticked


def test_two_quick_taps_on_the_keypad_are_two_dice(table):
    margot = table.margot
    margot.tap("Rhetoric")
    margot.tap("Type my dice")
    margot.double_tap(margot.control("3", "#tray .keypad", exact=True), between=margot.is_idle)
    margot.sees("Margot tests Rhetoric: 6", "#history")


def test_a_keypad_with_no_connection_takes_one_face_and_says_when_no_roll_was_made(table):
    margot, before = table.margot, table.revision
    margot.tap("Rhetoric")
    margot.tap("Type my dice")
    margot.sees("What does your die show?")
    margot.context.set_offline(True)
    for _ in range(2):
        margot.tap("3", "#tray .keypad", exact=True)
    margot.sees("only the faces shown were taken")
    expect(margot.at(".typed > i")).to_have_text(["3"])
    margot.close_tray()
    margot.context.set_offline(False)
    margot.sees("No roll was made")
    assert table.revision == before


def test_posts_sent_offline_all_arrive_in_order(table):
    margot = table.margot
    margot.tap("Story", ".tabs")
    margot.context.set_offline(True)
    for words in ("Yes", "Yes", "Behind you!"):
        margot.field("A post").press_sequentially(words)
        margot.tap("Post", ".composer")
    margot.tap("Post", ".composer")
    margot.context.set_offline(False)
    expect(margot.at("#log .post .words")).to_have_text(["Yes", "Yes", "Behind you!"])
    expect(margot.at("field-problem")).to_have_count(0)


def test_a_post_that_is_given_up_on_comes_back_to_its_box(table):
    margot = table.margot
    margot.tap("Story", ".tabs")
    margot.context.set_offline(True)
    margot.field("A post").fill("Behind you!")
    margot.tap("Post", ".composer")
    expect(margot.field("A post")).to_have_value("")
    margot.tap("Give up")
    expect(margot.field("A post")).to_have_value("Behind you!")


def test_z8_the_x_card_and_other_taps_pass_a_picture_and_the_x_card_passes_a_tap(table):
    margot, held = table.seat("player", LAPTOP), []
    margot.page.route("**/portrait/", lambda it: hold_posts(it, held))
    margot.tap("portrait")
    margot.at("#tray [type=file]").set_input_files(
        {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": picture().read()}
    )
    margot.sees("Sending the picture")
    margot.page.evaluate("document.documentElement.dataset.held = true")
    margot.close_tray()
    margot.tap("Stress 2")
    expect(margot.at(".stress .count b")).to_have_text("2")
    margot.page.route("**/number/", lambda it: hold_posts(it, held))
    margot.tap("Rest 2")
    margot.tap("X-card")
    table.dean.sees("The scene is paused")
    assert len(held) == 2


def hold_posts(route, held):
    if route.request.method == "POST":
        held.append(route)
    else:
        route.continue_()


def test_a_request_that_times_out_as_webkit_does_is_not_taken_for_answered(table):
    margot = table.margot
    margot.tap("No Skill")
    margot.sees("60% Failure")
    margot.page.evaluate(
        "() => { window.fetch = () => Promise.reject(new DOMException('', 'AbortError')) }"
    )
    margot.tick("Push", "radio")
    expect(margot.at(".odds")).to_be_hidden()


def test_a_stale_page_offers_a_button_that_reloads_it(table):
    margot = table.margot
    margot.context.clear_cookies(name="bloodink_csrf")
    margot.tap("Mark 1 Stress")
    with margot.page.expect_event("load"):
        margot.tap("Reload", "#toast")
    margot.is_live().tap("Mark 1 Stress")
    expect(margot.at(".stress .count b")).to_have_text("1")


def test_a_double_tap_on_a_chip_ticks_it_once(table):
    margot = table.margot
    margot.tap("Rhetoric")
    chip = margot.control("Too Proud to Beg", "#tray", "checkbox")
    margot.double_tap(chip, between=margot.is_idle)
    expect(chip).to_be_checked()


def test_the_second_half_of_a_double_tap_does_nothing_on_the_page_that_the_first_opened(table):
    dean = table.dean
    dean.page.clock.set_fixed_time("2027-01-01T20:00:00Z")
    dean.page.evaluate("sessionStorage.hurried = true")
    link = dean.control("Margot", "#party", "link").bounding_box()
    place = link["x"] + 10, link["y"] + 10
    with dean.page.expect_event("load"):
        dean.page.mouse.click(*place)
    dean.page.evaluate("window.taps = 0; document.addEventListener('click', () => taps++)")
    dean.page.mouse.click(*place)
    assert dean.page.evaluate("taps") == 0
    dean.page.mouse.click(*place)
    assert dean.page.evaluate("taps") == 1


def test_a_tap_before_the_scripts_have_come_waits_for_them(table):
    margot, held = table.browser_of("player"), []
    margot.page.route("**/js/live/main.*", lambda route: held.append(route))
    margot.page.goto(table.server.url + table.home, wait_until="commit")
    margot.page.get_by_role("button", name="Mark 1 Stress").click()
    held[0].continue_()
    expect(margot.at(".stress .count b")).to_have_text("1")


def test_a_whisper_that_is_given_up_on_comes_back_as_a_whisper(table):
    margot = table.margot
    margot.tap("Story", ".tabs")
    whisper = margot.control("Whisper to the Dean", role="checkbox")
    whisper.check()
    margot.context.set_offline(True)
    margot.field("A post").fill("I poison Corvin")
    margot.tap("Whisper", ".composer")
    whisper.uncheck()
    margot.tap("Give up")
    expect(margot.field("A post")).to_have_value("I poison Corvin")
    expect(whisper).to_be_checked()


def test_z8_an_unsent_x_card_outlives_its_page_and_other_taps_are_reported(table):
    margot = table.margot
    margot.context.set_offline(True)
    margot.tap("Mark 1 Stress")
    margot.tap("X-card")
    # Not a navigation, after which Chromium may keep that tab offline.
    margot.page.close()
    margot.context.set_offline(False)
    margot.move_to_new_tab()
    margot.open(table.home).sees("The page closed before a tap was answered")
    table.dean.sees("The scene is paused")
