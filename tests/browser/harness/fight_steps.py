"""Sequences of taps that several fight tests share."""

from playwright.sync_api import expect

from tests.browser.harness.person import summary_of


def add_foe(dean, name, *chips, dice=None, **figures):
    dean.tap("Add a Foe")
    dean.field("The Foe’s name").fill(name)
    dean.at("#foe-figures summary").click()
    for chip in chips:
        dean.tick(chip)
    for group, die in (dice or {}).items():
        dean.at("#tray").get_by_role("group", name=group).get_by_label(die).click()
    for label, value in figures.items():
        dean.field(label.replace("_", " "), "#tray").fill(str(value))
    dean.tap("Add it", "#tray")
    expect(dean.at(summary_of(name))).to_be_visible()


def foe_attacks(dean, foe, target, *faces):
    dean.server.call("load_dice", *faces)
    dean.tap("Attacks…", summary_of(foe))
    dean.tap(target, "#tray")
    dean.sees(f"{foe} attacks {target}", "#spotlight")
