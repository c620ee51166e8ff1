"""Amendments and requests, as they reach other people's open pages."""

from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP


def test_an_open_amend_tray_keeps_the_serendipity_spent_meanwhile(table):
    dean, margot = table.dean, table.margot
    margot.roll("Rhetoric", 2, 1)
    dean.tap("Amend", "#spotlight")
    dean.tick("Too Proud")
    margot.tap("Triumph", "#tray")
    margot.tap("Spend it", "#tray")
    expect(dean.control("Serendipity", "#tray", "checkbox")).to_be_checked()
    expect(dean.control("Too Proud", "#tray", "checkbox")).to_be_checked()
    dean.tap("Amend the test", "#tray")
    margot.sees("2 becomes a Triumph", "#tray")


def test_an_open_ask_follows_an_amended_answer(table, server):
    server.call("browser.sheets.test_amending.ask_everyone", table.keys["uid"])
    dean, margot = table.dean, table.margot
    dean.tap("2 to roll", "#waiting")
    margot.tap("Roll it", "#waiting")
    margot.press_roll(3)
    dean.sees("3, Failure", "#tray")
    margot.tap("Triumph", "#tray")
    margot.tap("Spend it", "#tray")
    dean.sees("10, Triumph", "#tray")


def test_a_maxed_caster_asks_for_a_sacrifice_and_her_misspell_is_dealt(table, server):
    server.call("browser.sheets.test_amending.prepare_casting", table.keys["uid"])
    dean, margot, corvin = table.dean, table.margot, table.corvin
    margot.tap("Stet", ".desk")
    margot.tick("Corvin")
    margot.tap("Ask Corvin to bear it", "#tray")
    corvin.tap("Bear it", "#waiting")
    margot.tick("From Corvin", "radio")
    margot.sees("mark 1 of Corvin’s Stress", "#tray")
    margot.press_roll(8)
    margot.close_tray()

    server.call("load_dice", 19)
    dean.tap("Roll the Misspell", "#waiting")
    dean.tap("Deal 1 Stress", "#waiting")
    corvin.sees("Blood Clot?", "#waiting")
    corvin.tap("Look", "#waiting")
    corvin.tap("Blood Clot", "#tray")
    corvin.sees("Blood Clot from Corvin", "#tray")


def test_waiting_lists_as_many_as_it_counts_beside_an_open_card(table, server):
    margot = table.seat("player", LAPTOP)
    margot.roll("Roll Rhetoric", 9, 3)
    server.call("browser.sheets.test_amending.ask_everyone", table.keys["uid"])
    margot.sees("Waiting · 2", "#waiting")
    expect(margot.at("#waiting .question:visible")).to_have_count(2)


def dean_of(uid):
    from rules.models import Seat

    return Seat.objects.get(table__uid=uid, role="dean")


def ask_everyone(uid):
    from sheets.ink.requests import actions

    actions.ask_for_test(dean_of(uid))


def prepare_casting(uid):
    from sheets.ink.magic import actions
    from sheets.ink.party import Party
    from sheets.ink.sheet import tracks
    from tests.support.cast import learn

    dean = dean_of(uid)
    margot, corvin = (each.uid for each in Party(dean.table))
    learn(dean, margot, "Sunder")
    learn(dean, corvin, "Blood Clot")
    actions.grant_spell(dean, margot, key="stet")
    tracks.set_track(dean, margot, "stress", 10)
