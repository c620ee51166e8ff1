"""One whole evening, played through the pages. Only the dice are scripted."""

import re

from playwright.sync_api import expect

from tests.browser.harness.fight_steps import add_foe, foe_attacks
from tests.browser.harness.person import LAPTOP, summary_of

SEALED = {
    "Motive": "He meant to open the second ledger",
    "Implement": "A bottle of the Bursary’s own ink",
    "Method": "Ink, called up into his lungs",
    "Perpetrator": "The Bursar, with the Proctor’s keys",
}


def taps(person, *names, where="#tray"):
    for name in names:
        person.tap(name, where)


def make(person, past, calling, skills, weapon, buys, flaws):
    taps(person, "Next: Past", past, "Next: Class", calling, "Next: Skills", *skills)
    taps(person, "Next: Kit", weapon, "Next: XP")
    for left, buy in zip(("2", "1", "No"), buys, strict=True):
        taps(person, *buy)
        person.sees(f"{left} XP left")
    taps(person, "Next: Flaws", *flaws)
    person.tap("Play now")


def slot(name):
    return re.compile(f"^{name}")


class Evening:
    def __init__(self, visitor, server):
        self.server = server
        self.dean = dean = visitor(LAPTOP).open("/")
        dean.tap("Start a campaign", role="link")
        dean.field("What is the campaign called?").fill("The Drowned Provost")
        dean.field("What shall we call you?").fill("Dee")
        dean.tap("Start the campaign")
        dean.is_live().tap("Invite players")
        expect(dean.at("#tray .qr svg")).to_be_visible()
        invite = dean.field("The link").input_value()
        dean.close_tray()
        self.ysolde, self.corvin, self.margot = players = [visitor().open(invite) for _ in range(3)]
        for player, name in zip(players, ("Ysolde", "Corvin", "Margot"), strict=True):
            player.field("What shall we call you?").fill(f"{name[0]}.")
            player.tap("Take my seat")
            player.is_live().field("Your Scholar’s name").fill(name)
            player.tap("Make my Scholar")

    def load(self, *faces):
        self.server.call("load_dice", *faces)

    def shows(self, name, **tracks):
        """On the Dean's Table."""
        for track, value in tracks.items():
            found = self.dean.at(summary_of(name)).locator(".small-track", has_text=track.title())
            expect(found.locator("b")).to_have_text(str(value))

    def pass_hours(self, hours, *awake):
        self.dean.tap("Pass time")
        for name in awake:
            self.dean.tick(name)
        self.dean.tap(f"{hours} hours", "#tray", exact=True)
        expect(self.dean.at("#tray .tray")).to_have_count(0)

    def act_as_tobias(self):
        self.dean.tap("Tobias", summary_of("Tobias"), role="link")
        expect(self.dean.at("#sheet")).to_contain_text("Soulbound")
        return self.dean.is_live()

    def back_to_the_table(self):
        self.dean.tap("The Dean’s Table", role="link")
        expect(self.dean.at("#party")).to_be_visible()
        self.dean.is_live()

    def guess(self, person, number, verdict, hint=None):
        if hint:
            price, told = hint
            person.tap("Buy a hint", "#tray", role="summary")
            person.tap(price, "#tray")
            person.sees(told, "#hinted")
        person.field("Your guess").fill(str(number))
        person.tap(f"Lock in {number}")
        expect(self.dean.at("#spotlight .verdict")).to_contain_text(
            re.compile(rf"{number}\s.*\s{verdict}\s", re.S)
        )

    def arriving(self):
        dean, ysolde, corvin, margot = self.dean, self.ysolde, self.corvin, self.margot
        feature, affinity = "Synthesis", "An Affinity"
        make(
            *(ysolde, "Chapel Foundling", "Occultist", ("Ciphers", "Forbidden Lore", "Forgery")),
            *("bone stylus", (("Spell Slot",), (feature, "Spellweaver"), (affinity, "Savant"))),
            ("Must Read On", "Fear of the Dark"),
        )
        make(
            *(corvin, "Gravedigger", "Bloodbound", ("Duelling", "Athletics", "Locks"), "sabre"),
            (("Weapon Mastery", "Blades"), (feature, "Sunder"), (feature, "Vampiric")),
            ("An Old Wound", "Cannot Lie"),
        )
        make(
            *(margot, "Old Money", "Orator", ("Rhetoric", "Etiquette", "Pistols"), "pistol"),
            ((feature, "Charm"), (feature, "Blood Clot"), ("Competence",)),
            ("Too Proud to Beg",),
        )
        dean.tap("Add a Scholar")
        dean.at("#tray input[name=name]").fill("Tobias")
        dean.at("#tray input[name=name]").press("Enter")
        dean.tap("Manage", summary_of("Tobias"))
        dean.tap("Make", "#tray", exact=True)
        make(
            *(dean, "River Bargee", "Seeker", ("Tracking", "Skulking", "Nerve"), "crossbow"),
            ((affinity, "Soulbound"), (feature, "Medic"), ("Raise a Skill", "Tracking")),
            ("Cannot Lie", "Fear of the Dark"),
        )

        ysolde.tap("Record a Debt")
        ysolde.tick("Corvin", "radio")
        ysolde.tap("They owe Ysolde")
        corvin.sees("You owe Ysolde")
        ysolde.tap("Glam passive")
        dean.sees("Ysolde picks the Glam passive", "#log")
        self.act_as_tobias().tap("Record a Debt")
        dean.field("Someone else").fill("The Bursar")
        dean.tap("Tobias owes them")
        dean.sees("Tobias owes The Bursar", "#log")
        self.back_to_the_table()
        dean.tap("Start session 1")
        for player in (ysolde, corvin, margot):
            player.tap("Play", ".tabs")

        corvin.tap("Recover")
        corvin.press_roll(8)
        corvin.sees("Stress slots 10 → 12", "#tray")
        corvin.close_tray()

    def the_bursars_office(self):
        dean, ysolde, corvin, margot = self.dean, self.ysolde, self.corvin, self.margot
        corvin.tap("Help", ".rolls")
        corvin.tick("Margot’s next test", "radio")
        corvin.tick("Athletics", "radio")
        corvin.press_roll(3, 2)
        corvin.close_tray()
        self.shows("Corvin", stress=1)

        deans_taps = dean.taps
        margot.tap("Rhetoric", ".rolls")
        for chip in ("Old Money", "Charm", "Too Proud"):
            margot.tick(chip)
        margot.tick("d6", "radio")
        margot.tap("Type my dice")
        margot.type_faces(4, 9, 4, 2, 1, 5)
        expect(margot.at("#tray .total")).to_have_text("10")
        margot.tap("Revel in your blood", "#tray")
        margot.type_faces(7)
        taps(margot, "Take 1 Blood Stain", "Momentum")
        dean.sees("Takes Momentum", "#spotlight")
        dean.sees("Blood Stain 0 → 1", "#spotlight")
        assert dean.taps == deans_taps
        margot.close_tray()

        ysolde.roll("No Skill", 3)
        dean.sees("Ysolde tests", "#spotlight")
        dean.tap("Amend", "#spotlight")
        dean.tap("Advantage", "#tray", role="summary")
        dean.tick("Tobias", "radio")
        self.load(7)
        dean.tap("Amend the test")
        ysolde.sees("3, Failure to 7, Success", "#tray")
        ysolde.close_tray()
        self.shows("Tobias", rest=8)

        self.act_as_tobias().tap("Call in")
        dean.tap("Call it in")
        dean.tap("Resist", "#waiting")
        dean.press_roll(8)
        dean.sees("A lesser favour now", "#spotlight")
        margot.sees("rolled by the Dean", "#newest")
        self.back_to_the_table()

        ysolde.tap("Token", ".figures")
        ysolde.tap("A clue")
        dean.sees("You hold 1 Token")
        corvin.tap("Token", ".figures")
        corvin.tap("Ysolde", "#tray")
        self.shows("Corvin", stress=0)

        dean.tap("Deal", summary_of("Margot"))
        dean.tap("Deal 2")
        self.shows("Margot", stress=3)
        for player in (ysolde, corvin, ysolde):
            player.tap("Free dice", ".rolls")
            player.tap("d6", "#tray")
            expect(player.at("#tray .card")).to_be_visible()
            player.close_tray()
        dean.tap("The Dean deals Margot 2 Stress", "#log")
        dean.tap("Undo", "#tray")
        self.shows("Margot", stress=1)
        dean.close_tray()
        dean.tap("Deal", summary_of("Tobias"))
        dean.tap("Deal 2")
        self.shows("Tobias", stress=2)

    def the_mystery(self):
        dean, ysolde, margot = self.dean, self.ysolde, self.margot
        dean.tap("Inquiries", ".pages")
        dean.tap("Open an inquiry")
        dean.field("The question").fill("Who drowned the Provost?")
        dean.tap("Prepare it under seal")
        for label, answer in SEALED.items():
            field = dean.field(f"{label}: the answer")
            field.fill(answer)
            expect(field.locator("..")).to_have_attribute("data-local-state", "Saved")
        dean.tap("Open it to the table")
        dean.sees("Who drowned the Provost?", "#inquiries")
        expect(dean.at("#tray .tray")).to_have_count(0)
        for person in (dean, ysolde):
            assert not any(answer in person.page.content() for answer in SEALED.values())

        dean.tap(slot("Motive"), "#inquiries")
        dean.tap("Tobias searches")
        dean.press_roll(6, 3, 62)
        self.guess(dean, 55, "Hit", ("Which third, for 2 Stress", "34–66"))
        dean.sees(SEALED["Motive"], "#inquiries")

        ysolde.tap("Inquiries", ".tabs")
        ysolde.tap(slot("Implement"), "#inquiries")
        ysolde.tick("Ciphers", "radio")
        ysolde.press_roll(2, 1, 8)
        self.guess(ysolde, 25, "Miss", ("Which half, for 1 Stress", "1–50"))
        ysolde.tap("Fill it, unverified", "#tray")
        dean.tap("Answer", "#waiting")
        dean.field("The answer").fill("A silver ewer from the chapel")
        dean.tick("False", "radio")
        dean.tap("Tell them")
        expect(ysolde.control(slot("Implement"), "#inquiries")).to_contain_text("silver ewer")
        ysolde.sees("Unverified", "#inquiries")

        margot.tap("Inquiries", ".tabs")
        margot.tap(slot("Method"), "#inquiries")
        self.load(91)
        margot.tap("Type my dice")
        margot.type_faces(10, 3)
        margot.tap("Aegis", "#tray")
        margot.sees("Takes Aegis", "#tray")
        margot.tap("Buy a hint", "#tray", role="summary")
        margot.tap("Which half, for 8 hours")
        margot.sees("51–100", "#hinted")
        self.pass_hours(8, "Ysolde", "Margot")
        margot.field("Your guess").fill("80")
        margot.sees("58% to find it")
        self.guess(margot, 80, "Hit")
        margot.close_tray()

    def the_spell(self):
        dean, ysolde = self.dean, self.ysolde
        board = ".board[aria-label=Inkfall]"
        ysolde.tap("Open an inquiry")
        ysolde.tap("Spell", "#tray", exact=True)
        ysolde.field("The Spell’s name").fill("Inkfall")
        ysolde.tap("Open it")
        ysolde.tap(slot("Effect"), board)
        taps(ysolde, "Spellweaver", "Rending")
        for element, face, secret, told, guess, verdict, chosen in (
            ("Preparation", 5, 20, "1–50", 25, "Hit", "Sudden"),
            ("Target", 4, 70, "51–100", 75, "Hit", "Beheld"),
            ("Component", 1, 3, "1–50", 6, "Miss", "Written"),
        ):
            expect(ysolde.at("#tray .tray")).to_have_count(0)
            ysolde.tap(slot(element), board)
            ysolde.tick("No Skill", "radio")
            ysolde.press_roll(face, secret)
            self.guess(ysolde, guess, verdict, ("Which half, for 1 Stress", told))
            if verdict == "Miss":
                ysolde.tap("Fill it, unverified", "#tray")
                expect(ysolde.at("#tray .tray")).to_have_count(0)
            ysolde.tap("Choose", "#waiting")
            ysolde.tap(chosen, "#tray")
        ysolde.tap("Learn it", board)
        ysolde.tap("Learn it", "#tray")
        ysolde.sees("That takes 8 Rest, and Ysolde has 4")
        self.pass_hours(6, "Corvin", "Margot", "Tobias")
        ysolde.tap("Learn it", "#tray")
        ysolde.sees("Ysolde learns Inkfall", "#tray")
        ysolde.close_tray()

        dean.tap(slot("Perpetrator"), "#inquiries")
        dean.tap("Tobias pays 8 Rest")
        dean.tap("Answer", "#waiting")
        dean.tap("Reveal the sealed answer")
        self.margot.sees(SEALED["Perpetrator"], "#inquiries")
        dean.tap("Table", ".pages")
        self.shows("Ysolde", stress=4, rest=2)
        self.shows("Tobias", stress=4, rest=2)
        for player in (ysolde, self.margot):
            player.tap("Play", ".tabs")

    def the_crypt(self):
        dean, corvin = self.dean, self.corvin
        corvin.tap("Scholar", ".tabs")
        corvin.tap("Heavy")
        dean.sees("Encumbered", summary_of("Corvin"))
        corvin.tap("Play", ".tabs")
        corvin.tap("Mule test")
        corvin.field("The item").fill("Rope")
        corvin.field("Its price").fill("15")
        corvin.field("Its price").blur()
        corvin.sees("15 Iron Roaches if found")
        corvin.press_roll(8, 3)
        corvin.tap("Make do, for 5", "#tray")
        corvin.sees("Iron Roaches 100 → 95", "#tray")
        corvin.close_tray()
        dean.tap("More", ".bar", exact=True)
        dean.tap("Prices", "#tray")
        dean.sees("Standard · 15 Iron Roaches")
        dean.close_tray()

        corvin.tap("No Skill", ".rolls")
        corvin.tick("Encumbered")
        corvin.press_roll(7)
        expect(corvin.at("#tray .total")).to_have_text("6")
        corvin.set_asleep(True)
        corvin.set_asleep(False)
        taps(corvin.is_live(), "for 1 Serendipity", "Spend it", "Story-Tell")
        dean.sees("Takes Story-Tell", "#spotlight")
        corvin.close_tray()

    def the_fight(self):
        dean, ysolde, corvin, margot = self.dean.go_private(), self.ysolde, self.corvin, self.margot
        add_foe(
            dean,
            "The Proctor",
            "May Defend",
            dice={"Attack die": "d4"},
            Competence=3,
            Damage_dice="d6",
        )
        add_foe(dean, "Ink Hound", "Not Folk", dice={"Penalty to hit it": "d4"}, Blood_Stain=1)

        corvin.tap("Attack", ".rolls")
        corvin.tick("Ink Hound", "radio")
        corvin.press_roll(10, 2, 1, 3, 3)
        corvin.tap("Momentum", "#tray")
        dean.sees("Takes Momentum", "#spotlight")
        corvin.close_tray()
        self.shows("Ink Hound", stress=6)

        foe_attacks(dean, "The Proctor", "Tobias", 5, 3)
        self.load(5, 3, 6, 2, 1)
        dean.tap("Defend for 1 Rest", "#spotlight")
        margot.tap("The Proctor attacks Tobias", "#newest")
        margot.tap("Blood Clot", "#tray")
        margot.sees("Aegis covers it", "#tray")
        margot.close_tray()
        self.shows("Tobias", stress=9, rest=1)

        dean.tap("Manage", summary_of("Tobias"))
        dean.tap("Y.", "#lend")
        ysolde.sees("Tobias: Resist (Flaw)", "#waiting")
        dean.close_tray()

        ysolde.tap("Cast Inkfall", ".rolls")
        ysolde.tick("Ink Hound")
        ysolde.press_roll(3, 2, 2)
        taps(ysolde, "for 1 Serendipity", "Spend it", "Add Concealing")
        ysolde.sees("it is also Concealing", "#tray")
        ysolde.tap("Sycophant", "#tray")
        self.shows("Ysolde", stress=3)
        self.shows("Ink Hound", stress=8)
        ysolde.close_tray()

        corvin.set_asleep(True)
        foe_attacks(dean, "Ink Hound", "Corvin", 7)
        self.load(4, 1)
        dean.tap("Take the hit", "#spotlight")
        self.shows("Corvin", stress=5)
        corvin.set_asleep(False)
        corvin.sees("Corvin marks 5", "#away")
        expect(corvin.at("#waiting")).not_to_contain_text("Take the hit")
        corvin.tap("Dismiss")
        dean.tap("Make a hard move")
        dean.tap("hand Corvin the Token")

        margot.tap("Attack", ".rolls")
        margot.tick("The Proctor", "radio")
        margot.tap("Type my dice")
        margot.type_faces(9, 2)
        taps(margot, "Correct a die", "The d10")
        margot.type_faces(6)
        dean.sees("9 or more", "#spotlight")
        self.load(3, 1)
        dean.tap("Defend for 1 Rest", "#spotlight")
        self.shows("The Proctor", stress=3, rest=9)
        margot.close_tray()
        foe_attacks(dean, "The Proctor", "Margot", 2, 1)
        margot.sees("Miss", "#newest")
        expect(margot.at("#waiting .question")).to_have_count(0)

        ysolde.tap("Play as Tobias", role="link")
        ysolde.sees("Your turn")
        ysolde.is_live().tap("Token", ".figures")
        ysolde.tap("Trade 1")
        self.shows("Tobias", stress=8, rest=0)
        ysolde.tap("End turn")
        dean.sees("Round 2")
        foe_attacks(dean, "Ink Hound", "Ysolde", 2)
        ysolde.tap("Play as Ysolde", role="link")

        corvin.tap("Attack", ".rolls")
        corvin.tick("Ink Hound", "radio")
        corvin.lose_next_reply()
        corvin.press_roll(5, 2, 2, 2)
        expect(dean.at("#log .entry").filter(has_text="Corvin attacks")).to_have_count(2)
        self.shows("Ink Hound", stress=10)
        corvin.tap("Vampiric", "#tray")
        self.shows("Corvin", stress=3, rest=8)
        corvin.close_tray()
        for foe, how in (("Ink Hound", "Gone"), ("The Proctor", "Fled")):
            dean.tap(f"More about {foe}")
            dean.tap(how, "#tray")
            dean.sees(how, summary_of(foe))
        dean.tap("End encounter")

    def closing(self):
        dean, ysolde, corvin = self.dean, self.ysolde, self.corvin
        corvin.tap("Roll it", "#waiting")
        corvin.press_roll(4)
        corvin.field("The new Flaw").fill("Hounds")
        corvin.tap("Gain it")
        expect(corvin.at("#sheet")).to_contain_text("Hounds")
        corvin.close_tray()
        for player, face in ((ysolde, 9), (corvin, 3)):
            player.tap("Recover")
            player.sees("Ink risk")
            player.press_roll(face)
            player.close_tray()
        self.pass_hours(8)
        dean.tap("End session 1")
        dean.tap("1 XP", "#tray")
        dean.sees("Corvin gained the Flaw Hounds", "#leaf")
        dean.tap("Table", ".pages")
        dean.sees("Tobias: Resist (Flaw)", "#waiting")

    def numbers_of(self, name, labels):
        self.dean.tap("Manage", summary_of(name))
        self.dean.sees(name, "#tray-title")
        chips = self.dean.at("#set-number .chip").all_inner_texts()
        self.dean.close_tray()
        numbers = dict(" ".join(chip.split()).rsplit(" ", 1) for chip in chips)
        return [int(numbers[label]) for label in labels]


def test_the_evening_ends_in_its_closing_table(visitor, server):
    evening = Evening(visitor, server)
    evening.arriving()
    evening.the_bursars_office()
    evening.the_mystery()
    evening.the_spell()
    evening.the_crypt()
    evening.the_fight()
    evening.closing()

    labels = ("Stress", "Rest", "Token", "Serendipity", "Blood Stain", "Ink Stain", "Iron Roaches")
    labels += ("XP", "Stress slots")
    closing_table = {
        "Ysolde": [1, 8, 1, 3, 0, 1, 100, 1, 10],
        "Corvin": [0, 10, 1, 3, 1, 1, 95, 1, 10],
        "Margot": [1, 10, 1, 4, 1, 0, 100, 1, 10],
        "Tobias": [8, 8, 0, 4, 0, 0, 100, 1, 10],
    }
    assert {name: evening.numbers_of(name, labels) for name in closing_table} == closing_table
    evening.dean.sees("You hold 1 Token")
