"""Scenes, faces, posts and clocks, in a Dean's, two players' and the TV's browsers."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness.accessibility import check
from tests.browser.harness.person import LAPTOP

SETUP = "browser.setups.story"
SHORT_PHONE = (390, 720)
TOP = "(row) => Math.round(row.getBoundingClientRect().top)"
LIBRARY, CELLAR = "The Drowned Library", "Meanwhile, in the cellar"


def begin(dean, title, *, words="", staying=()):
    dean.tap("New scene")
    dean.field("The scene’s name").fill(title)
    dean.field("Words to read aloud").fill(words)
    for name in staying:
        dean.tick(name)
    dean.tap("Begin", "#tray")
    expect(dean.at("#scene h2")).to_have_text(title)


def post(person, text, voice=None):
    if voice:
        person.field("Speak as").select_option(label=voice)
    person.field("A post").fill(text)
    person.tap("Post", ".composer", exact=True)
    person.is_idle()


def open_story(player):
    player.tap("Story", "#tabs")
    return player


def row(person, text):
    return person.at("#log > li").filter(has_text=text)


def white_picture():
    file = io.BytesIO()
    Image.new("RGB", (320, 180), "white").save(file, "PNG")
    return {"name": "snow.png", "mimeType": "image/png", "buffer": file.getvalue()}


def has_loaded(person, selector):
    expect(person.at(selector)).not_to_have_js_property("naturalWidth", 0)


@pytest.mark.parametrize("game", ["table", "voyage"])
def test_a_scene_and_what_is_said_in_it_reach_every_screen(request, game):
    table = request.getfixturevalue(game)
    dean, one, other, tv = table.dean, table.margot, table.corvin, table.tv
    begin(dean, LIBRARY, words="The water is at the *third* shelf.")
    for screen in (one, other, tv):
        expect(screen.at("#scene h2")).to_have_text(LIBRARY)
        screen.sees("The water is at the third shelf.", "#said")
        has_loaded(screen, ".backdrop")

    dean.tap("Add to the scene")
    dean.field("Someone who is here").fill("Sister Oake")
    dean.tap("Bring in")
    tv.sees("Sister Oake", ".present")
    dean.field("A picture of your own, up to 20 MB").set_input_files(white_picture())
    for screen in (dean, one, tv):
        expect(screen.at(".backdrop.uploaded")).to_have_js_property("naturalWidth", 320)
    check(dean)
    dean.close_tray()

    post(dean, "“Shall I tell them?”", "As Sister Oake")
    for screen in (one, tv):
        expect(screen.at("#said")).to_contain_text("Sister Oake “Shall I tell them?”")
    expect(row(open_story(other), "Shall I tell")).to_contain_text(re.compile("The (Dean|GM)"))
    post(other, "back after supper", "Aside")
    expect(row(dean, "back after supper")).to_contain_text("aside")
    expect(one.at("#said")).to_contain_text("Shall I tell them?")
    for screen in (one, other, tv):
        check(screen)


def test_the_party_splits_and_a_fight_waits_in_its_scene(table):
    dean, margot, tv = table.dean, table.margot, table.tv
    begin(dean, LIBRARY)
    table.server.call("add_foe", table.keys["uid"], "Ink Hound")
    margot.sees("Ink Hound", "#turns")

    begin(dean, CELLAR, staying=["Margot"])
    expect(margot.at("#turns > *")).to_have_count(0)
    expect(tv.at("#scene h2")).to_have_text(CELLAR)
    dean.sees("In a fight · Margot", "#paused")

    dean.taps = 0
    dean.tap("Cut to", "#paused")
    assert dean.taps == 1
    for screen in (margot, tv):
        screen.sees("Ink Hound", "#turns")
    expect(dean.at("#turns")).to_contain_text("Margot")
    expect(dean.at("#turns")).not_to_contain_text("Corvin")

    dean.tap("End", "#paused", exact=True)
    expect(dean.at("#turns")).to_contain_text("Corvin")
    expect(dean.at("#paused > *")).to_have_count(0)


def test_the_play_tab_fits_a_short_phone_and_its_steppers_count_each_tap(table):
    margot = table.seat("player", SHORT_PHONE)
    skill = margot.at(".roll-buttons > button").first
    before = skill.evaluate(TOP)
    begin(table.dean, LIBRARY, words="The water rises, without a sound. " * 20)
    margot.sees("The water rises", "#said")
    assert skill.evaluate(TOP) == before
    assert margot.at(".desk").evaluate("(desk) => desk.scrollHeight - desk.clientHeight") == 0

    margot.double_tap(margot.control("Mark 1 Stress"))
    expect(margot.at(".track-steps b").first).to_have_text("2")


def test_ink_and_blood_show_on_a_face_wherever_it_is_seen(table):
    screens = table.dean, table.corvin, table.tv
    face = f"#face-{table.keys['margot']}"
    for screen in screens:
        expect(screen.at(f"{face} use")).to_have_count(3)
    table.server.call(f"{SETUP}.stain", table.keys["uid"], table.keys["margot"])
    for screen in screens:
        expect(screen.at(f"{face} .inked")).to_have_attribute("href", re.compile("#stain-1$"))
        expect(screen.at(f"{face} .bloodied")).to_have_count(1)
    for screen in (table.dean, table.tv):
        expect(screen.at(f'.face:has([href="{face}"])')).to_be_visible()


def test_a_post_is_drafted_linked_corrected_and_withdrawn(table):
    dean, margot, corvin = table.dean, open_story(table.margot), open_story(table.corvin)
    begin(dean, LIBRARY)
    dean.tap("Add to the scene")
    dean.field("Someone who is here").fill("The Proctor")
    dean.tap("Bring in")
    dean.close_tray()

    box = margot.field("A post")
    box.press_sequentially("*wades in.*")
    box.press("Shift+Enter")
    box.press("Shift+Enter")
    box.press_sequentially("Corvin, the zqxkey is with [[the pro")
    margot.tap("The Proctor", "#completions")
    margot.page.reload()
    margot.is_live()
    expect(box).to_have_value("*wades in.*\n\nCorvin, the zqxkey is with [[The Proctor]]")
    box.press("Enter")

    posted = row(corvin, "wades in.")
    expect(posted.locator(".words > p")).to_have_count(2)
    expect(posted.locator("em")).to_have_text("wades in.")
    expect(posted).to_contain_text("Names you")
    expect(row(margot, "wades in.")).not_to_contain_text("Names you")
    posted.get_by_role("button", name="The Proctor", exact=True).click()
    expect(corvin.at("#leaf-title")).to_have_text("The Proctor")
    corvin.page.go_back()

    margot.tap(re.compile("^Open Margot"), "#log")
    margot.tap("Correct", "#tray", exact=True)
    margot.field("The post").fill("*wades in.* Nobody touch it.")
    margot.tap("Correct it")
    expect(posted).to_contain_text("corrected")
    # His Chronicle is still open at the page that quoted it.
    corvin.tap("Chronicle", "#tabs")
    for screen in (corvin, margot, table.tv):
        expect(screen.at("body")).not_to_contain_text("zqxkey")
        assert "zqxkey" not in screen.page.content()

    margot.tap(re.compile("^Open Margot"), "#log")
    margot.tap("Withdraw", "#tray")
    open_story(corvin).sees("This post was withdrawn.", "#log")
    assert "Nobody touch it" not in corvin.page.content()


def test_a_post_that_is_too_long_or_rolls_nonsense_is_kept_in_its_box(table):
    margot = open_story(table.margot)
    for text, reason in (("a" * 5001, "room for 5000"), ("I leap.\n/roll 9999d6", "dice")):
        post(margot, text)
        expect(margot.at(".composer field-problem")).to_contain_text(reason)
        expect(margot.field("A post")).to_have_value(text)
    table.server.call("load_dice", 17)
    post(margot, "I leap.\n/roll d20+4 athletics")
    expect(row(table.dean, "I leap.").locator(".posted-roll > b")).to_have_text("21")


def test_the_story_runs_oldest_to_newest_and_can_be_filtered(table):
    dean, margot = table.dean, table.margot
    post(dean, "Before the roll.")
    margot.roll("No Skill", 7)
    post(dean, "After the roll.")
    before, after, card = row(dean, "Before the"), row(dean, "After the"), dean.at("#spotlight")
    expect(after).to_be_in_viewport()
    assert before.evaluate(TOP) < card.evaluate(TOP) < after.evaluate(TOP)

    dean.tap("Story only")
    expect(card).to_be_hidden()
    expect(after).to_be_visible()
    dean.tap("Rolls only")
    expect(card).to_be_visible()
    expect(after).to_be_hidden()


def test_new_entries_move_nothing_that_is_being_read(table):
    margot, uid = open_story(table.margot), table.keys["uid"]
    table.server.call(f"{SETUP}.narrate", uid, 25)
    expect(row(margot, "Verse 24.")).to_be_in_viewport()

    reading = row(margot, "Verse 5.")
    reading.evaluate("(row) => row.scrollIntoView()")
    top = reading.evaluate(TOP)
    table.server.call(f"{SETUP}.narrate", uid, 3, "Chorus")
    expect(margot.at("#to-newest")).to_contain_text("3")
    assert reading.evaluate(TOP) == top

    margot.tap("Newer")
    expect(row(margot, "Chorus 2.")).to_be_in_viewport()
    expect(margot.at("#tabs .unread-count")).to_be_empty()


def test_the_unread_mark_follows_a_seat_between_devices(table):
    phone, uid = table.margot, table.keys["uid"]
    table.server.call(f"{SETUP}.narrate", uid, 40)
    expect(phone.at("#tabs .unread-count")).to_have_text("40")
    expect(phone.page).to_have_title(re.compile(r"^\(40\) "))
    laptop = table.browser_of("player", LAPTOP).open("/")
    laptop.sees("40 unread")

    laptop.open(table.home).is_live()
    first = row(laptop, "Verse 0.")
    expect(first).to_have_attribute("data-local-new", re.compile("^New since "))
    expect(first).to_be_in_viewport()
    laptop.tap("Newer")
    expect(phone.at("#tabs .unread-count")).to_be_empty()
    expect(phone.page).not_to_have_title(re.compile(r"^\("))


def test_a_page_in_the_background_counts_in_its_title_and_sounds_only_if_asked(table):
    margot = table.browser_of("player")
    margot.page.add_init_script(
        """addEventListener("DOMContentLoaded", () => (window.notes = 0));
        OscillatorNode.prototype.start = () => (window.notes += 1);
        OscillatorNode.prototype.stop = () => {};
        Object.defineProperty(window, "timingOverrides", {
            value: { ...window.timingOverrides, unreadCheck: 100 }, writable: false,
        });"""
    )
    margot.open(table.home).is_live()
    post(table.dean, "Unheard.")
    expect(margot.page).to_have_title(re.compile(r"^\(1\) "))
    with margot.page.expect_response(re.compile("/story/unread/")):
        open_story(margot)
    expect(margot.at("#sound")).not_to_be_checked()
    margot.tap("Sound", role="checkbox")
    margot.page.wait_for_function("() => notes === 1")

    margot.set_asleep(True)
    post(table.dean, "Heard.")
    margot.page.wait_for_function("() => notes === 2")
    expect(margot.page).to_have_title(re.compile(r"^\(\d\) "))


def test_a_whisper_goes_to_several_players_and_never_to_the_tv(table):
    dean, margot, corvin, tv = table.dean, table.margot, table.corvin, table.tv
    dean.tap("Whisper to a player")
    dean.tick("Pat")
    dean.tick("Oli")
    dean.field("The whisper").fill("The zqxdoor is ajar.")
    dean.tap("Whisper", "#tray", exact=True)
    for player in (margot, corvin):
        player.tap("Read", "#waiting")
        player.sees("The zqxdoor is ajar.", "#tray")
    post(dean, "All is quiet.")
    tv.sees("All is quiet.", "#said")
    assert "zqxdoor" not in tv.page.content() + dean.at("#log").inner_html()


def test_a_clock_is_ticked_and_undone_and_a_sealed_one_reaches_nobody(table):
    dean, margot, tv = table.dean, table.margot, table.tv
    for name, is_sealed in (("The zqxplot", True), ("The water rises", False)):
        dean.tap("New clock", "#clocks")
        dean.field("The clock’s name").fill(name)
        dean.tick("4", "radio")
        if is_sealed:
            dean.tick("Sealed")
        dean.tap("Start it")
        expect(dean.at("#tray > *")).to_have_count(0)
    dean.tap("Tick Sealed clock 1")
    dean.double_tap(dean.control("Tick The water rises"))
    for screen in (margot, tv):
        screen.sees("2 of 4", "#clocks")
    for screen in (dean, margot, tv):
        assert "zqxplot" not in screen.page.content()

    dean.tap("1 → 2 of 4", "#log")
    dean.tap("Undo", "#tray")
    tv.sees("1 of 4", "#clocks")
    dean.close_tray()

    dean.tap(re.compile("^Sealed clock 1"), "#clocks")
    dean.tap("Reveal to the table")
    tv.sees("The zqxplot", "#clocks")


def test_words_typed_for_one_purpose_are_not_published_for_another(table):
    dean, margot = table.dean, table.margot
    dean.field("A post").fill("The bosun did it")
    dean.tap("Whisper to a player")
    expect(dean.field("The whisper")).to_have_value("The bosun did it")
    expect(dean.at("#remark")).to_have_value("")
    dean.close_tray()

    dean.tap("New scene")
    expect(dean.at(".has-details")).to_be_hidden()
    dean.field("Words to read aloud").fill("The bosun confesses.")
    dean.close_tray()
    dean.tap("New scene")
    dean.tap("Start afresh")
    dean.close_tray()
    dean.tap("New scene")
    dean.field("The scene’s name").fill(LIBRARY)
    dean.tap("Begin", "#tray")
    expect(margot.at("#scene h2")).to_have_text(LIBRARY)
    assert "bosun" not in margot.page.content()
