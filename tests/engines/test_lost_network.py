"""A network that drops, one that hangs, and a page that has gone stale."""


def test_taps_wait_out_a_dropped_network_and_the_missed_news_follows(server, table, margot):
    margot.tap("Scholar", ".tabs")
    with margot.network.dropped():
        margot.sees("No connection", "#notices")
        margot.tap_at_once("Rest 9")
        margot.sees("Not sent yet", "#notices")
        margot.tap_at_once("Stress 3")
        server.call("chatter", table["uid"], 1)
    margot.sees("3 / 10 9 / 10", ".track .count")
    margot.is_live().tap("Story", ".tabs")
    margot.sees("Remark 0.", "#log .post")


def test_a_roll_whose_reply_is_lost_is_made_once(server, table, margot):
    margot.tap("Rhetoric", ".rolls")
    margot.is_idle()
    server.call("load_dice", 5, 2, 1, 1)
    before = server.call("revision", table["uid"])
    with margot.network.hanging(losing=["replies"]):
        margot.tap_at_once("Roll", "#tray .go")
        margot.wait(lambda: server.call("revision", table["uid"]) > before, "the roll arrives")
    margot.sees("7", "#tray .total")
    margot.is_live().is_idle()
    assert server.call("revision", table["uid"]) == before + 1


def test_a_tray_whose_request_times_out_shows_no_wrong_odds(margot):
    margot.tap("No Skill", ".rolls")
    margot.sees("60% Failure", ".odds")
    with margot.network.hanging():
        margot.ask("window.timeLimit = 200")
        margot.tap("Push", "#tray")
        margot.sees_no(".odds")
        margot.ask("delete window.timeLimit")
    margot.sees("31% Failure", ".odds")


def test_a_stale_page_has_a_button_that_reloads_it(margot):
    margot.driver.delete_cookie("bloodink_csrf")
    margot.tap("Mark 1 Stress")
    margot.reloads(lambda: margot.tap("Reload", "#toast")).tap("Mark 1 Stress")
    margot.sees("Stress 1", ".track-steps")
