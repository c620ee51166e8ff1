"""Making a Scholar, and spending XP."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rules.engine import advancing
from rules.engine.advancing import STARTING_CLASS_SKILLS, STARTING_FLAWS, Buy
from rules.engine.refusal import Refusal
from rules.engine.tracks import STARTING_XP
from rules.index import name_key
from rules.models import NAME_LENGTH, Card, Entry, Seat
from rules.packs import pack_of
from rules.recording import recording, require_dean
from sheets.actions.debts import write_debt
from sheets.actions.maker import Maker
from sheets.actions.scholars import enrol
from sheets.models import Flaw, Scholar, Skill
from sheets.party import Party

T = TypeVar("T")

CHOICES = {
    "background": Maker.background,
    "class": Maker.take_class,
    "class_skill": Maker.class_skill,
    "custom_skill": Maker.custom_skill,
    "kit": Maker.equip,
    "flaw": Maker.flaw,
    "refund": Maker.refund,
}


def choose(seat: Seat, scholar_uid: str, choice: str, key: str) -> str:
    """Return what else the choice took off the sheet, in words."""
    with _drafting(seat, scholar_uid) as maker:
        words = CHOICES[choice](maker, key)
        _log(maker, words)
        return maker.side_effects(words)


def invent_skill(seat: Seat, scholar_uid: str, name: str) -> None:
    with _drafting(seat, scholar_uid) as maker:
        _log(maker, maker.custom_skill("", name))


def spend_xp(
    seat: Seat, scholar_uid: str, buy: Buy, key: str = "", name: str = "", *, ruling: bool = False
) -> None:
    """The Dean's `ruling` gives it for nothing."""
    with _making(seat, scholar_uid) as maker:
        if ruling:
            require_dean(seat)
        bought = maker.buy(buy, key, name, ruling=ruling)
        _log(maker, f"The Dean grants {bought}" if ruling else f"1 XP: {bought}")


def set_draft(seat: Seat, scholar_uid: str, *, draft: bool) -> None:
    with _making(seat, scholar_uid) as maker:
        scholar = maker.scholar
        if draft:
            require_dean(seat)
        if scholar.draft != draft:
            maker.entry.set(scholar, draft=draft)
            title = f"{scholar.name}’s sheet is {'a draft again' if draft else 'finished'}"
            maker.entry.note("feather", title, undo=Entry.Undo.DEAN, subject=scholar.uid)


def surprise(seat: Seat, scholar_uid: str, chance: random.Random) -> None:
    """Fill in whatever a draft still lacks."""
    with _drafting(seat, scholar_uid) as maker:
        _fill(maker, chance)
        _log(maker, "Leaves the rest to chance")


def surprise_scholar(
    seat: Seat, chance: random.Random, name: str = "", *, own: bool = True
) -> Scholar:
    with recording(seat) as entry:
        pack = pack_of(entry.table)
        lists = filter(None, (pack.given_names, pack.family_names))
        name = name or " ".join(chance.choice(each).name for each in lists)[:NAME_LENGTH]
        if not name:
            raise Refusal("This campaign has no names to draw from. Type one first.", "name")
        uid = enrol(entry, name, own=own).uid
        party = Party(entry.table)
        _fill(Maker(entry, party, party.scholar(uid)), chance)
        return party.scholar(uid)


def _fill(maker: Maker, chance: random.Random) -> None:
    """Whatever the pack has none of is left for the player."""
    scholar, pack, holdings = maker.scholar, maker.pack, maker.holdings
    if pack.concepts and not scholar.concept:
        maker.entry.set(scholar, concept=chance.choice(pack.concepts).name)
    if pack.backgrounds and not scholar.background:
        maker.background(chance.choice(pack.backgrounds).key)
    if pack.open_classes and not scholar.class_key:
        maker.take_class(chance.choice(pack.open_classes).key)
    while (
        len(holdings.starting(Skill.Origin.CLASS)) < STARTING_CLASS_SKILLS
        and maker.build.class_skills
    ):
        maker.class_skill(chance.choice(maker.build.class_skills).key)
    if maker.build.other_skills and not holdings.starting(Skill.Origin.CUSTOM):
        maker.custom_skill(chance.choice(maker.build.other_skills).key)
    for choice, offered in holdings.kit_choices.items():
        if not holdings.kit(choice):
            maker.equip(f"{choice}-{chance.randrange(len(offered))}")
    for _ in range(min(scholar.xp, STARTING_XP)):
        legal = [
            each
            for each in advancing.options(maker.build, maker.entry.switches)
            if not each.why_not and (each.targets or each.buy is not Buy.CUSTOM_SKILL)
        ]
        option = chance.choice(legal)
        maker.buy(option.buy, chance.choice(option.targets).key if option.targets else "")
    held = {flaw.key for flaw in holdings.all(Flaw)}
    lacking = max(STARTING_FLAWS - len(holdings.all(Flaw)), 0)
    for flaw in _some(chance, [each for each in pack.flaws if each.key not in held], lacking):
        maker.flaw(flaw.key)
    others = [each.name for each in pack.people if name_key(each.name) != name_key(scholar.name)]
    people = _some(chance, others, 2)
    causes = [*(each.name for each in _some(chance, pack.debt_causes, 2)), "", ""]
    for owes, person, cause in zip((True, False), people, causes, strict=False):
        if not holdings.owes(as_debtor=owes):
            write_debt(maker.entry, maker.party, scholar, person, cause, owes=owes)


def _some(chance: random.Random, among: Sequence[T], most: int) -> list[T]:
    return chance.sample(among, min(most, len(among)))


@contextmanager
def _making(seat: Seat, scholar_uid: str) -> Iterator[Maker]:
    with recording(seat) as entry:
        party = Party(entry.table)
        yield Maker(entry, party, party.played_by(seat, scholar_uid))


@contextmanager
def _drafting(seat: Seat, scholar_uid: str) -> Iterator[Maker]:
    with _making(seat, scholar_uid) as maker:
        if not (maker.scholar.draft or seat.is_dean):
            raise Refusal("This sheet is finished. Advances cost XP, and the rest is for the Dean.")
        yield maker


def _log(maker: Maker, words: str) -> None:
    """A draft's steps gather on the card that announced it, so that they do not flood the log."""
    entry, scholar = maker.entry, maker.scholar
    entry.use(scholar)
    words = " · ".join(filter(None, (words, maker.side_effects(words))))
    if scholar.draft:
        arrival = Card.objects.filter(table=entry.table, subject=scholar.uid).earliest("position")
        entry.log(arrival, words, undo=Entry.Undo.DEAN)
    else:
        title = f"{scholar.name} advances"
        entry.note("sparkles", title, words, undo=Entry.Undo.AUTHOR, subject=scholar.uid)
