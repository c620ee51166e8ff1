"""What each Class is good at, and a recommended start for it.

The advice names entries of the starter pack. Where a campaign's pack lacks one, it falls back
on what that pack does offer.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.engine.ink.character import advancement
from rules.engine.ink.character.advancement import PurchaseKind, PurchaseOption, PurchaseTarget
from rules.engine.ink.character.tracks import STARTING_XP
from rules.engine.ink.house_rules import Switches
from rules.packs.ink.loading import starter
from rules.packs.ink.schema import ScholarClass
from sheets.ink.making.holdings import Holdings
from sheets.models import Advance, Item

# A kind of purchase, and the ability that it is for if it needs one.
Wish = tuple[PurchaseKind, str]
RAISE: Wish = (PurchaseKind.RAISE, "")
COMPETENCE: Wish = (PurchaseKind.COMPETENCE, "")
MASTERY: Wish = (PurchaseKind.MASTERY, "")
SPELL_SLOT: Wish = (PurchaseKind.SPELL_SLOT, "")
SAVANT: Wish = (PurchaseKind.AFFINITY, "Savant")
SPARE_WISHES = (RAISE, COMPETENCE, (PurchaseKind.CLASS_SKILL, ""), SPELL_SLOT)


@dataclass(frozen=True)
class ClassAdvice:
    good_at: str
    background: str
    class_skills: tuple[str, str]
    custom_skill: str
    flaws: tuple[str, str]
    purchases: tuple[Wish, Wish, Wish]


def _power(name: str) -> Wish:
    return PurchaseKind.SYNTHESIS, name


ADVICE = {
    "bloodbound": ClassAdvice(
        good_at="fighting and enduring",
        background="gravediggers-child",
        class_skills=("duelling", "athletics"),
        custom_skill="tracking",
        flaws=("an-old-wound", "quick-to-quarrel"),
        purchases=(RAISE, COMPETENCE, MASTERY),
    ),
    "crafter": ClassAdvice(
        good_at="devices and supplies",
        background="mill-hand",
        class_skills=("mechanisms", "provisioning"),
        custom_skill="pistols",
        flaws=("short-sighted", "pedant"),
        purchases=(RAISE, COMPETENCE, _power("Medic")),
    ),
    "gambler": ClassAdvice(
        good_at="bluffing and shooting",
        background="river-bargee",
        class_skills=("bluffing", "pistols"),
        custom_skill="gossip",
        flaws=("never-refuses-a-bet", "notorious"),
        purchases=(RAISE, MASTERY, (PurchaseKind.AFFINITY, "Soulbound")),
    ),
    "occultist": ClassAdvice(
        good_at="magic and dark lore",
        background="chapel-foundling",
        class_skills=("forbidden-lore", "warding"),
        custom_skill="forgery",
        flaws=("must-read-on", "haunted"),
        purchases=(RAISE, SPELL_SLOT, _power("Illusionist")),
    ),
    "orator": ClassAdvice(
        good_at="winning people over",
        background="old-money",
        class_skills=("rhetoric", "gossip"),
        custom_skill="duelling",
        flaws=("loose-tongue", "too-proud-to-beg"),
        purchases=(RAISE, COMPETENCE, _power("Charm")),
    ),
    "scribe": ClassAdvice(
        good_at="research and forgery",
        background="college-servant",
        class_skills=("archives", "forgery"),
        custom_skill="nerve",
        flaws=("pedant", "faints-at-blood"),
        purchases=(RAISE, SAVANT, _power("Voice Artist")),
    ),
    "seeker": ClassAdvice(
        good_at="tracking and sneaking",
        background="fen-dweller",
        class_skills=("tracking", "skulking"),
        custom_skill="brawling",
        flaws=("superstitious", "light-fingered"),
        purchases=(RAISE, SAVANT, _power("Vigilance")),
    ),
}
# By a Skill's tag.
ACTIVITIES = {
    "Social": "talking",
    "Combat": "fighting",
    "Attack": "fighting",
    "Defense": "dodging",
    "Spellcasting": "magic",
    "Search": "finding clues",
    "Mobility": "getting about",
    "Stealth": "sneaking",
    "Recovery": "recovering",
    "Resist": "enduring",
    "Mule": "supplies",
}


@dataclass(frozen=True)
class Purchase:
    buy: PurchaseKind
    target: PurchaseTarget


@dataclass(frozen=True)
class Recommendation:
    """By the keys of the pack's entries. It is empty until a Class is chosen."""

    background: str = ""
    class_skills: tuple[str, ...] = ()
    custom_skill: str = ""
    flaws: tuple[str, ...] = ()
    # Those of the starting three that are still to be made.
    purchases: tuple[Purchase, ...] = ()

    @property
    def checksum(self) -> str:
        """Names the purchases, so that a tap buys only what its page showed."""
        return str(zlib.crc32(repr(self.purchases).encode()))


