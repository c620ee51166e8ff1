"""What was tapped or typed last stands, and a draft belongs to one form."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP, summary_of

SHORT_PHONE = (390, 664)


def prepare_character(uid):
    from rules.models import Seat
    from sheets.ink.roster import actions
    from sheets.salt.sailors import making

    dean = Seat.objects.get(table__uid=uid, role="dean")
    if dean.table.game == "salt":
        making.make_sailor(dean, "Ilse")
    else:
        actions.set_claimable(
            dean, actions.make_scholar(dean, "Ilse", own=False).uid, claimable=True
        )
    return f"/join/{dean.table.campaign.invite_key}/"


def lend_margot_to_corvins_player(uid):
    from rules.models import Seat
    from sheets.ink.roster import actions
    from sheets.models import Scholar

    margot, corvin = Scholar.objects.filter(table__uid=uid)
    dean = Seat.objects.get(table__uid=uid, role="dean")
    actions.lend_scholar(dean, margot.uid, corvin.player.uid)


def leave_one_class_and_learn_its_skills(uid, scholar):
    from campaigns.editor.actions import upload_pack
    from rules.models import Seat
    from sheets.ink.making import actions

    dean = Seat.objects.get(table__uid=uid, role="dean")
    upload_pack(dean, ONE_CLASS)
    actions.choose(dean, scholar, "class", "orator")
    actions.choose(dean, scholar, "class_skill", "debate")
    actions.set_draft(dean, scholar, draft=False)


ONE_CLASS = (
    b"{version: 1, name: One, classes: [{key: orator, skills: [{name: Debate}]}], end: true}"
)


def direct(table, function, *arguments):
    return table.server.call(
        f"browser.live.test_forms.{function.__name__}", table.keys["uid"], *arguments
    )


def test_a_bracket_and_a_price_replace_each_other(table):
    dean = table.dean
    dean.tap("Prices")
    for item, price, bracket, listed in (
        ("Rope", "3", None, "Cheap · 3 Iron"),
        ("Airship", None, "Legendary", "Legendary · 1000 Iron"),
        ("Tent", "7", "Specialty", "Specialty · 100 Iron"),
        ("Bread", None, None, "Standard · 20 Iron"),
    ):
        dean.field("The item").fill(item)
        if price:
            dean.field("Its price").fill(price)
        if bracket:
            dean.tick(bracket, "radio")
        dean.tap("Set the price")
        dean.sees(f"{item} {listed}", "#tray")


def test_the_mule_test_has_only_what_was_put_into_it(table):
    margot = table.margot
    margot.tap("Scholar", ".tabs")
    margot.tap("Iron Roaches", "#sheet")
    margot.field("The item").fill("Abandoned")
    margot.close_tray()
    margot.tap("Play", ".tabs")
    margot.tap("Mule test")
    expect(margot.field("The item")).to_have_value("")
    margot.field("Its price").fill("15")
    margot.field("Its price").blur()
    margot.sees("15 Iron Roaches if found")
    margot.tick("Standard", "radio")
    margot.sees("20 Iron Roaches if found")
    margot.close_tray()
    margot.tap("Scholar", ".tabs")
    margot.tap("Iron Roaches", "#sheet")
    expect(margot.field("The item")).to_have_value("Abandoned")


def test_a_debt_is_with_whoever_was_named_last(table):
    margot = table.margot
    margot.tap("Scholar", ".tabs")
    margot.tap("Record", "#sheet")
    margot.field("Someone else").fill("The Bur")
    margot.tick("Corvin", "radio")
    margot.tap("Margot owes them")
    table.dean.sees("Margot owes Corvin", "#log")

    margot.tap("Record", "#sheet")
    expect(margot.field("Someone else")).to_have_value("")
    margot.tick("Corvin", "radio")
    margot.field("Someone else").fill("The Bursar")
    expect(margot.control("Corvin", "#tray", "radio")).not_to_be_checked()
    margot.tap("They owe Margot")
    table.dean.sees("The Bursar owes Margot", "#log")


def test_a_pick_from_the_bestiary_takes_only_the_count_from_the_form(table):
    dean = table.dean.go_private()
    dean.tap("Add a Foe")
    dean.field("The Foe’s name").fill("Eel")
    dean.at("#foe-figures summary").click()
    dean.field("Armor", "#tray").fill("19")
    dean.tap("Keep in the bestiary")
    dean.sees("Armor 19", "#bestiary")
    expect(dean.field("Armor", "#tray")).to_have_value("")

    dean.field("The Foe’s name").fill("Wal")
    dean.field("Armor", "#tray").fill("not a number")
    dean.tick("2", "radio")
    dean.tap("Walking Blot", "#bestiary")
    expect(dean.at(summary_of("Walking Blot 2"))).to_be_visible()


def test_a_custom_skill_is_invented_when_the_pack_has_none_left(table):
    direct(table, leave_one_class_and_learn_its_skills, table.keys["margot"])
    margot = table.margot
    margot.tap("Scholar", ".tabs")
    margot.tap("Spend 3 XP")
    margot.tap("Custom Skill", "#tray")
    margot.field("An invented Skill").fill("Falconry")
    margot.tap("Take it")
    margot.sees("2 XP left", "#tray")


@pytest.mark.parametrize("game", ["table", "voyage"])
def test_a_newcomer_on_a_phone_sees_who_is_prepared(request, visitor, game):
    table = request.getfixturevalue(game)
    nadia = visitor(SHORT_PHONE).open(direct(table, prepare_character))
    nadia.at("input[name=name]").fill("Nadia")
    nadia.tap("Take my seat")
    expect(nadia.is_live().control("Ilse", ".desk")).to_be_in_viewport(ratio=1)


def test_a_borrower_prints_the_sheet_that_is_open(table):
    direct(table, lend_margot_to_corvins_player)
    oli = table.browser_of("other_player")
    for name in ("Corvin", "Margot"):
        oli.open(f"{table.home}scholars/{table.keys[name.lower()]}/").is_live()
        oli.tap("More", ".tabs")
        oli.tap("Print a sheet", "#tray", "link")
        expect(oli.at("h1")).to_contain_text(name)


def test_a_foes_open_tray_keeps_what_another_screen_changed(table):
    table.server.call("add_foe", table.keys["uid"], "Ink Hound")
    one, other = table.dean, table.seat("dean", LAPTOP).go_private()
    for dean, figure in ((one, "Armor"), (other, "Competence")):
        dean.tap("More about", summary_of("Ink Hound"))
        dean.tap("Name and figures", "#tray", "summary")
        dean.field(figure, "#tray").fill("7")
    other.tap("Change it")
    one.sees("Deals 7", "#tray")
    one.tap("Change it")
    other.sees("Armor 7 · Deals 7", summary_of("Ink Hound"))


def test_a_skills_tags_can_be_ticked_on_and_off(table):
    margot = table.margot
    margot.tap("Scholar", ".tabs")
    margot.tap("Change the tags of Rhetoric")
    for tag in ("Search", "Social", "Search"):
        margot.tick(tag)
    table.dean.sees("Tags: none", "#log")
