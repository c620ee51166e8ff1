"""Every screen keeps up, and nobody is disturbed."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP, summary_of

HOLD_REPLIES = """() => {
    const send = fetch;
    const held = new Promise((resolve) => (window.release = resolve));
    window.fetch = async (...request) => {
        const reply = await send(...request);
        document.documentElement.dataset.held = true;
        return held.then(() => reply);
    };
}"""


@pytest.mark.postgres
def test_a_roll_reaches_every_screen_and_disturbs_nobody(table):
    dean, margot, tv = table.dean, table.margot, table.tv
    corvin = table.seat("other_player", LAPTOP)
    assert margot.page.evaluate("isSecureContext") is False
    for person in (dean, corvin, tv):
        person.page.evaluate("window.neverReloaded = true")

    corvin.field("A new Flaw").fill("Half a fla")
    corvin.tap("Roll Duelling")
    corvin.tick("d6", "radio")
    corvin.at("#claim-tags summary").click()
    corvin.field("Concept").press_sequentially("Sent down tice")
    for _ in "ice":
        corvin.page.keyboard.press("ArrowLeft")
    dean.tap("Deal", summary_of("Margot"))
    dean.field("From what").fill("A ward on th")

    margot.tap("No Skill")
    margot.tick("Push", "radio")
    margot.sees("and mark 1 Stress")
    margot.press_roll(5, 3)
    margot.sees("Success", "#tray")
    for person in (dean, corvin, tv):
        person.sees("Margot pushes", "#spotlight")
        assert person.page.evaluate("window.neverReloaded")
    corvin.sees("Margot Stress 1", "#companions")
    dean.sees("Stress 1 of 10", "#tray")
    expect(dean.field("From what")).to_have_value("A ward on th")
    expect(dean.field("From what")).to_be_focused()

    # This one redraws Corvin's own sheet and tray, under his hands.
    dean.close_tray()
    dean.tap("Deal", summary_of("Corvin"))
    dean.tap("Deal 2")
    corvin.sees("Corvin · Stress 2", "#tray")
    corvin.page.keyboard.type("w")
    expect(corvin.field("Concept")).to_have_value("Sent down twice")
    expect(corvin.field("A new Flaw")).to_have_value("Half a fla")
    expect(corvin.control("d6", "#claim-penalty", "radio")).to_be_checked()
    expect(corvin.control("Stealth", "#tray", "checkbox")).to_be_visible()


def test_every_phone_tab_shows_the_newest_roll_and_my_offers(table):
    margot = table.margot
    margot.roll("Rhetoric", 9, 3)
    table.corvin.roll("Duelling", 2, 2)
    for tab in ("Play", "Scholar", "Story"):
        margot.tap(tab, ".tabs")
        margot.sees("Corvin tests Duelling", "#log" if tab == "Story" else "#newest")
        margot.sees("Margot: an Additional Effect", "#waiting")
    expect(table.corvin.at(".question")).to_have_count(0)


def test_a_phone_that_slept_is_told_what_it_missed_and_not_the_old_question(table):
    dean, margot = table.dean, table.margot
    dean.sees("connected", summary_of("Margot"))
    margot.roll("Rhetoric", 9, 3)
    margot.close_tray()
    margot.set_asleep(True)
    dean.sees("away", summary_of("Margot"))
    dean.tap("Momentum", "#waiting")
    dean.tap("Deal", summary_of("Margot"))
    dean.tap("Deal 4")
    dean.sees("The Dean deals Margot 4 Stress")
    margot.sees("Catching up")

    margot.set_asleep(False)
    margot.is_live().sees("While you were away")
    margot.sees("The Dean deals Margot 4 Stress", "#away")
    expect(margot.at(".question")).to_have_count(0)
    expect(margot.at(".stress .count b")).to_have_text("4")


def test_a_phone_with_no_network_says_so_and_sends_its_tap_later(table):
    margot = table.margot
    margot.tap("Scholar", ".tabs")
    margot.context.set_offline(True)
    margot.sees("No connection")
    margot.tap("Stress 2")
    margot.sees("Not sent yet")
    margot.tap("Rest 7")
    table.corvin.roll("Duelling", 5, 2)

    margot.context.set_offline(False)
    margot.is_live().sees("Corvin tests Duelling: 7, Success", "#away")
    expect(margot.at(".rest .count b")).to_have_text("7")
    expect(margot.at(".stress .count b")).to_have_text("2")
    expect(margot.at("#unsent")).to_be_hidden()


def test_a_page_outlives_a_restart_with_its_offer_and_its_words(table, server):
    margot, dean = table.margot, table.dean
    margot.roll("Rhetoric", 9, 3)
    margot.tap("Scholar", ".tabs")
    server.stop()
    try:
        margot.sees("No connection")
        margot.field("Notes").fill("Typed in the dark")
        margot.sees("Not sent yet")
        dean.set_asleep(True)
    finally:
        server.start()

    margot.is_live().tap("Choose", "#waiting")
    margot.tap("Aegis", "#tray")
    margot.sees("Takes Aegis", "#tray")
    expect(margot.at(".notes .prose")).to_have_attribute("data-local-state", "Saved")
    dean.set_asleep(False)
    dean.is_live().sees("Margot tests Rhetoric: 12, Triumph", "#away")
    dean.tap("Margot", "#party", "link")
    expect(dean.field("Notes")).to_have_value("Typed in the dark")


def test_a_page_far_behind_reloads_and_keeps_its_draft(table, server):
    margot = table.margot
    margot.tap("Story", ".tabs")
    margot.field("A post").fill("As I was say")
    margot.set_asleep(True)
    server.call("chatter", table.keys["uid"], 60)
    margot.set_asleep(False)
    margot.sees("And many more", "#away")
    margot.is_live().sees("Remark 59.", "#log")
    expect(margot.field("A post")).to_have_value("As I was say")


def test_a_page_whose_socket_cannot_connect_polls(table):
    margot = table.browser_of("player")
    margot.page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(`${url}&since=no`); } }"
    )
    margot.open(table.home).is_live("polling")
    table.corvin.roll("Duelling", 5, 2)
    margot.sees("Corvin tests Duelling", "#newest")
    expect(margot.at("#away .away")).to_have_count(0)


def test_a_roll_whose_reply_is_lost_is_sent_again_and_rolls_once(table, server):
    margot, before = table.margot, table.revision
    margot.page.evaluate(
        """() => {
            const real = fetch;
            window.keys = [];
            window.fetch = async (url, options) => {
                const response = await real(url, options);
                if (options.method !== "POST") return response;
                if (keys.push(options.headers["Idempotency-Key"]) === 1) throw new TypeError();
                return response;
            };
        }"""
    )
    margot.roll("Rhetoric", 5, 3, 1, 1)
    margot.sees("Margot tests Rhetoric: 8, Success", "#tray")
    first, second = margot.page.evaluate("keys")
    assert (first, table.revision) == (second, before + 1)


def test_a_double_tap_on_roll_is_one_roll(table):
    margot, before = table.margot, table.revision
    margot.tap("Rhetoric")
    margot.at("#roll").evaluate("button => { button.click(); button.click(); }")
    margot.sees("Failure", "#tray .card")
    margot.tap("Play", ".tabs")
    margot.tap("Mark 1 Stress")
    expect(margot.at(".stress .count b")).to_have_text("1")
    assert table.revision == before + 2


@pytest.mark.postgres
def test_racing_requests_act_once_a_key(table, server):
    token, before = "t" * 32, table.revision
    cookies = f"bloodink_session={table.keys['sessions']['player']}; bloodink_csrf={token}"

    def roll(key):
        connection = HTTPConnection("127.0.0.1", server.port)
        headers = {"Cookie": cookies, "X-CSRFToken": token, "Idempotency-Key": json.dumps(key)}
        connection.request(
            "POST", f"{table.home}scholars/{table.keys['margot']}/roll/", None, headers
        )
        return connection.getresponse().status

    with ThreadPoolExecutor(12) as threads:
        assert set(threads.map(roll, [key for key in range(8) for _ in range(3)])) == {200}
    assert table.revision == before + 8


def test_a_server_error_is_not_silent(table):
    margot = table.margot
    margot.page.route("**/number/", lambda route: route.fulfill(status=500, body="<h1>Oops</h1>"))
    margot.tap("Mark 1 Stress")
    margot.sees("Something went wrong on the server")
    expect(margot.at(".stress .count b")).to_have_text("0")


def test_the_log_pages_back_without_gaps_or_repeats_while_it_grows(table, server):
    server.call("chatter", table.keys["uid"], 40)
    dean = table.dean
    dean.field("A post").fill("Meanwhile")
    dean.tap("Post", ".composer")
    dean.sees("Meanwhile", "#log")
    dean.tap("Earlier entries")
    dean.sees("The Drowned Provost begins", "#log")
    remarks = [f"Remark {number}." for number in range(40)]
    expect(dean.at("#log .post .words")).to_have_text([*remarks, "Meanwhile"])
    expect(dean.at("#older-button")).to_have_count(0)


def test_a_post_is_shown_to_its_author_even_when_the_push_outruns_the_reply(table, server):
    server.call("chatter", table.keys["uid"], 25)
    margot = table.margot
    margot.tap("Story", ".tabs")
    expect(margot.at("#to-newest")).to_be_visible()
    margot.page.evaluate(HOLD_REPLIES)
    margot.field("A post").fill("Here at last")
    margot.tap("Post", ".composer")
    margot.sees("Here at last", "#log")
    margot.release_requests()
    expect(margot.at("#log .words").last).to_be_in_viewport(ratio=1)


def test_a_page_left_open_keeps_its_newest_rows_and_can_page_back_to_the_rest(table, server):
    dean = table.dean
    for _ in range(6):
        server.call("chatter", table.keys["uid"], 40)
        expect(dean.at("body")).to_have_attribute("data-revision", str(table.revision))
    expect(dean.at("#log > li")).to_have_count(200)
    dean.tap("Earlier entries")
    remarks = [f"Remark {number % 40}." for number in range(240)]
    expect(dean.at("#log .post .words")).to_have_text(remarks[-230:])


def test_an_offline_tap_does_not_erase_what_the_dean_dealt(table):
    margot = table.margot
    margot.tap("Scholar", ".tabs")
    margot.context.set_offline(True)
    margot.tap("Stress 2")
    table.dean.tap("Deal", summary_of("Margot"))
    table.dean.tap("Deal 5")
    table.dean.sees("The Dean deals Margot 5 Stress")
    margot.context.set_offline(False)
    margot.sees("Stress had just been moved to 5")
    expect(margot.at(".stress .count b")).to_have_text("5")


def test_a_player_with_no_scholar_yet_follows_the_log(table, visitor):
    nadia = visitor(LAPTOP).open(table.keys["invite"])
    nadia.field("What shall we call you?").fill("Nadia")
    nadia.tap("Take my seat")
    nadia.is_live()
    table.margot.roll("Rhetoric", 5, 2)
    nadia.sees("Margot tests Rhetoric", "#spotlight")
    nadia.tap("X-card")
    nadia.sees("The scene is paused")


def test_a_page_told_to_reload_first_sends_a_tap_whose_tray_was_closed(table, server):
    margot = table.margot
    margot.tap("Rhetoric")
    margot.sees("Test Rhetoric")
    margot.hold_requests()
    margot.tap("Roll", "#tray .go")
    margot.close_tray()
    server.call("load_dice", 5, 2)
    with margot.page.expect_event("load"):
        leaves_at_once = margot.page.evaluate(
            """async () => {
                let leaving = false;
                navigation.addEventListener("navigate", () => (leaving = true));
                const { body } = document;
                const text = "<hx-reload></hx-reload>";
                await htmx.swap({ text, sourceElement: body, target: body, swap: "none" });
                return leaving;
            }"""
        )
        assert not leaves_at_once
        margot.release_requests()
    margot.sees("Margot tests Rhetoric", "#newest")


def test_a_tray_that_was_on_its_way_when_news_came_catches_up(table):
    dean = table.dean
    dean.page.evaluate(HOLD_REPLIES)
    dean.tap("Deal", summary_of("Margot"))
    dean.is_idle()
    table.margot.tap("Scholar", ".tabs")
    table.margot.tap("Stress 3")
    dean.sees("Margot marks 3 Stress", "#log")
    dean.release_requests()
    dean.sees("Stress 3 of 10", "#tray")