def good_at(scholar_class: ScholarClass) -> str:
    """A few words, drawn from the Class's Skills if they are not the starter pack's."""
    original = starter().scholar_class(scholar_class.key)
    skills = scholar_class.skills
    if original and {each.key for each in original.skills} <= {each.key for each in skills}:
        return ADVICE[scholar_class.key].good_at
    activities = Counter(ACTIVITIES[tag] for each in skills for tag in each.tags)
    words = [name for name, _ in activities.most_common(2)] or [each.name for each in skills[:2]]
    return " and ".join(words)


def recommend(holdings: Holdings, switches: Switches) -> Recommendation:
    scholar_class, pack = holdings.scholar_class, holdings.pack
    if not scholar_class:
        return Recommendation()
    advice = ADVICE[scholar_class.key]
    own = [each.key for each in scholar_class.skills]
    others = [key for key in pack.skills if key not in own]
    class_skills = _preferring(advice.class_skills, own)
    return Recommendation(
        background="".join(_preferring([advice.background], [b.key for b in pack.backgrounds])),
        class_skills=class_skills,
        custom_skill="".join(_preferring([advice.custom_skill], others)),
        flaws=_preferring(advice.flaws, [each.key for each in pack.flaws]),
        purchases=tuple(_purchases(advice, class_skills, holdings, switches)),
    )


def _preferring(wanted: Iterable[str], offered: list[str]) -> tuple[str, ...]:
    """As many as are wanted, with the first on offer in place of any that is not."""
    wanted = list(wanted)
    ranked = dict.fromkeys([*(key for key in wanted if key in offered), *offered])
    return tuple(ranked)[: len(wanted)]


def _purchases(
    advice: ClassAdvice, class_skills: tuple[str, ...], holdings: Holdings, switches: Switches
) -> Iterator[Purchase]:
    """Each is of a different kind, so buying one never makes another illegal."""
    options = {each.buy: each for each in advancement.options(holdings.build(), switches)}
    bought = [PurchaseKind(each.buy) for each in holdings.all(Advance)]
    wanted = min(holdings.scholar.xp, STARTING_XP - len(bought))
    for buy, ability in (*advice.purchases, *SPARE_WISHES):
        if wanted <= 0 or buy in bought or options[buy].why_not:
            continue
        if target := _target(options[buy], ability, class_skills, holdings):
            bought.append(buy)
            wanted -= 1
            yield Purchase(buy, target)


def _target(
    option: PurchaseOption, ability: str, class_skills: tuple[str, ...], holdings: Holdings
) -> PurchaseTarget | None:
    if not option.targets:
        return PurchaseTarget("", option.buy.label)
    if ability:
        return next((each for each in option.targets if each.key == ability), None)
    if option.buy is PurchaseKind.MASTERY:
        carried = {item.family for item in holdings.all(Item)}
        return next((each for each in option.targets if each.name in carried), None)
    names = [holdings.pack.skills[key].name for key in class_skills if key in holdings.pack.skills]
    liked = (each for name in names for each in option.targets if each.name == name)
    return next(liked, option.targets[0])
