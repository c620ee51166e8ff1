"""A short evening, from the invitation on."""

from selenium.webdriver import Keys


def test_joining_making_a_scholar_and_rolling(server, table, guest, dean):
    guest.open(table["invite"]).at("input[name=name]").send_keys("Yan")
    guest.tap("Take my seat")
    guest.is_live().field("Your Scholar’s name").send_keys("Ysolde")
    assert guest.ask("isSecureContext") is False
    guest.tap("Make my Scholar")
    for choice in (
        *("Next: Past", "Chapel Foundling", "Next: Class", "Occultist"),
        *("Next: Skills", "Ciphers", "Forbidden Lore", "Forgery", "Next: Kit", "bone stylus"),
        "Play now",
    ):
        guest.tap(choice, "#tray")
    dean.sees("Occultist", '.summary[aria-label="Ysolde"]')

    guest.tap("Play", ".tabs")
    guest.tap("Ciphers", ".rolls")
    guest.tap("Chapel Foundling", "#tray")
    server.call("load_dice", 5, 2)
    guest.tap("Roll", "#tray .go")
    guest.sees("8", "#tray .total")
    dean.sees("8 Success Ysolde tests Ciphers", "#newest")
    guest.press(Keys.ESCAPE)

    guest.tap("Forgery", ".rolls")
    guest.tap("Type my dice")
    for face in ("2", "1"):
        guest.tap(face, "#tray .keypad")
    dean.sees("3 Failure Ysolde tests Forgery", "#newest")


def test_a_double_tap_acts_once(server, table, margot):
    margot.double_tap(margot.control("Stress 3"))
    margot.tap("Scholar", ".tabs")
    before = server.call("revision", table["uid"])
    margot.double_tap(margot.control("Blood Stain 5"))
    margot.tap("Play", ".tabs")
    margot.tap("Rest 4")
    margot.sees("3 / 10 4 / 10", ".track .count")
    assert server.call("revision", table["uid"]) == before + 2


def test_the_first_tap_in_a_tray_ticks_its_chip_and_moves_nothing(margot):
    margot.tap("Rhetoric", ".rolls")
    place = margot.control("Too Proud to Beg", "#tray").rect
    margot.tap("Old Money", "#tray")
    margot.at("#chip-background :checked")
    margot.is_idle()
    assert margot.control("Too Proud to Beg", "#tray").rect == place


def test_tab_goes_round_a_tray_and_keeps_its_ticks(margot):
    margot.tap("Rhetoric", ".rolls")
    margot.tap("Old Money", "#tray")
    margot.is_idle()
    margot.control("Roll", "#tray .go").send_keys(Keys.TAB)
    margot.until("tester.nameOf(document.activeElement) === 'Close'")
    margot.driver.switch_to.active_element.send_keys(Keys.SHIFT, Keys.TAB)
    margot.until("document.activeElement.id === 'roll'")
    margot.at("#chip-background :checked")


def test_the_remark_box_is_in_sight_on_a_phone_on_its_side(server, table, margot):
    server.call("chatter", table["uid"], 30)
    margot.resize((844, 390)).tap("Log", ".tabs")
    margot.sees("Remark 29.", "#log")
    assert margot.ask("tester.inSight(arguments[0])", margot.field("A remark"))
    margot.field("A remark").send_keys("Behind you!", Keys.ENTER)
    margot.sees("Behind you!", "#log")


def test_the_browser_is_not_told_that_it_is_too_old(margot):
    assert margot.ask("getComputedStyle(document.getElementById('old-browser')).display") == "none"
