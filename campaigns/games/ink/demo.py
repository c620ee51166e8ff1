"""The Blood & Ink demo campaign, built through the same actions as a real one."""

from dataclasses import dataclass

from campaigns.actions import (
    answering,
    chronicle,
    founding,
    inquiries,
    searching,
    seating,
    sessions,
    writing,
)
from campaigns.models import Campaign, Page
from rules.actions import talk
from rules.engine.advancing import Buy
from rules.engine.claims import Bracket, Effect, Load, Wanted
from rules.engine.dice import ScriptedDice, TypedDice
from rules.engine.figures import Figures
from rules.engine.inquiries import Currency, Kind
from rules.models import Seat
from sheets.actions import (
    amending,
    asking,
    belongings,
    clocks,
    dealing,
    debts,
    encounters,
    ink,
    making,
    rolling,
    scholars,
    spells,
    tokens,
)
from sheets.choices import Choices
from sheets.models import Flaw, Skill


@dataclass(frozen=True)
class Sketch:
    """Choices from the starter pack, by key."""

    name: str
    concept: str
    choices: tuple[tuple[str, str], ...]
    custom_skill: str
    buys: tuple[tuple[Buy, str], ...]


def _choices(
    background: str, class_key: str, skills: str, flaws: str
) -> tuple[tuple[str, str], ...]:
    return (
        *(("background", background), ("class", class_key), ("kit", "0-0"), ("kit", "1-0")),
        *(("class_skill", key) for key in skills.split()),
        *(("flaw", key) for key in flaws.split()),
    )


YSOLDE = Sketch(
    "Ysolde",
    "She reads what the dead left in the margins, and writes back",
    _choices(
        "chapel-foundling", "occultist", "forbidden-lore ciphers", "must-read-on fear-of-the-dark"
    ),
    "Forgery",
    ((Buy.SPELL_SLOT, ""), (Buy.SYNTHESIS, "Spellweaver"), (Buy.AFFINITY, "Savant")),
)
CORVIN = Sketch(
    "Corvin",
    "Sent down twice for duelling, and twice quietly sent for",
    _choices("gravediggers-child", "bloodbound", "duelling athletics", "an-old-wound cannot-lie"),
    "Anatomy",
    ((Buy.MASTERY, "blades"), (Buy.SYNTHESIS, "Sunder"), (Buy.SYNTHESIS, "Vampiric")),
)
MARGOT = Sketch(
    "Margot",
    "President of the Union, on a majority nobody has recounted",
    _choices("old-money", "orator", "rhetoric etiquette", "too-proud-to-beg"),
    "Pistols",
    ((Buy.SYNTHESIS, "Charm"), (Buy.SYNTHESIS, "Blood Clot"), (Buy.COMPETENCE, "")),
)
TOBIAS = Sketch(
    "Tobias",
    "He can smell a lie, and wishes that he could not",
    _choices("river-bargee", "seeker", "tracking skulking", "cannot-lie fear-of-the-dark"),
    "Boatcraft",
    ((Buy.AFFINITY, "Soulbound"), (Buy.SYNTHESIS, "Medic"), (Buy.CLASS_SKILL, "locks")),
)


ANSWERS = (
    "He meant to open the Bursary’s second ledger.",
    "A bottle of the Bursary’s own red ink.",
    "Ink, called up into his lungs as he read aloud.",
    "The Bursar, with the Proctor’s keys.",
)


@dataclass(frozen=True)
class Character:
    seat: Seat
    uid: str
    # The uids of the Skills and Flaws, by name.
    traits: dict[str, str]


def build_demo() -> Seat:
    """Return the Dean's Seat. Each action is its own transaction, so other tables play on."""
    dean = founding.start_campaign(None, "The host", "The Drowned Provost", Campaign.Kind.DEMO)
    ysolde, corvin, margot = [
        write_scholar(seating.take_seat(dean.table, None, f"{sketch.name}’s player"), sketch)
        for sketch in (YSOLDE, CORVIN, MARGOT)
    ]
    _play(dean, ysolde, corvin, margot, write_scholar(dean, TOBIAS))
    return dean


def write_scholar(seat: Seat, sketch: Sketch) -> Character:
    uid = scholars.make_scholar(seat, sketch.name, own=not seat.is_dean).uid
    writing.rewrite(seat, uid, "concept", sketch.concept, seen="")
    for choice, key in sketch.choices:
        making.choose(seat, uid, choice, key)
    making.invent_skill(seat, uid, sketch.custom_skill)
    for buy, key in sketch.buys:
        making.spend_xp(seat, uid, buy, key)
    if sketch is not MARGOT:
        making.set_draft(seat, uid, draft=False)
    traits = (model.objects.filter(table=seat.table, scholar__uid=uid) for model in (Skill, Flaw))
    return Character(seat, uid, {trait.name: trait.uid for rows in traits for trait in rows})


