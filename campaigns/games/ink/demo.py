"""The Blood & Ink demo campaign, built through the same actions as a real one."""

from dataclasses import dataclass
from pathlib import Path

from campaigns.access import actions as access
from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.demo import DemoPlace, write_map
from campaigns.chronicle.labels.actions import LabelKind, set_label
from campaigns.home import actions as home
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import searches, slot_answers
from campaigns.log import actions as log
from campaigns.models import Campaign, Page
from campaigns.plan.actions import prepare_scene
from campaigns.plan.demo import write_prep
from campaigns.sessions import actions as sessions
from campaigns.story.clocks import actions as clocks
from campaigns.story.posts import actions as posts
from campaigns.story.posts.unread import mark_all_read
from campaigns.story.scenes.actions import add_person
from campaigns.story.scenes.cutting import begin_scene
from campaigns.story.scenes.open_scenes import OpenScenes
from rules.engine.dice import ScriptedDice, TypedDice
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.inquiries import Currency, InquiryKind
from rules.engine.ink.rolls.spec import AdditionalEffect, Bracket, Load, MuleItem
from rules.models import Seat
from sheets.ink.amending import actions as amending
from sheets.ink.belongings import actions as belongings
from sheets.ink.deal import actions as deal
from sheets.ink.debts import actions as debts
from sheets.ink.fights import encounters
from sheets.ink.magic import actions as magic
from sheets.ink.making import actions as making
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.requests import actions as requests
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.roster import actions as roster
from sheets.ink.timekeeping import actions as timekeeping
from sheets.ink.tokens import actions as tokens
from sheets.models import Flaw, Skill


@dataclass(frozen=True)
class DemoScholarSpec:
    """Choices from the starter pack, by key."""

    name: str
    concept: str
    choices: tuple[tuple[str, str], ...]
    custom_skill: str
    buys: tuple[tuple[PurchaseKind, str], ...]


def _choices(
    background: str, class_key: str, skills: str, flaws: str
) -> tuple[tuple[str, str], ...]:
    return (
        *(("background", background), ("class", class_key), ("kit", "0-0"), ("kit", "1-0")),
        *(("class_skill", key) for key in skills.split()),
        *(("flaw", key) for key in flaws.split()),
    )


YSOLDE = DemoScholarSpec(
    "Ysolde",
    "She reads what the dead left in the margins, and writes back",
    _choices(
        "chapel-foundling", "occultist", "forbidden-lore ciphers", "must-read-on fear-of-the-dark"
    ),
    "Forgery",
    (
        (PurchaseKind.SPELL_SLOT, ""),
        (PurchaseKind.SYNTHESIS, "Spellweaver"),
        (PurchaseKind.AFFINITY, "Savant"),
    ),
)
CORVIN = DemoScholarSpec(
    "Corvin",
    "Sent down twice for duelling, and twice quietly sent for",
    _choices("gravediggers-child", "bloodbound", "duelling athletics", "an-old-wound cannot-lie"),
    "Anatomy",
    (
        (PurchaseKind.MASTERY, "blades"),
        (PurchaseKind.SYNTHESIS, "Sunder"),
        (PurchaseKind.SYNTHESIS, "Vampiric"),
    ),
)
MARGOT = DemoScholarSpec(
    "Margot",
    "President of the Union, on a majority nobody has recounted",
    _choices("old-money", "orator", "rhetoric etiquette", "too-proud-to-beg"),
    "Pistols",
    (
        (PurchaseKind.SYNTHESIS, "Charm"),
        (PurchaseKind.SYNTHESIS, "Blood Clot"),
        (PurchaseKind.COMPETENCE, ""),
    ),
)
TOBIAS = DemoScholarSpec(
    "Tobias",
    "He can smell a lie, and wishes that he could not",
    _choices("river-bargee", "seeker", "tracking skulking", "cannot-lie fear-of-the-dark"),
    "Boatcraft",
    (
        (PurchaseKind.AFFINITY, "Soulbound"),
        (PurchaseKind.SYNTHESIS, "Medic"),
        (PurchaseKind.CLASS_SKILL, "locks"),
    ),
)
MYSTERY = "Who drowned the Provost?"
LAST_SCENE = "Down to the crypt"
ANSWERS = (
    "He meant to open the Bursary’s second ledger.",
    "A bottle of the Bursary’s own red ink.",
    "Ink, called up into his lungs as he read aloud.",
    "The Bursar, with the Proctor’s keys.",
)
MAP = Path(__file__).with_name("demo_map.webp")
PLACES = (
    DemoPlace(
        "The Bursary",
        (3790, 2900),
        "Over the great gate, so that [[the Bursar]] can see who comes in owing.",
        "The college",
    ),
    DemoPlace(
        "The chapel",
        (6750, 2900),
        "Its bell rings the curfew. The Provost lies here until somebody signs for him.",
        "The college",
    ),
    DemoPlace(
        "The reading room",
        (7160, 4500),
        "Under the green dome. The Provost was found here, drowned at a dry desk.\n\n"
        "> [!note] By order of the Senate\n> Closed until further notice. Fines continue.",
        "The college",
        ("the-drowning", "locked"),
    ),
    DemoPlace(
        "The water gate",
        (5180, 7100),
        "Five steps down to the Blackwater. [[The Proctor]] locks it at ten.",
        "The river",
        ("locked",),
    ),
    DemoPlace(
        "The crypt",
        (3485, 6040),
        "The stair is under the sundial, at the heart of the maze. It is wet at every season.",
        "Underground",
        ("locked", "way-in"),
        hidden=True,
    ),
)


