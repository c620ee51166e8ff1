"""Two people write in one text, and each sees the other's words arrive."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP
from tests.support.cast import picture

START = "😀 A red door.\n\nA cold room."


def put_caret(person, after):
    person.field("Its words").evaluate(
        """(box, after) => {
            const place = box.value.indexOf(after) + after.length;
            box.focus();
            box.setSelectionRange(place, place);
        }""",
        after,
    )


def all_hold(writers, text):
    for each in writers:
        expect(each.field("Its words")).to_have_value(text)


@pytest.fixture
def writers(table):
    margot, corvin = table.margot, table.seat("other_player", LAPTOP)
    margot.tap("Chronicle", ".tabs")
    margot.field("Find or jot").fill("The lodge")
    margot.tap("Place", "#found", exact=True)
    margot.field("Its words").fill(START)
    corvin.open(margot.page.url).is_live().sees("A cold room.", "#leaf")
    corvin.tap("Write", "#leaf")
    all_hold((margot, corvin), START)
    return margot, corvin


def test_both_type_at_once_and_neither_loses_a_letter_or_the_caret(writers):
    margot, corvin = writers
    put_caret(margot, "door.")
    put_caret(corvin, "room.")
    first = second = ""
    for one, other in ((" It sti", " Nobody "), ("cks ", "sle"), ("fast.", "eps.")):
        for letter, other_letter in zip(one.ljust(8, "\0"), other.ljust(8, "\0"), strict=True):
            margot.page.keyboard.type(letter.strip("\0"))
            corvin.page.keyboard.type(other_letter.strip("\0"))
        first, second = first + one, second + other
        all_hold(writers, f"😀 A red door.{first}\n\nA cold room.{second}")
    expect(margot.at(".rival")).to_have_count(0)


def test_what_is_typed_offline_and_during_a_lost_reply_is_merged_once(writers):
    margot, corvin = writers
    put_caret(margot, "room.")
    margot.context.set_offline(True)
    margot.page.keyboard.type(" A key")
    margot.sees("Not sent yet")
    put_caret(corvin, "door.")
    corvin.page.keyboard.type(" Ajar.")
    expect(corvin.at("#leaf .prose")).to_have_attribute("data-local-state", "Saved")
    margot.page.keyboard.type(" and a bell")
    margot.lose_next_reply()
    margot.context.set_offline(False)
    all_hold(writers, "😀 A red door. Ajar.\n\nA cold room. A key and a bell")
    margot.page.keyboard.type(".")
    all_hold(writers, "😀 A red door. Ajar.\n\nA cold room. A key and a bell.")


def test_a_clash_is_one_box_for_writers_and_readers_and_keeping_both_doubles_nothing(writers):
    margot, corvin = writers
    margot.context.set_offline(True)
    margot.field("Its words").fill(START.replace("red", "blue"))
    corvin.field("Its words").fill(START.replace("red", "green"))
    corvin.tap("Done")
    corvin.sees("A green door.", "#leaf .words")
    margot.context.set_offline(False)
    for person in writers:
        expect(person.at(".rival mark")).to_have_text(["green"])
    corvin.tap("Keep both")
    all_hold([margot], START.replace("red", "blue green"))
    expect(margot.at(".rival")).to_have_count(0)


def test_a_hidden_page_waits_for_a_slow_choice_of_picture(table):
    dean = table.browser_of("dean", LAPTOP)
    dean.page.clock.install()
    dean.open(table.home).is_live().tap("Chronicle", ".pages")
    dean.field("Find or jot").fill("The vault")
    dean.tap("Place", "#found", exact=True)
    with dean.page.expect_file_chooser() as chooser:
        dean.field("A picture").click()
    for _ in range(8):
        dean.page.clock.fast_forward(66_000)
    expect(dean.at("#leaf [data-local-veiled]")).to_have_count(1)
    chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture().read()})
    expect(dean.at("#leaf .picture")).to_be_visible()


@pytest.mark.parametrize("start", ["", "A door.\n"])
def test_two_who_type_at_one_place_and_begin_alike_keep_whole_sentences(writers, start):
    margot, corvin = writers
    margot.field("Its words").fill(start)
    all_hold(writers, start)
    put_caret(corvin, start)
    first = second = ""
    for one, other in (("T", ""), ("", "T"), ("he ", "he "), ("water.", "rope.")):
        margot.page.keyboard.type(one)
        corvin.page.keyboard.type(other)
        first, second = first + one, second + other
        all_hold(writers, f"{start}{second} {first}" if second else start + first)


def test_a_second_tab_that_sends_the_firsts_words_does_not_double_them(writers):
    margot, corvin = writers
    put_caret(margot, "room.")
    margot.page.route("**/write/", lambda route: route.abort())
    margot.page.keyboard.type(" A key")
    margot.sees("Not sent yet")
    margot.page.keyboard.type(" and a bell.")
    margot.new_tab().goto(margot.page.url)
    all_hold([corvin], f"{START} A key and a bell.")
    margot.page.unroute("**/write/")
    expect(margot.at("#unsent")).to_be_hidden()
    margot.page.keyboard.type(" Rung.")
    all_hold(writers, f"{START} A key and a bell. Rung.")
