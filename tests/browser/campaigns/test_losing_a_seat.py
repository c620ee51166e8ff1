"""A page that is no longer its Seat's is emptied, with what the browser kept for it."""

from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP


def manage(dean, member, deed):
    dean.tap("Seats")
    dean.at("#tray summary").get_by_text(member).click()
    dean.tap(deed, "#tray")


def stored(person):
    return person.page.evaluate("Object.values(localStorage).join()")


def draft_a_post(player):
    player.tap("Story", ".tabs")
    player.field("A post").fill("I stole the ledger")
    assert "ledger" in stored(player)


def test_a_plain_page_is_emptied_when_its_member_is_removed(table):
    pat = table.margot
    draft_a_post(pat)
    pat.open(f"{table.home}keeping/").sees("Margot")
    manage(table.dean, "Pat", "Remove")
    expect(pat.at("body")).not_to_contain_text("Margot")
    pat.sees("To the front page")
    assert "ledger" not in stored(pat)


def test_a_former_dean_cannot_go_on_reading_the_content(table):
    dean = table.dean
    manage(dean, "Pat", "Make co-Dean")
    dean.sees("Pat is now a co-Dean", "#log")
    pat = table.browser_of("player", LAPTOP).open(f"{table.home}content/?section=foes")
    pat.sees("College Porter")
    dean.tap("Make a player")
    expect(pat.at("body")).not_to_contain_text("College Porter")
    dean.sees("The TV’s link is replaced", "#log")


def test_a_dean_with_no_password_is_warned_and_signing_out_forgets_their_drafts(table):
    dean = table.dean
    dean.field("A post").fill("The ledger is forged")
    dean.open("/account/").is_idle()
    assert "ledger" in stored(dean)
    dean.tap("Sign out here", role="link")
    dean.sees("The Drowned Provost")
    dean.tap("Sign out anyway")
    dean.control("Sign in", role="link").wait_for()
    assert "ledger" not in stored(dean)


def test_the_recovery_code_is_covered_when_its_device_is_signed_out(table, visitor):
    phone = table.browser_of("player").open("/account/")
    phone.tap("Use on another device")
    laptop = visitor(LAPTOP).open(phone.field("The link").input_value())
    laptop.tap("Sign in on this device")
    laptop.sees("Your tables")
    laptop.open("/account/recovery-code/").sees("Write it down")
    phone.open("/account/").tap("Sign out my other devices")
    laptop.sees("For those who have added a password")


def test_a_seat_taken_by_mistake_is_given_up_for_the_right_one(table, visitor):
    phone = visitor().open(table.keys["invite"])
    phone.field("What shall we call you?").fill("Patricia")
    phone.tap("Take my seat")
    phone.tap("I already play here", role="link")
    phone.tap("Pat", exact=True)
    table.dean.sees(phone.at(".code").inner_text(), "#waiting")
    table.dean.tap("Let in")
    phone.sees("Rhetoric")
    manage(table.dean, "Oli", "Lost phone")
    phone.open(table.dean.field("The link").input_value())
    phone.tap("Give up that seat and take Oli’s")
    phone.sees("Duelling")


def test_the_lost_phone_is_emptied_when_its_seat_moves(table, visitor):
    old_phone = table.margot
    old_phone.tap("Story", ".tabs")
    old_phone.control("Whisper to the Dean", role="checkbox").check()
    old_phone.field("A post").fill("I drowned him")
    old_phone.tap("Whisper", ".composer")
    old_phone.sees("I drowned him", "#log")
    draft_a_post(old_phone)
    manage(table.dean, "Pat", "Lost phone")
    visitor().open(table.dean.field("The link").input_value()).tap("Take my seat")
    expect(old_phone.at("body")).not_to_contain_text("I drowned him")
    expect(old_phone.at("body")).not_to_contain_text("Rhetoric")
    assert "ledger" not in stored(old_phone)


def test_a_demoted_co_dean_keeps_no_whisper_or_draft_and_their_tv_goes_blank(table):
    dean, oli, tv, pat = table.dean, table.corvin, table.tv, table.margot
    manage(dean, "Pat", "Make co-Dean")
    dean.sees("Pat is now a co-Dean", "#log")
    expect(pat.at("body")).to_have_attribute("data-role", "dean")
    oli.tap("Story", ".tabs")
    oli.control("Whisper to the Dean", role="checkbox").check()
    oli.field("A post").fill("I drowned him")
    oli.tap("Whisper", ".composer")
    draft_a_post(pat)
    pat.sees("Oli whispers", "#log")
    dean.tap("Make a player")
    expect(pat.at("#log")).to_contain_text("Pat is now a player")
    expect(pat.at("body")).not_to_contain_text("Oli whispers")
    assert "ledger" not in stored(pat)
    expect(tv.at("body")).not_to_contain_text("Corvin")


def test_a_live_page_is_emptied_when_another_tab_signs_out(table):
    pat = table.margot
    draft_a_post(pat)
    tab = pat.new_tab()
    tab.goto(f"{table.server.url}/sign-out/")
    tab.get_by_role("button", name="Sign out anyway").click()
    expect(pat.at("body")).not_to_contain_text("Rhetoric")
    assert "ledger" not in stored(pat)
