"""The whole Scholar, by tapping."""

from playwright.sync_api import expect

from tests.browser.harness.person import summary_of
from tests.support.cast import picture

WIDTH_OF_PICTURE = """async (image) => {
    const picture = Object.assign(new Image(), { src: image.getAttribute("href") });
    await picture.decode();
    return picture.naturalWidth;
}"""


def width_of_portrait(person):
    symbol = person.at(".cameo use").get_attribute("href")
    return person.at(f"{symbol} image").evaluate(WIDTH_OF_PICTURE)


def newcomer(table, visitor):
    nadia = visitor().open(table.keys["invite"])
    nadia.field("What shall we call you?").fill("Nadia")
    nadia.tap("Take my seat")
    nadia.is_live().taps = 0
    return nadia


def test_a_scholar_is_made_by_tapping_and_reaches_a_blood_mark_and_a_pigmentation(table, visitor):
    dean, nadia = table.dean, newcomer(table, visitor)
    nadia.field("Your Scholar’s name").fill("Ysolde")
    nadia.tap("Make my Scholar")
    nadia.field("Their concept").fill("She reads the margins")
    for name in (
        *("Next: Past", "Chapel Foundling", "Next: Class", "Occultist"),
        *("Next: Skills", "Ciphers", "Forbidden Lore", "Forgery"),
        *("Next: Kit", "bone stylus", "Black candles", "Next: XP", "Spell Slot"),
    ):
        nadia.tap(name, "#tray")
    nadia.sees("2 XP left")
    nadia.sees("First hold every Class Skill")
    for name in ("Synthesis", "Spellweaver", "An Affinity", "Savant"):
        nadia.tap(name, "#tray")
    nadia.sees("No XP left")
    for name in ("Next: Flaws", "Must Read On", "Fear of the Dark", "Next: Debts"):
        nadia.tap(name, "#tray")
    nadia.tick("Corvin", "radio")
    nadia.tap("They owe Ysolde")
    nadia.sees("Is owed by Corvin")
    nadia.field("Someone else").fill("The Bursar")
    nadia.tap("Ysolde owes them")
    nadia.tap("Next: Finish")
    nadia.sees("Ready for the table")
    nadia.tap("Finish the sheet")
    assert nadia.taps <= 30
    dean.sees("Ysolde’s sheet is finished", "#log")
    expect(table.corvin.at("#sheet")).to_contain_text("You owe Ysolde")

    for stain in ("Blood Stain", "Ink Stain"):
        dean.tap("Deal", summary_of("Ysolde"))
        dean.tick(stain, "radio")
        dean.tap("Deal 4")
        dean.sees(f"deals Ysolde 4 {stain}", "#log")
    nadia.tap("Play", ".tabs")
    nadia.tap("Ciphers", ".rolls")
    nadia.tick("Chapel Foundling")
    nadia.press_roll(5, 2)
    table.server.call("load_dice", 8)
    nadia.tap("Revel in your blood", "#tray")
    nadia.tap("Take 1 Blood Stain", "#tray")
    nadia.sees("Blood Marks 0 → 1", "#tray")

    nadia.close_tray()
    nadia.tap("Recover")
    nadia.sees("Ink risk 100%")
    nadia.press_roll(8)
    nadia.sees("Upgrades 0 → 1", "#tray")
    nadia.tap("Scholar", ".tabs")
    nadia.sees("each a d4 Penalty")
    nadia.tap("Marginalia", ".tree")
    nadia.tap("let it spread")
    expect(nadia.at(".body-part")).to_have_attribute("alt", "Ink stains the eyes: stage 1")
    nadia.tap("Roll Ciphers")
    nadia.press_roll(4, 2)
    dean.sees("Marginalia", "#spotlight")
    dean.sees("Success", "#spotlight")


def test_making_opens_even_when_the_push_outruns_the_reply(table, visitor):
    nadia = newcomer(table, visitor)
    nadia.page.evaluate(
        """() => {
            const [send, swap] = [fetch, htmx.swap.bind(htmx)];
            const held = new Promise((resolve) => (window.release = resolve));
            window.fetch = (...request) => send(...request).then((reply) => held.then(() => reply));
            htmx.swap = async (news) => {
                await swap(news);
                document.body.dataset.told ||= news.text.includes("<hx-leave>") ? "leave" : "";
            };
        }"""
    )
    nadia.field("Your Scholar’s name").fill("Ysolde")
    nadia.tap("Make my Scholar")
    expect(nadia.at("body")).to_have_attribute("data-told", "leave")
    nadia.page.evaluate("release()")
    expect(nadia.field("Their concept")).to_be_visible()