def _add_backstory(dean: Seat, ysolde: Character, corvin: Character, tobias: Character) -> None:
    debts.record_debt(ysolde.seat, ysolde.uid, corvin.uid, "She wrote his thesis", owes=False)
    debts.record_debt(ysolde.seat, ysolde.uid, "The Proctor", "A door left unlocked", owes=True)
    debts.record_debt(dean, tobias.uid, "The Bursar", "Three terms of battels", owes=True)
    for track, amount in (
        ("blood_stain", 5),
        ("blood_stain", 2),
        ("ink_stain", 5),
        ("ink_stain", 5),
    ):
        dealing.deal_stain(dean, ysolde.uid, track, amount, "Last term, in the ossuary")
    ink.take_pigmentation(ysolde.seat, ysolde.uid, "marginalia")
    clocks.award_xp(dean, 2, [ysolde.uid])
    belongings.set_load(corvin.seat, corvin.uid, Load.HEAVY)
    belongings.set_price(dean, Wanted("Rope", Bracket.Standard, 15))
    crypt = encounters.stage(dean, "The crypt").uid
    proctor = Figures(competence=3, attack_die=4, damage_dice=(6,), defends=True)
    encounters.add_foes(dean, "The Proctor", 1, proctor, staged_in=crypt)
    hound = Figures(folk=False, penalty=4, blood_stain=1)
    encounters.add_foes(dean, "Ink Hound", 1, hound, staged_in=crypt)


def _play_inquiry(dean: Seat, ysolde: Character, tobias: Character) -> None:
    crux = "The Provost, drowned in a locked, dry reading room."
    mystery = inquiries.open_inquiry(dean, Kind.MYSTERY, "Who drowned the Provost?", crux)
    _, motive, implement, *_ = slots = list(mystery.slots.all())
    for slot, answer in zip(slots[1:], ANSWERS, strict=True):
        writing.rewrite(dean, slot.sealed.uid, "answer", answer, seen="")
    for who, slot, skill, faces, secret, hint, guess in (
        (tobias, motive, "Tracking", (6, 3), 62, 2, 55),
        (ysolde, implement, "Ciphers", (1, 1), 8, 1, 25),
    ):
        searching.buy_hint(who.seat, slot.uid, who.uid, hint, Currency.HOURS, ScriptedDice(secret))
        choices = Choices(skill=who.traits[skill])
        attempt = searching.search(who.seat, slot.uid, who.uid, choices, ScriptedDice(*faces))
        searching.lock_guess(who.seat, attempt.uid, guess)
    searching.settle(ysolde.seat, attempt.uid)
    answering.answer(dean, implement.uid, "A silver ewer from the chapel, perhaps.", truth=False)
    spells.grant(dean, ysolde.uid, key="cutting-remark")


def _write_chronicle(dean: Seat, ysolde: Character) -> None:
    letter = chronicle.jot(dean, Page.Kind.HANDOUT, "The Provost’s last note")
    proctor = chronicle.jot(ysolde.seat, Page.Kind.PERSON, "The Proctor")
    premise = Page.objects.get(table=dean.table, kind=Page.Kind.PREMISE)
    for row, text in (
        (
            premise,
            "Michaelmas term at St Gall’s. The Provost is dead, and nobody will say of what.",
        ),
        (letter, "*The second ledger is in the same hand as the first. I shall ask him tonight.*"),
        (proctor, "Keeper of the keys and of the curfew. He answers to [[the Bursar]]."),
        (proctor.sealed, "He lent his keys that night, and has not slept since."),
    ):
        writing.rewrite(dean, row.uid, "text", text, seen="")


def _play(
    dean: Seat, ysolde: Character, corvin: Character, margot: Character, tobias: Character
) -> None:
    _add_backstory(dean, ysolde, corvin, tobias)
    sessions.start(dean)
    clocks.new_scene(dean, "The library")
    debts.record_debt(margot.seat, margot.uid, "The Proctor", "She lied for him", owes=False)
    _play_inquiry(dean, ysolde, tobias)
    sessions.end(dean)
    _write_chronicle(dean, ysolde)
    sessions.start(dean)
    clocks.new_scene(dean, "The Bursar’s office")
    talk.say(dean, "He has not offered anyone a chair.")

    to_help = Choices(skill=corvin.traits["Athletics"], helps=margot.uid)
    rolling.roll_test(corvin.seat, corvin.uid, to_help, ScriptedDice(3, 2))
    speech = Choices(
        skill=margot.traits["Rhetoric"],
        background=True,
        penalties=(6,),
        flaws=(margot.traits["Too Proud to Beg"],),
    )
    triumph = rolling.roll_test(margot.seat, margot.uid, speech, TypedDice(9, 4, 2, 1, 5))
    amending.choose_effect(margot.seat, triumph.uid, Effect.MOMENTUM)

    lie = rolling.roll_test(ysolde.seat, ysolde.uid, Choices(push=True), ScriptedDice(3, 1))
    amending.amend_test(dean, lie.uid, Choices(push=True, ally=tobias.uid), ScriptedDice(7))
    dealing.deal_stress(dean, tobias.uid, 2, "A ward on the strongbox")
    dealing.deal_stress(dean, ysolde.uid, 2, "A ward on the strongbox")
    talk.roll_dice(dean, "d100", ScriptedDice(62), purpose="Does the porter hear?", secret=True)
    tokens.pay_dean(margot.seat, margot.uid, "a clue", "Who else has a key?")
    talk.whisper(corvin.seat, "While they talk, I pocket the Bursar’s key.")

    climb = Choices(skill=corvin.traits["Athletics"], flaws=(corvin.traits["An Old Wound"],))
    fall = rolling.roll_test(corvin.seat, corvin.uid, climb, ScriptedDice(4, 3))
    amending.spend_serendipity(corvin.seat, fall.uid)
    asking.ask_for_test(
        dean, [ysolde.uid], purpose="Read the second ledger", skill="Forbidden Lore", penalty=4
    )
    cipher = Choices(skill=ysolde.traits["Ciphers"], background=True)
    rolling.roll_test(ysolde.seat, ysolde.uid, cipher, ScriptedDice(4, 2, 1))
