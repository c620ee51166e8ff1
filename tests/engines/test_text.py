"""Typing, reading and links."""

from selenium.webdriver import Keys

LONG = "A poet of the lower stacks, who owes the Bursar more than a scholarship could ever repay"
LINES_SHOWN = """(() => {
    const [box] = arguments;
    const line = parseFloat(getComputedStyle(box).lineHeight);
    return box.scrollHeight <= box.clientHeight + 1 && Math.floor(box.clientHeight / line);
})()"""
UNDERLINED = "getComputedStyle(arguments[0]).textDecorationLine === 'underline'"


def test_a_long_text_on_the_sheet_is_shown_whole(margot):
    margot.tap("Scholar", ".tabs")
    margot.field("Concept").send_keys(LONG)
    margot.at('[data-local-state="Saved"]')
    assert margot.until(LINES_SHOWN, margot.field("Concept")) > 1

    margot.reloads(margot.driver.refresh)
    assert margot.field("Concept").get_property("value") == LONG
    assert margot.until(LINES_SHOWN, margot.field("Concept")) > 1
    margot.field("Concept").click()
    margot.ask("document.activeElement.select()")
    margot.press("A poet")
    margot.until(f"{LINES_SHOWN} === 1", margot.field("Concept"))


def test_links_to_rules_and_pages_are_underlined_and_lead_there(margot, lodge):
    margot.tap("Scholar", ".tabs")
    assert margot.ask(UNDERLINED, margot.at(".stress .cite"))
    margot.tap("Stress", ".stress .label")
    margot.at("#tray-rule")

    link = margot.open(lodge).control("The crypt", "#leaf .words")
    assert margot.ask(UNDERLINED, link)
    margot.tap("The crypt", "#leaf .words")
    margot.sees("Damp.", "#leaf")


def test_two_writers_see_each_others_words_and_keep_their_carets(margot, dean, lodge):
    def both_hold(text):
        for writer in (margot, dean):
            writer.until("arguments[0].value === arguments[1]", writer.field("Its words"), text)

    for writer in (margot, dean):
        writer.open(lodge).sees("A red door.", "#leaf")
        writer.tap("Write", "#leaf")
        writer.until("document.activeElement === arguments[0]", writer.field("Its words"))
    margot.ask("document.activeElement.setSelectionRange(11, 11)")

    first = second = ""
    for one, other in ((" It sti", " Nobody "), ("cks.\n\n\n\n\n\nAjar.", "sleeps.")):
        margot.press(one.replace("\n", Keys.ENTER))
        dean.press(other)
        first, second = first + one, second + other
        both_hold(f"A red door.{first}\n\nIt stands above [[The crypt]].{second}")
    assert dean.until(LINES_SHOWN, dean.field("Its words")) >= 9

    with margot.network.dropped():
        margot.press(" A key.")
        margot.sees("Not sent yet", "#notices")
        dean.press(" A bell.")
        dean.at('[data-local-state="Saved"]')
    both_hold(f"A red door.{first} A key.\n\nIt stands above [[The crypt]].{second} A bell.")
    margot.sees_no(".rival")
