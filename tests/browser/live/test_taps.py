"""How many taps each action takes, and that each shows at once that it was taken."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.harness.fight_steps import foe_attacks
from tests.browser.harness.person import summary_of

# From the Play tab, the Dean's Table or the card in question. Each chip adds one.
BUDGET = {
    "Skill roll": 2,
    "offer": 1,
    "Stress or Rest": 1,
    "Attack": 3,
    "Defend or take the hit": 1,
    "Help": 3,
    "Search a slot": 5,
    "hint": 2,
    "a Foe attacks": 2,
    "deal Stress": 2,
    "Undo": 2,
    "Salt roll": 1,
}


@contextmanager
def spends(person, action, more=0):
    before = person.taps
    yield
    assert person.taps - before == BUDGET[action] + more


@pytest.fixture
def fight(table):
    for name in ("Ink Hound", "The Proctor"):
        table.server.call("add_foe", table.keys["uid"], name)
    return table


def test_a_skill_roll_a_chip_an_additional_effect_and_a_revel(table):
    margot = table.margot
    with spends(margot, "Skill roll"):
        margot.roll("Rhetoric", 7, 2)
        margot.sees("Success", "#tray")
    margot.close_tray()
    with spends(margot, "Skill roll", more=1):
        margot.tap("Rhetoric", ".desk")
        margot.tick("Old Money")
        margot.press_roll(7, 2)
        margot.sees("Triumph", "#tray .verdict")
    with spends(margot, "offer"):
        margot.tap("Momentum", "#tray")
        margot.sees("Momentum +1", "#sheet")
    table.server.call("load_dice", 3)
    with spends(margot, "offer"):
        margot.tap("Revel in your blood", "#tray")
        margot.sees("Blood History", "#tray")


def test_real_dice_take_one_more_tap_for_each_face(table):
    margot = table.margot
    with spends(margot, "Skill roll", more=3):
        margot.tap("Rhetoric", ".desk")
        margot.tap("Type my dice")
        margot.type_faces(3, 4, 1)
        margot.sees("Margot tests Rhetoric: 8", "#history")


def test_marking_and_clearing_stress_spending_and_regaining_rest_and_undo(table):
    margot = table.margot
    for step, track, value in (
        ("Mark 1 Stress", "Stress", "1"),
        ("Clear 1 Stress", "Stress", "0"),
        ("Spend 1 Rest", "Rest", "9"),
        ("Regain 1 Rest", "Rest", "10"),
    ):
        with spends(margot, "Stress or Rest"):
            margot.tap(step)
            expect(margot.at(".track-steps").filter(has_text=track).locator("b")).to_have_text(
                value
            )
    margot.tap("Scholar", ".tabs")
    for track, box in (("Stress", "3"), ("Stress", "2"), ("Rest", "4"), ("Rest", "6")):
        with spends(margot, "Stress or Rest"):
            margot.tap(f"{track} {box}")
            expect(margot.at(f".{track.lower()} .count b")).to_have_text(box)
    margot.tap("Story", ".tabs")
    with spends(margot, "Undo"):
        margot.tap("Rest 4 → 6", "#log")
        margot.tap("Undo", "#tray")
        expect(margot.at(".rest .count b")).to_have_text("4")


def test_in_a_fight_any_box_is_one_tap_from_the_play_tab(fight):
    margot = fight.margot
    for track, box in (("Stress", "3"), ("Rest", "4")):
        with spends(margot, "Stress or Rest"):
            margot.tap(f"{track} {box}")
            expect(margot.at(f".{track.lower()} .count b")).to_have_text(box)


def test_help(table):
    margot, corvin = table.margot, table.corvin
    margot.roll("Rhetoric", 7, 2)
    corvin.sees("Margot tests Rhetoric", "#newest")
    with spends(corvin, "Help"):
        corvin.tap("Help", ".desk")
        corvin.tick("Duelling", "radio")
        corvin.press_roll(5, 2)
        margot.sees("Help from Corvin", "#tray")


def test_an_attack(fight):
    corvin = fight.corvin
    with spends(corvin, "Attack"):
        corvin.tap("Attack", ".rolls")
        corvin.tick("The Proctor", "radio")
        corvin.press_roll(10, 2)
        corvin.sees("The Proctor marks Stress", "#tray")


def test_a_foe_attacks_and_is_defended_against_or_not(fight):
    dean, corvin = fight.dean, fight.corvin
    with spends(dean, "a Foe attacks"):
        foe_attacks(dean, "Ink Hound", "Corvin", 7)
    with spends(corvin, "Defend or take the hit"):
        corvin.tap("Take the hit", "#waiting")
        corvin.sees("Corvin marks 2", "#tray")
    corvin.close_tray()
    foe_attacks(dean, "The Proctor", "Corvin", 7)
    fight.server.call("load_dice", 9)
    with spends(corvin, "Defend or take the hit"):
        corvin.tap("Defend for 1 Rest", "#waiting")
        dean.sees("Holds", "#log")


@pytest.mark.parametrize("hints", [0, 1])
def test_a_search(table, hints):
    table.server.call("open_mystery", table.keys["uid"])
    margot = table.margot
    margot.tap("Inquiries", ".tabs")
    with spends(margot, "Search a slot", more=hints * BUDGET["hint"]):
        margot.tap(re.compile("^Motive"), "#inquiries")
        margot.tick("Rhetoric", "radio")
        margot.press_roll(6, 3, 48)
        if hints:
            margot.tap("Buy a hint", "#tray", role="summary")
            margot.tap("Which half, for 1 Stress", "#tray")
            margot.sees("1–50", "#hinted")
        # A tap on the middle of the line, with no dragging.
        margot.tap("Drag the guess", "#tray", role="slider")
        margot.tap(re.compile("Lock in 5[01]"))
        margot.sees("Margot finds the Motive")


def test_the_dean_deals_stress_and_undoes_it(table):
    dean = table.dean
    stress = dean.at(f"{summary_of('Margot')} .small-track b").first
    with spends(dean, "deal Stress"):
        dean.tap("Deal", summary_of("Margot"))
        dean.tap("Deal 2")
        expect(stress).to_have_text("2")
    with spends(dean, "Undo"):
        dean.tap("Open or undo")
        dean.tap("Undo", "#tray")
        expect(stress).to_have_text("0")


def test_a_salt_roll_with_the_servers_dice_and_with_real_ones(voyage):
    maren = voyage.seat("player")
    voyage.server.call("load_dice", 1)
    with spends(maren, "Salt roll"):
        maren.tap("Roll SALT")
        maren.sees("Maren rolls SALT", "#spotlight")
    maren.tap("Own dice", role="checkbox")
    with spends(maren, "Salt roll", more=1 + 2):
        maren.tap("Prepared", role="checkbox")
        maren.tap("Roll BLOOD")
        maren.type_faces(5, 6)
        maren.sees("Maren rolls BLOOD", "#spotlight")


# Presses each control in turn, and reads its style before the browser could paint again.
UNMOVED = """(part) => {
    const goesToServer = (each) => each.matches("[hx-get], [hx-post]")
        || (each.type === "submit" && each.form?.matches("[hx-get], [hx-post]"));
    // The tray's come first, since some of the page's close it.
    const buttons = [...part.querySelectorAll("button:enabled")].filter(goesToServer).reverse();
    const unmoved = buttons.filter((button) => {
        const before = getComputedStyle(button).opacity;
        button.click();
        const after = getComputedStyle(button).opacity;
        // A form that is waiting takes no second tap.
        button.closest("[aria-busy]")?.removeAttribute("aria-busy");
        return after >= before && button.form?.checkValidity() !== false;
    });
    return [buttons.length, unmoved.map((button) => button.outerHTML)];
}"""


@pytest.mark.parametrize("game", ["ink", "salt"])
@pytest.mark.parametrize("who", ["dean", "player"])
def test_every_button_looks_taken_before_its_reply(server, visitor, game, who):
    table = server.call("browser.setups.tour.busy_table", game)
    person = visitor(session=table[who], reduced_motion="no-preference").open(table["home"])
    person.is_live().tap("More", ".tabs")
    person.sees("You sit here as", "#tray")
    person.hold_requests()
    pressed, unmoved = person.at("body").evaluate(UNMOVED)
    assert (pressed > 20, unmoved) == (True, [])


def test_a_tap_looks_taken_through_a_push_and_behind_another_and_then_no_longer(table):
    margot, dean = table.margot, table.dean
    buttons = [margot.control("Spend 1 Rest"), margot.control("Rhetoric", ".rolls")]
    margot.hold_requests()
    for button in buttons:
        button.click()
    dean.tap("Deal", summary_of("Margot"))
    dean.tap("Deal 2")
    expect(margot.at(".stress .count b")).to_have_text("2")
    for button in buttons:
        expect(button).to_have_css("opacity", "0.6")
    margot.release_requests()
    for button in buttons:
        expect(button).to_have_css("opacity", "1")


def test_a_link_and_a_plain_form_look_taken_until_the_next_page(table, visitor):
    guest, margot = visitor().open("/"), table.margot
    margot.tap("More", ".tabs")
    for person, controls in (
        (guest, [guest.control("Sign in", role="link"), guest.control("The Dean’s chair")]),
        (margot, [margot.control("Account", role="link"), margot.control("another device")]),
    ):
        # The browser stays where it is, as it does while it waits.
        person.page.route(
            re.compile("sign-in|demo|account"), lambda route: route.fulfill(status=204)
        )
        for control in controls:
            taken = control.evaluate("it => (it.click(), getComputedStyle(it).opacity)")
            assert taken == "0.6"


def test_connected_again_replaces_a_toast_about_the_connection(table):
    margot = table.margot
    margot.context.set_offline(True)
    margot.is_live("offline").tap("Rhetoric", ".desk")
    margot.sees("there is no connection", "#toast")
    margot.context.set_offline(False)
    margot.sees("Connected again", "#toast")
