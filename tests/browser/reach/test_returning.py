"""Players who have lost their cookies get back in together."""

import re

from playwright.sync_api import expect

from tests.browser.harness.accessibility import check


def test_the_deans_ticks_stay_while_more_players_ask(table, visitor):
    dean = table.dean
    dean.tap("More", ".bar")
    dean.tap(re.compile("Invite|Seats"), "#tray")
    invite = dean.at("#tray input[readonly]").input_value()
    dean.close_tray()

    def ask(number):
        player = visitor().open(invite)
        player.tap("I already play here", role="link")
        player.at(".choice").nth(number).click()
        return player, player.at(".code").inner_text()

    (first, code), (stranger, _) = ask(0), ask(0)
    dean.tap("See who", "#waiting")
    dean.tap(code, "#tray", "checkbox")
    second, other_code = ask(1)
    dean.tap(other_code, "#tray", "checkbox")
    check(dean, "#tray")
    dean.tap("Let them in", "#tray")
    for player in (first, second):
        player.is_live()
    stranger.sees("said no")
    expect(dean.at("#waiting .question")).to_have_count(0)
