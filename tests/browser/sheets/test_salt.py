"""A scene of Blood & Salt, from the front page to the recap."""

from playwright.sync_api import expect

from tests.browser.harness.accessibility import check
from tests.browser.harness.person import LAPTOP
from tests.browser.harness.server import HOST


def sign_on(visitor, invite, player, sailor):
    person = visitor().open(invite)
    person.field("What shall we call you?").fill(player)
    person.tap("Take my seat")
    person.is_live().field("Your sailor’s name").fill(sailor)
    person.tap("Sign on")
    person.sees("the number last", "#tray")
    return person.is_live()


def choose_number(person, number):
    person.at(f'#number [value="{number}"]').click()
    person.tap("Go aboard")


def odds(person):
    return expect(person.at("#dice .odds-table:visible"))


def test_a_gm_and_two_players_play_a_scene(visitor, server):
    def rolls(person, button, *faces, within="#dice"):
        server.call("load_dice", *faces)
        person.tap(button, within)

    gm = visitor(LAPTOP).open("/start/")
    gm.tap("Blood & Salt", role="radio")
    gm.field("What is the campaign called?").fill("The Widow’s Mite")
    gm.field("What shall we call you?").fill("Gil")
    gm.tap("Start the campaign")
    gm.is_live().tap("Invite players")
    invite = gm.at("#address").input_value().replace("localhost", HOST)
    gm.close_tray()
    gm.tap("TV", exact=True)
    tv = visitor(LAPTOP).open(gm.at("#tray a.primary").get_attribute("href")).is_live()
    gm.close_tray()
    for link in ("Content", "Aboard", "The cook"):
        gm.tap(link, role="link")
    gm.field("Name").fill("The sin-eater")
    gm.tap("Save it")
    gm.sees("is edited")
    gm.tap("Back to the table", role="link")
    gm.is_live()

    maren = sign_on(visitor, invite, "Pat", "Maren")
    check(maren, "#tray")
    for line in ("A wrecker’s child", "The sin-eater", "A caul in a tin", "Bells under the keel"):
        maren.tap(line, "#tray")
    maren.sees("BLOOD 67%", '#number [value="4"]')
    choose_number(maren, 4)
    joss = sign_on(visitor, invite, "Oli", "Joss")
    rolls(joss, "Roll 4d6", 1, 3, 3, 2, within="#tray")
    joss.tap("A navy deserter", "#tray")
    choose_number(joss, 2)
    joss.sees("Bells under the keel", "#sheet")
    joss.tap("Sailor", ".tabs")
    joss.tap("A tie to Maren")
    joss.field("Your tie to Maren").fill("My brother")
    joss.tap("Play", "nav.tabs")
    gm.sees("A wrecker’s child · The sin-eater", "#party")
    gm.tap("Start session 1")

    joss.tap("Help someone")
    joss.field("How").fill("I stand behind her")
    rolls(joss, "Roll SALT", 5, within="#tray")
    maren.sees("A die from Joss", "#dice")
    odds(maren).to_contain_text("2 dice")
    maren.tap("Prepared", role="checkbox")
    odds(maren).to_contain_text("BLOOD4%22%44%30%")
    maren.tap("An edge", role="checkbox")
    odds(maren).to_contain_text("4 dice")
    rolls(maren, "Roll BLOOD", 2, 4, 6, 5)
    for screen in (maren, joss, gm, tv):
        screen.sees("2 dice succeed", "#spotlight")
    odds(maren).to_contain_text("1 die")
    expect(maren.at("#spotlight h3")).to_be_in_viewport()
    for screen in (maren, gm, tv):
        check(screen)

    maren.tap("Ask another…")
    maren.field("Your own question").fill("Who is in the cabin?")
    maren.tap("Ask", "#tray", exact=True)
    gm.tap("Answer", "#waiting")
    gm.field("The answer").fill("Nobody, these nine days.")
    gm.tap("Answer", "#tray")
    tv.sees("Nobody, these nine days.", "#spotlight")

    gm.tap("Ask", '[aria-label="Joss"]', exact=True)
    gm.field("What for").fill("Go over the side")
    gm.tick("An edge")
    joss.tap("Sailor", ".tabs")
    gm.tap("Ask for SALT")
    joss.tap("To the dice")
    joss.sees("The GM asks for SALT", "#dice")
    joss.tap("Own dice", "#dice", role="checkbox")
    joss.tap("Roll SALT", "#dice")
    joss.type_faces(1, 1)
    gm.sees("Things get worse", "#spotlight")
    gm.tap("Amend", "#spotlight")
    gm.tick("Prepared")
    rolls(gm, "Amend", 6, within="#tray")
    joss.sees("Success at a cost", "#spotlight")
    gm.tap("Open or undo")
    gm.tap("Undo all")
    joss.sees("The GM asks for SALT", "#dice")
    gm.close_tray()
    gm.tap("Withdraw")

    gm.tap("A cost", '[aria-label="Maren"]')
    gm.field("The cost").fill("The cook will know")
    under_her_thumb = maren.control("Roll BLOOD").bounding_box()
    gm.tap("Put it to them")
    maren.sees("The cook will know", "#waiting")
    assert maren.control("Roll BLOOD").bounding_box() == under_her_thumb
    maren.page.set_viewport_size({"width": 1440, "height": 900})
    maren.tap("Chronicle")
    maren.tap("Go ahead", "#waiting")
    tv.sees("Maren goes ahead", "#spotlight")

    joss.tap("X-card")
    maren.sees("The GM lifts it")
    gm.tap("Lift the pause")
    gm.tap("End session 1")
    gm.tap("End the session")
    gm.sees("Maren paid a cost: The cook will know", "#leaf")
    joss.tap("Chronicle")
    joss.tap("World", ".contents")
    joss.tap("Clues")
    joss.sees("Nobody, these nine days.", "#leaf")
    joss.tap("World", ".contents")
    joss.tap("Ties", ".contents")
    joss.sees("My brother", "#leaf")


def test_a_double_tap_is_one_roll_and_a_short_phone_sees_its_verdict(visitor, server):
    maren = visitor((320, 568)).open("/")
    maren.tap("A sailor’s berth")
    maren.is_live()
    rows = maren.at("#log > li").count()
    server.call("load_dice", 4, 1)
    maren.double_tap(maren.control("Roll SALT"), between=maren.is_idle)
    maren.sees("Maren Tull rolls SALT", "#spotlight")
    maren.is_idle()
    expect(maren.at("#log > li")).to_have_count(rows + 1)
    expect(maren.at("#spotlight h3")).to_be_in_viewport()