@dataclass(frozen=True)
class DemoScholar:
    seat: Seat
    uid: str
    # The uids of the Skills and Flaws, by name.
    traits: dict[str, str]


def build_demo() -> Seat:
    """Return the Dean's Seat. Each action is its own transaction, so other tables play on."""
    dean = home.start_campaign(None, "The host", "The Drowned Provost", Campaign.Kind.DEMO)
    ysolde, corvin, margot = [
        make_demo_scholar(access.take_seat(dean.table, None, f"{spec.name}’s player"), spec)
        for spec in (YSOLDE, CORVIN, MARGOT)
    ]
    _play(dean, ysolde, corvin, margot, make_demo_scholar(dean, TOBIAS))
    return dean


def make_demo_scholar(seat: Seat, spec: DemoScholarSpec) -> DemoScholar:
    uid = roster.make_scholar(seat, spec.name, own=not seat.is_dean).uid
    autosave.save_text(seat, uid, "concept", spec.concept, seen="")
    for choice, key in spec.choices:
        making.choose(seat, uid, choice, key)
    making.invent_skill(seat, uid, spec.custom_skill)
    for buy, key in spec.buys:
        making.spend_xp(seat, uid, buy, key)
    if spec is not MARGOT:
        making.set_draft(seat, uid, draft=False)
    traits = (model.objects.filter(table=seat.table, scholar__uid=uid) for model in (Skill, Flaw))
    return DemoScholar(seat, uid, {trait.name: trait.uid for rows in traits for trait in rows})


def _add_backstory(
    dean: Seat, ysolde: DemoScholar, corvin: DemoScholar, tobias: DemoScholar
) -> None:
    debts.record_debt(ysolde.seat, ysolde.uid, corvin.uid, "She wrote his thesis", owes=False)
    debts.record_debt(ysolde.seat, ysolde.uid, "The Proctor", "A door left unlocked", owes=True)
    debts.record_debt(dean, tobias.uid, "The Bursar", "Three terms of battels", owes=True)
    stains = (("blood_stain", 5), ("blood_stain", 2), ("ink_stain", 5), ("ink_stain", 5))
    for track, amount in stains:
        deal.deal_stain(dean, ysolde.uid, track, amount, "Last term, in the ossuary")
    pigmentations.take_pigmentation(ysolde.seat, ysolde.uid, "marginalia")
    timekeeping.award_xp(dean, 2, [ysolde.uid])
    belongings.set_load(corvin.seat, corvin.uid, Load.HEAVY)
    belongings.set_price(dean, MuleItem("Rope", Bracket.Standard, 15))
    crypt = encounters.stage_encounter(dean, "The crypt").uid
    proctor = Figures(competence=3, attack_die=4, damage_dice=(6,), defends=True)
    encounters.add_foes(dean, "The Proctor", 1, proctor, staged_in=crypt)
    hound = Figures(folk=False, penalty=4, blood_stain=1)
    encounters.add_foes(dean, "Ink Hound", 1, hound, staged_in=crypt)


def _play_inquiry(dean: Seat, ysolde: DemoScholar, tobias: DemoScholar) -> None:
    crux = "The Provost, drowned in a locked, dry reading room."
    mystery = inquiries.open_inquiry(dean, InquiryKind.MYSTERY, MYSTERY, crux, answers=ANSWERS)
    _, motive, implement, *_ = mystery.slots.all()
    for who, slot, skill, faces, secret, hint, guess in (
        (tobias, motive, "Tracking", (6, 3), 62, 2, 55),
        (ysolde, implement, "Ciphers", (1, 1), 8, 1, 25),
    ):
        searches.buy_hint(who.seat, slot.uid, who.uid, hint, Currency.HOURS, ScriptedDice(secret))
        choices = RollChoices(skill=who.traits[skill])
        attempt = searches.roll_search(who.seat, slot.uid, who.uid, choices, ScriptedDice(*faces))
        searches.lock_guess(who.seat, attempt.uid, guess)
    searches.accept_unverified(ysolde.seat, attempt.uid)
    false_lead = "A silver ewer from the chapel, perhaps."
    slot_answers.answer_slot(dean, implement.uid, false_lead, truth=False)
    magic.grant_spell(dean, ysolde.uid, key="cutting-remark")


