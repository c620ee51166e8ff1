"""A fight, with a Dean and two players."""

from playwright.sync_api import expect

from tests.browser.harness.fight_steps import add_foe, foe_attacks
from tests.browser.harness.person import summary_of


def test_a_fight_is_played_and_survives_a_restart(table, server):
    server.call("teach", table.keys["uid"], {"Margot": ["Blood Clot"], "Corvin": ["Vampiric"]})
    dean, margot, corvin, tv = table.dean.go_private(), table.margot, table.corvin, table.tv
    add_foe(dean, "Ink Hound", "Not Folk", Blood_Stain=1)
    add_foe(dean, "The Proctor", "May Defend", Competence=3, Damage_dice="d6")
    corvin.sees("Your side’s turn")
    tv.sees("Now: Margot or Corvin")

    corvin.tap("Attack", ".rolls")
    corvin.tick("Ink Hound", "radio")
    corvin.press_roll(10, 2)
    corvin.sees("Critical Hit", "#tray")
    corvin.sees("Ink Hound marks Stress", "#tray")
    dean.sees("Ink Hound marks 2", "#spotlight")
    corvin.tap("Momentum", "#tray")
    expect(corvin.control("Momentum", "#tray")).to_have_attribute("aria-pressed", "true")
    corvin.close_tray()

    foe_attacks(dean, "The Proctor", "Corvin", 8)
    corvin.sees("unless a Defense makes 9", "#waiting")
    server.stop()
    try:
        corvin.is_live("offline")
    finally:
        server.start()
    for person in (dean, margot, corvin):
        person.is_live()
    server.call("load_dice", 7, 6, 1)
    corvin.tap("Defend for 1 Rest", "#waiting")
    corvin.sees("a tie loses", "#tray")
    corvin.sees("Corvin marks 8", "#tray")

    margot.sees("Your turn")
    margot.tap("The Proctor attacks Corvin", "#newest")
    margot.tap("Blood Clot", "#tray")
    corvin.sees("Corvin marks 6", "#tray")
    corvin.close_tray()
    corvin.sees("Corvin: Resist (Flaw)", "#waiting")
    margot.close_tray()
    margot.tap("End turn")
    dean.sees("Now: Ink Hound", "#turns")

    margot.set_asleep(True)
    foe_attacks(dean, "Ink Hound", "Margot", 7, 3)
    dean.tap("Take the hit", "#spotlight")
    dean.sees("Margot marks 3", "#spotlight")
    margot.set_asleep(False)
    margot.sees("Margot marks 3", "#away")
    expect(margot.at("#waiting .question")).to_have_count(0)
    dean.sees("Round 2", "#turns")

    corvin.tap("Attack", ".rolls")
    corvin.tick("The Proctor", "radio")
    corvin.sees("Depravity", "#tray .pool")
    corvin.press_roll(5)
    server.call("load_dice", 4)
    dean.tap("Defend for 1 Rest", "#spotlight")
    corvin.tap("Vampiric", "#tray")
    corvin.sees("Vampiric: Stress 6 → 4", "#tray")

    dean.tap("More about Ink Hound")
    dean.tap("Players see its figures", "#tray")
    tv.sees("Stress 2 of 10")
    dean.tap("Fled", "#tray")
    margot.sees("Fled", "#turns")
    dean.tap("End encounter")
    expect(margot.at("#turns")).to_be_hidden()


def test_a_player_and_the_dean_answer_at_the_same_moment_and_it_counts_once(table, server):
    dean, margot = table.dean, table.margot
    add_foe(dean, "Ink Hound")
    foe_attacks(dean, "Ink Hound", "Margot", 8)
    buttons = [
        dean.control("Take the hit", "#spotlight"),
        margot.control("Take the hit", "#waiting"),
    ]
    for person, button in zip((dean, margot), buttons, strict=True):
        person.hold_requests()
        button.click()
    before = table.revision
    for person in (dean, margot):
        person.release_requests()
    server.wait_until_idle()
    expect(margot.at(".stress .count b")).to_have_text("2")
    told = [person.at("#toast").text_content() for person in (dean, margot)]
    assert (table.revision, sorted(told)) == (
        before + 1,
        ["", "That Attack no longer waits for an answer."],
    )


def test_a_staged_encounter_and_an_ability_from_the_sheet(table, server):
    server.call("teach", table.keys["uid"], {"Margot": ["Altruist", "Vigilance"]})
    dean, margot = table.dean, table.margot
    dean.tap("Staged…")
    dean.field("The encounter’s name").fill("The lodge")
    dean.tap("Stage it")
    dean.tap("Add a Foe", "#tray")
    dean.tick("3", "radio")
    dean.tap("College Porter", "#tray")
    dean.sees("College Porter 3", "#tray")
    expect(margot.at("body")).not_to_contain_text("Porter")
    dean.at("#tray").get_by_text("Reveal…").click()
    dean.tap("Yes, to the whole table")
    margot.sees("College Porter 3", "#turns")
    dean.tap("Surprise…")
    dean.sees("Margot cannot be Surprised", "#tray")
    dean.close_tray()

    margot.tap("Altruist", ".rolls")
    margot.tick("Corvin")
    margot.tap("Face danger for them")
    dean.sees("Armor 3", summary_of("Corvin"))
    margot.tap("End: Altruist")
    dean.sees("Armor 2", summary_of("Corvin"))

    dean.tap("Deal", summary_of("Margot"))
    dean.at("#deal-also summary").click()
    dean.tick("Corvin")
    dean.tap("Deal 2")
    dean.sees("The Dean deals Margot and Corvin 2 Stress", "#spotlight")
