"""A short evening, from the invitation on."""

from io import BytesIO

from PIL import Image
from selenium.webdriver import Keys


def is_drawn(face):
    """Inside its frame, a silhouette is part ink and part paper. An empty one is all paper."""
    picture = Image.open(BytesIO(face.screenshot_as_png)).convert("L")
    width, height = picture.size
    shades = picture.crop((width // 5, height // 5, width * 4 // 5, height * 4 // 5)).histogram()
    return 0.2 < sum(shades[:128]) / sum(shades) < 0.95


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


def test_a_scene_and_a_post_with_a_link_and_a_face(margot, dean, lodge):
    dean.tap("New scene")
    dean.field("The scene’s name").send_keys("The Drowned Library", Keys.ENTER)
    margot.sees("The Drowned Library", "#scene")
    margot.until("arguments[0].naturalWidth > 0", margot.at(".backdrop"))

    margot.tap("Story", ".tabs")
    margot.field("A post").send_keys("I go down to [[The cr")
    margot.tap("The crypt", "#completions")
    margot.tap("Post", ".composer")
    dean.sees("1", ".tabs .unread-count")
    dean.tap("Story", ".tabs")
    for person in (margot, dean):
        person.sees("The Drowned Library", "#log .scene-heading")
        person.sees("I go down to The crypt", "#log .post")
        person.wait(lambda it=person: is_drawn(it.at("#log .post .face")), "the face is drawn")
    dean.sees_no(".tabs .unread-count:not(:empty)")
    dean.tap("The crypt", "#log .words")
    dean.sees("Damp.", "#leaf")


def test_a_double_tap_acts_once(server, table, margot):
    margot.tap("Scholar", ".tabs")
    margot.double_tap(margot.control("Stress 3"))
    before = server.call("revision", table["uid"])
    margot.double_tap(margot.control("Blood Stain 5"))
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


def test_the_box_for_a_post_is_in_sight_on_a_phone_on_its_side(server, table, margot):
    server.call("chatter", table["uid"], 30)
    margot.resize((844, 390)).tap("Story", ".tabs")
    margot.sees("Remark 29.", "#log .post")
    assert margot.ask("tester.inSight(arguments[0])", margot.field("A post"))
    margot.field("A post").send_keys("Behind you!", Keys.ENTER)
    margot.sees("Behind you!", "#log .post")


def test_the_browser_is_not_told_that_it_is_too_old(margot):
    assert margot.ask("getComputedStyle(document.getElementById('old-browser')).display") == "none"
