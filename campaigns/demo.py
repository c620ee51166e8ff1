"""A table in mid-play, built through the same actions as a real one."""

from dataclasses import dataclass

from campaigns.actions import founding, seating
from campaigns.models import Campaign
from rules.actions import talk
from rules.engine.claims import Effect, Tag
from rules.engine.dice import ScriptedDice, TypedDice
from rules.models import Seat
from rules.recording import writing
from sheets.actions import amending, asking, editing, numbers, rolling, scholars
from sheets.choices import Choices


@dataclass(frozen=True)
class Sketch:
    name: str
    concept: str
    background: str
    background_feature: str
    skills: tuple[tuple[str, int, Tag], ...]
    flaws: tuple[tuple[str, str], ...]


YSOLDE = Sketch(
    "Ysolde",
    "She reads what the dead left in the margins, and writes back",
    "Chapel Foundling",
    "Among clergy, relics and graves",
    (("Forbidden Lore", 8, Tag.SEARCH), ("Ciphers", 6, Tag.SEARCH), ("Forgery", 4, Tag.STEALTH)),
    (("Must Read On", "No sealed letter is safe"), ("Fear of the Dark", "Since the cistern")),
)
CORVIN = Sketch(
    "Corvin",
    "Sent down twice for duelling, and twice quietly sent for",
    "Gravedigger’s Son",
    "Among the dead and those who carry them",
    (("Duelling", 6, Tag.COMBAT), ("Athletics", 4, Tag.MOBILITY), ("Anatomy", 4, Tag.SEARCH)),
    (("An Old Wound", "It aches on stairs"), ("Quick to Anger", "And slow to apologise")),
)
MARGOT = Sketch(
    "Margot",
    "President of the Union, on a majority nobody has recounted",
    "Old Money",
    "Among benefactors, lawyers and servants",
    (("Rhetoric", 4, Tag.SOCIAL), ("Etiquette", 4, Tag.SOCIAL), ("Pistols", 4, Tag.COMBAT)),
    (("Too Proud to Beg", "Even for directions"),),
)
TOBIAS = Sketch(
    "Tobias",
    "He can smell a lie, and wishes that he could not",
    "River Bargeman",
    "On the water, and among those who work it",
    (("Tracking", 6, Tag.SEARCH), ("Skulking", 4, Tag.STEALTH), ("Locks", 4, Tag.STEALTH)),
    (("Cannot Lie", "He goes red to the ears"), ("Owes Everyone", "The Bursar most of all")),
)


@dataclass(frozen=True)
class Character:
    seat: Seat
    uid: str
    # The uids of the Skills and Flaws, by name.
    traits: dict[str, str]


def build_demo() -> Seat:
    """Return the Dean's Seat. Nobody sits in any of them yet."""
    with writing():
        dean = founding.start_campaign(None, "The host", "The Drowned Provost", Campaign.Kind.DEMO)
        ysolde, corvin, margot = [
            _write(seating.take_seat(dean.table, None, f"{sketch.name}’s player"), sketch)
            for sketch in (YSOLDE, CORVIN, MARGOT)
        ]
        _play(dean, ysolde, corvin, margot, _write(dean, TOBIAS))
        return dean


def _write(seat: Seat, sketch: Sketch) -> Character:
    uid = scholars.make_scholar(seat, sketch.name, own=not seat.is_dean).uid
    for field in ("concept", "background", "background_feature"):
        editing.rewrite(seat, uid, field, getattr(sketch, field), seen="")
    skills = [editing.add_skill(seat, uid, name, die, (tag,)) for name, die, tag in sketch.skills]
    flaws = [editing.add_flaw(seat, uid, name, note) for name, note in sketch.flaws]
    return Character(seat, uid, {trait.name: trait.uid for trait in (*skills, *flaws)})


def _play(
    dean: Seat, ysolde: Character, corvin: Character, margot: Character, tobias: Character
) -> None:
    numbers.set_number(dean, ysolde.uid, "blood_marks", 1, "Last term, in the ossuary")
    numbers.set_number(dean, ysolde.uid, "blood_stain", 2, "Last term, in the ossuary")
    talk.say(dean, "The Bursar’s office. He has not offered anyone a chair.")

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
    numbers.deal_stress(dean, tobias.uid, 2, "A ward on the strongbox")
    numbers.deal_stress(dean, ysolde.uid, 2, "A ward on the strongbox")
    talk.roll_dice(dean, "d100", ScriptedDice(62), purpose="Does the porter hear?", secret=True)
    talk.whisper(corvin.seat, "While they talk, I pocket the Bursar’s key.")

    climb = Choices(skill=corvin.traits["Athletics"], flaws=(corvin.traits["An Old Wound"],))
    fall = rolling.roll_test(corvin.seat, corvin.uid, climb, ScriptedDice(4, 3))
    amending.spend_serendipity(corvin.seat, fall.uid)
    asking.ask_for_test(
        dean, [ysolde.uid], purpose="Read the second ledger", skill="Forbidden Lore", penalty=4
    )
    cipher = Choices(skill=ysolde.traits["Ciphers"], background=True)
    rolling.roll_test(ysolde.seat, ysolde.uid, cipher, ScriptedDice(4, 2, 2))