def test_the_dean_prepares_a_scholar_and_a_newcomer_claims_her(table, visitor):
    dean, nadia = table.dean, newcomer(table, visitor)
    dean.tap("Add a Scholar")
    dean.tap("Surprise me")
    expect(dean.at(".summary")).to_have_count(3)
    dean.tap("Manage", ".summary:last-child")
    dean.tap("Any player may claim")
    nadia.at(".ready button").click()
    nadia.sees("Pigmentation · Starter pack, unofficial")
    dean.sees("Nadia claims", "#log")


def test_tokens_debts_a_mule_test_and_the_clocks(table):
    dean, margot, corvin = table.dean, table.margot, table.corvin
    dean.tap("Start session 1")
    margot.tap("Token", ".figures")
    margot.tap("A clue")
    dean.tap("Make a hard move")
    dean.tap("hand Margot the Token")
    dean.sees("You hold no Tokens")

    corvin.tap("Scholar", ".tabs")
    corvin.tap("Record a Debt")
    corvin.tick("Margot", "radio")
    corvin.tap("They owe Corvin")
    corvin.tap("Call in")
    corvin.tap("Call it in")
    margot.tap("Resist", "#waiting")
    margot.press_roll(8)
    margot.sees("A lesser favour now", "#tray")

    corvin.tap("Heavy")
    corvin.sees("Encumbered", "#sheet")
    corvin.tap("Play", ".tabs")
    corvin.tap("Mule test")
    corvin.field("The item").fill("Rope")
    corvin.field("Its price").fill("15")
    corvin.field("Its price").blur()
    corvin.sees("15 Iron Roaches if found")
    corvin.press_roll(8, 3)
    corvin.tap("Make do, for 5", "#tray")
    corvin.sees("Iron Roaches 100 → 95", "#tray")
    dean.tap("More", ".bar", exact=True)
    dean.tap("Prices", "#tray")
    dean.sees("Standard · 15 Iron Roaches")
    dean.close_tray()

    dean.tap("Deal", summary_of("Margot"))
    dean.tap("Deal 5")
    margot.tap("Roll it", "#waiting")
    margot.press_roll(4)
    margot.field("The new Flaw").fill("Hounds")
    margot.tap("Gain it")
    expect(margot.at("#sheet")).to_contain_text("Hounds")

    dean.tap("Pass time")
    dean.tap("8 hours")
    dean.tap("End session 1")
    dean.tap("1 XP", "#tray")
    dean.sees("Session 1 ends", "#log")
    margot.tap("Scholar", ".tabs")
    margot.tap("History of the numbers")
    margot.tap("XP", "#tray")
    margot.sees("3 → 4", "#tray .history")


def test_a_portrait_and_then_a_memorial(table):
    dean, margot = table.dean, table.margot
    margot.tap("Scholar", ".tabs")
    margot.tap("Portrait")
    file = {
        "name": "me.jpg",
        "mimeType": "image/jpeg",
        "buffer": picture().getvalue() + bytes(3_000_000),
    }
    margot.at("#picture").set_input_files(file)
    assert width_of_portrait(margot) == 320

    dean.tap("Manage", summary_of("Margot"))
    dean.tap("Death or retirement")
    dean.tap("They are dead")
    margot.sees("Who will you play?")
    margot.is_live().tap("More", ".tabs")
    margot.tap("Margot", "#tray", "link")
    margot.sees("In memoriam")
    assert width_of_portrait(margot) == 320
    expect(margot.field("Name")).to_be_disabled()


def test_reading_about_another_class_takes_nothing_away(table):
    margot = table.margot
    margot.tap("Scholar", ".tabs")
    margot.tap("Finish making")
    margot.tap("Class", ".steps")
    margot.tap("Occultist")
    margot.sees("The Occultist")
    before = table.revision
    margot.tap("Gambler")
    margot.sees("Changing gives up")
    assert table.revision == before
    margot.tap("Be the Gambler")
    margot.sees("Gambler · Old Money", "#title")