def _write_chronicle(dean: Seat, ysolde: DemoScholar) -> None:
    letter = chronicle.get_or_create_page(dean, Page.Kind.HANDOUT, "The Provost’s last note")
    proctor = chronicle.get_or_create_page(ysolde.seat, Page.Kind.PERSON, "The Proctor")
    premise = Page.objects.get(table=dean.table, kind=Page.Kind.PREMISE)
    opening = "Michaelmas term at St Gall’s. The Provost is dead, and nobody will say of what."
    for row, text in (
        (premise, opening),
        (letter, "*The second ledger is in the same hand as the first. I shall ask him tonight.*"),
        (proctor, "Keeper of the keys and of the curfew. He answers to [[the Bursar]]."),
        (proctor.sealed, "He lent his keys that night, and has not slept since."),
    ):
        autosave.save_text(dean, row.uid, "text", text, seen="")
    set_label(dean, proctor.uid, LabelKind.FOLDER, "The college", shown=True)
    set_label(dean, proctor.uid, LabelKind.TAG, "the-drowning", shown=False)
    write_map(dean, "St Gall’s", "The college, as the porters draw it for freshers.", MAP, *PLACES)


def _plan_evening(dean: Seat) -> None:
    write_prep(
        dean,
        OpenScenes(dean.table).on_screen.uid,
        "He wants them gone before the bell. He will show the ledger, but never the strongbox.",
        {"kind": "test", "purpose": "Notice the wet cuff"},
    )
    write_prep(
        dean,
        prepare_scene(dean, LAST_SCENE).uid,
        "The Proctor is there first, and would rather confess than fight.",
        {"kind": "encounter", "name": "The crypt"},
        {"kind": "clock", "name": "The ink rises", "segments": "4"},
    )


def _set_scene(dean: Seat, margot: DemoScholar) -> None:
    words = (
        "One candle, two ledgers, and a strongbox that hums. [[The Bursar]] goes on writing. "
        "He has not offered anyone a chair."
    )
    begin_scene(dean, "The Bursar’s office", place="The Bursary", words=words)
    for name in ("The Bursar", "The Proctor"):
        add_person(dean, OpenScenes(dean.table).on_screen.uid, name)
    _plan_evening(dean)
    curfew = clocks.start_clock(dean, "The curfew bell", 6, in_scene=True)
    for _ in range(2):
        clocks.tick_clock(dean, curfew.uid)
    clocks.start_clock(dean, "The Senate closes ranks", 8, sealed=True)
    posts.say(margot.seat, "*takes one anyway.* “We have come about the Provost.”", margot.uid)


def _play(
    dean: Seat, ysolde: DemoScholar, corvin: DemoScholar, margot: DemoScholar, tobias: DemoScholar
) -> None:
    _add_backstory(dean, ysolde, corvin, tobias)
    sessions.start_session(dean)
    begin_scene(dean, "The reading room")
    debts.record_debt(margot.seat, margot.uid, "The Proctor", "She lied for him", owes=False)
    _play_inquiry(dean, ysolde, tobias)
    sessions.end_session(dean)
    _write_chronicle(dean, ysolde)
    sessions.start_session(dean)
    _set_scene(dean, margot)

    to_help = RollChoices(skill=corvin.traits["Athletics"], helps=margot.uid)
    rolling.roll_test(corvin.seat, corvin.uid, to_help, ScriptedDice(3, 2))
    rhetoric, pride = margot.traits["Rhetoric"], margot.traits["Too Proud to Beg"]
    speech = RollChoices(skill=rhetoric, background=True, penalties=(6,), flaws=(pride,))
    triumph = rolling.roll_test(margot.seat, margot.uid, speech, TypedDice(9, 4, 2, 1, 5))
    amending.choose_effect(margot.seat, triumph.uid, AdditionalEffect.MOMENTUM)

    lie = rolling.roll_test(ysolde.seat, ysolde.uid, RollChoices(push=True), ScriptedDice(3, 1))
    amending.amend_test(dean, lie.uid, RollChoices(push=True, ally=tobias.uid), ScriptedDice(7))
    deal.deal_stress(dean, tobias.uid, 2, "A ward on the strongbox")
    deal.deal_stress(dean, ysolde.uid, 2, "A ward on the strongbox")
    log.roll_dice(dean, "d100", ScriptedDice(62), purpose="Does the porter hear?", secret=True)
    tokens.pay_dean(margot.seat, margot.uid, "a clue", "Who else has a key?")
    posts.whisper(corvin.seat, "While they talk, I pocket the Bursar’s key.")

    climb = RollChoices(skill=corvin.traits["Athletics"], flaws=(corvin.traits["An Old Wound"],))
    fall = rolling.roll_test(corvin.seat, corvin.uid, climb, ScriptedDice(4, 3))
    amending.spend_serendipity(corvin.seat, fall.uid)
    mark_all_read(dean.table)
    answer = "“Read it, then, Ysolde, since you have come so far. You know the hand.”"
    posts.say(dean, answer, posts.SOMEONE, "The Bursar")
    requests.ask_for_test(
        dean, [ysolde.uid], purpose="Read the second ledger", skill="Forbidden Lore", penalty=4
    )
    cipher = RollChoices(skill=ysolde.traits["Ciphers"], background=True)
    rolling.roll_test(ysolde.seat, ysolde.uid, cipher, ScriptedDice(4, 2, 1))
