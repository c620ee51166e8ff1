"""A newcomer plays the first lesson on a phone, and takes its Scholar to the table."""

from playwright.sync_api import expect


class Learner:
    def __init__(self, person):
        self.person = person

    def tap(self, label, *faces):
        self.person.server.call("load_dice", *faces)
        self.person.tap(label, "#lesson")

    def chooses(self, *labels):
        for label in labels:
            self.person.tap(label, "#lesson")

    def reads(self, text):
        self.person.sees(text, "#lesson")

    def rolls(self, label, *faces):
        self.tap(label)
        self.person.press_roll(*faces)
        self.person.tap("Back to the story", "#tray")


def test_a_newcomer_fails_everything_and_still_matriculates(table, visitor):
    person = visitor().open(table.keys["invite"])
    person.field("What shall we call you?").fill("Nell")
    person.page.keyboard.press("Enter")
    person.tap("Learn to play", role="link")
    person.field("Another name, if you like").fill("Odile")
    person.tap("Knock at the gate")
    person.is_live().sees("Step 1 of 9", ".bar")
    nell = Learner(person)
    expect(person.at("#sheet")).to_be_hidden()

    nell.tap("Odile.")
    nell.tap("Wait, and drip")
    nell.tap("Convince him")
    expect(person.at("#chip-none")).to_be_visible()
    expect(person.at("#tray")).not_to_contain_text("Stress", use_inner_text=True)
    person.press_roll(1, 4, 1)
    person.sees("A die explodes when", "#tray")
    person.tap("Back to the story", "#tray")
    nell.reads("It never stops the story")
    person.double_tap(person.control("Go on", "#lesson"))
    nell.reads("take you in as luggage")
    nell.chooses("Find your room", "Look for someone", "Where do I live?", "Go to your party")
    nell.rolls("Push, and climb", 1, 1)
    expect(person.at(".track-steps .verdigris")).to_be_hidden()
    nell.tap("Go on")
    nell.reads("very kindly, it lets go")
    expect(person.at(".track-steps .blood").first).to_have_text("4")

    person.open("/learn/").is_live().sees("Step 3 of 9", ".bar")
    nell.tap("Lie there")
    expect(person.at(".track-steps .verdigris")).to_be_visible()
    nell.chooses("perfectly all right", "Recover")
    expect(person.at("#chip-push")).to_be_visible()
    expect(person.at("#tray")).not_to_contain_text("Stain", use_inner_text=True)
    person.press_roll(1)
    person.tap("Back to the story", "#tray")
    nell.chooses("Go on", "What do I owe you?", "What lions?")
    nell.rolls("Creep past", 1)
    nell.reads("Spend one, and be lucky")
    nell.tap("Keep it")
    nell.tap("Very")
    nell.tap("Shake his hand")
    person.tap("Scholar", "#tabs")
    person.sees("Mr Grice", "#sheet")
    expect(person.at("#sheet")).not_to_contain_text("Competence", use_inner_text=True)
    person.tap("Play", "#tabs")

    nell.chooses("Keep climbing", "The gilded door", "Run, while", "Search the drawers")
    person.press_roll(1, 1, 99)
    person.tap("Lock in", "#tray")
    person.close_tray()
    nell.reads("Wrong drawer")
    nell.chooses("Go on", "Run for the Chapel", "Tell them the truth")
    nell.rolls("Tell it all", 1, 1)
    nell.chooses("Go on", "Walk up the aisle")
    for _ in range(2):
        nell.rolls("Attack", 1, 1)
        nell.tap("Its turn", 7, 1)
        nell.tap("Take the hit")
        nell.tap("Your turn")
    nell.rolls("One last Attack", 1, 1)
    nell.chooses("Go on", "Finish your name", "Put down the pen", "Take the second candle")
    nell.reads("a very small flourish")

    person.tap("Keep your Scholar", role="link")
    person.tap("Take Odile to this table")
    person.is_live().sees("Odile is waiting for the Dean")
    table.dean.tap("Look", "#waiting")
    table.dean.tap("Admit", "#tray")
    person.sees("Odile", ".bar")
    expect(person.at(".track-steps .blood").first).to_have_text("0")
