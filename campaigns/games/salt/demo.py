"""The Blood & Salt demo campaign, built through the same actions as a real one."""

from pathlib import Path

from campaigns.access import actions as access
from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.demo import DemoPlace, write_map
from campaigns.chronicle.labels.actions import LabelKind, set_label
from campaigns.home import actions as home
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
from rules.engine.salt import QUESTIONS, Approach, SaltPool
from rules.models import Row, Seat
from rules.terms import SALT
from sheets.models.salt import Sailor
from sheets.salt.rolling import actions as rolling
from sheets.salt.rolling import bloodsalt, calls
from sheets.salt.sailors import making, ties

CREW = (
    ("Maren Tull", (1, 1, 1, 1), 4, "I lit the false lamp myself, and knew the ship."),
    ("Joss Harker", (2, 3, 3, 2), 2, "There is a rope waiting at Portsmouth."),
    ("Old Annick", (3, 2, 2, 6), 3, "I let the light go out, just the once."),
)
CHART = Path(__file__).with_name("demo_chart.webp")
PLACES = (
    DemoPlace(
        "Gallows Quay",
        (2300, 2150),
        "The hold was loaded here by night, and [[Mr Quill]] paid the lightermen twice.",
        "Ashore",
    ),
    DemoPlace(
        "The Widow’s Light",
        (8150, 2850),
        "Dark for one night only, nine years ago.",
        "Ashore",
        ("wrecks",),
    ),
    DemoPlace("On deck", (5200, 5250), "Ninety feet of planking, and no shade.", "Aboard"),
    DemoPlace(
        "The Teeth",
        (7050, 6800),
        "A reef that is never quite where the chart has it.",
        "At sea",
        ("wrecks",),
    ),
    DemoPlace(
        "The captain’s grave",
        (3000, 6250),
        "Dug to his own orders, and still empty.",
        "Ashore",
        hidden=True,
    ),
)


def build_demo() -> Seat:
    """Return the GM's Seat. Each action is its own transaction, so other tables play on."""
    kind = Campaign.Kind.DEMO
    gm = home.start_campaign(None, "The host", "The Widow’s Mite", kind, SALT.key)
    maren, joss, annick = (_sign_on(gm, *each) for each in CREW)
    _write_chronicle(gm, maren, joss, annick)
    _play(gm, maren, joss, annick)
    return gm


def _sign_on(gm: Seat, name: str, faces: tuple[int, ...], number: int, past: str) -> Sailor:
    seat = access.take_seat(gm.table, None, f"{name}’s player")
    sailor = making.make_sailor(seat, name)
    for place, face in enumerate(faces):
        making.pick(seat, sailor.uid, place, face)
    making.choose_number(seat, sailor.uid, number)
    _write(seat, sailor.picks.all()[0], past, "answer")
    return sailor


def _write(seat: Seat, row: Row, text: str, field: str = "text") -> None:
    autosave.save_text(seat, row.uid, field, text, seen="")


def _seat(sailor: Sailor) -> Seat:
    assert sailor.player
    return sailor.player


def _write_chronicle(gm: Seat, maren: Sailor, joss: Sailor, annick: Sailor) -> None:
    for one, other, words in (
        (maren, joss, "My brother."),
        (joss, annick, "She throws a biscuit over the side at every change of watch."),
        (annick, maren, "It is still afloat."),
    ):
        _write(_seat(one), ties.make_tie(_seat(one), one.uid, other.uid), words, "answer")
    premise = Page.objects.get(table=gm.table, kind=Page.Kind.PREMISE)
    _write(gm, premise, "Nineteen days out, with a sealed hold and a captain nobody has seen.")
    mate = chronicle.get_or_create_page(_seat(maren), Page.Kind.PERSON, "Mr Quill")
    _write(gm, mate, "First mate. He carries the captain’s orders, and the captain’s meals.")
    _write(gm, mate.sealed, "He eats them himself.")
    set_label(gm, mate.uid, LabelKind.FOLDER, "Aboard", shown=True)
    set_label(gm, mate.uid, LabelKind.TAG, "liar", shown=False)
    write_map(gm, "The Still Sea", "The ship’s only chart, marked up to last noon.", CHART, *PLACES)


def _play(gm: Seat, maren: Sailor, joss: Sailor, annick: Sailor) -> None:
    blood, salt = Approach.BLOOD, Approach.SALT
    sessions.start_session(gm)
    begin_scene(gm, "The captain’s door")
    listened = rolling.roll(_seat(annick), annick.uid, SaltPool(blood, True), ScriptedDice(3, 5))
    bloodsalt.ask(_seat(annick), listened.uid, QUESTIONS[1])
    bloodsalt.answer(gm, listened.uid, "Mr Quill writes the captain’s orders himself.")
    cost = calls.offer_cost(gm, joss.uid, "The cook will know", "Take the key from the galley")
    calls.decide_cost(_seat(joss), cost.uid, taken=True)
    sessions.end_session(gm)

    sessions.start_session(gm)
    words = "The sea is flat as a plate, and something is knocking on the hull."
    begin_scene(gm, "Becalmed", place="On deck", words=words)
    add_person(gm, OpenScenes(gm.table).on_screen.uid, "Mr Quill")
    clocks.tick_clock(gm, clocks.start_clock(gm, "The water runs out", 6).uid)
    write_prep(
        gm,
        prepare_scene(gm, "The sealed hold").uid,
        "The knocking is answered from inside. The cargo is the captain.",
        {"kind": "clock", "name": "The seams give", "segments": "4"},
    )
    mark_all_read(gm.table)
    log.roll_dice(gm, "d6", ScriptedDice(5), purpose="How near is the sail?", secret=True)
    backing = "I stand behind her with the boathook"
    rolling.roll(
        _seat(joss), joss.uid, SaltPool(salt), ScriptedDice(5), purpose=backing, helps=maren.uid
    )
    calls.call_for_roll(gm, [joss.uid], salt, purpose="Go over the side and look", edge=True)
    facing = "Face down Mr Quill"
    rolling.roll(
        _seat(maren), maren.uid, SaltPool(blood, True), ScriptedDice(2, 4, 6), purpose=facing
    )
    rolling.roll(_seat(annick), annick.uid, SaltPool(salt, edge=True), TypedDice(1, 2))
    posts.say(gm, "“Nobody heard anything, Maren. Captain’s orders.”", posts.SOMEONE, "Mr Quill")
