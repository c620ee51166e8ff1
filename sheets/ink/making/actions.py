"""The actions of making a Scholar, by choice or at random, and of spending XP."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rules.engine.ink.character import advancement
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.character.tracks import STARTING_XP
from rules.engine.refusal import Refusal
from rules.log.recording import recording, require_dean
from rules.log.search_index import name_key
from rules.models import NAME_LENGTH, Card, Seat, Undo
from rules.packs.ink.loading import pack_of
from sheets.ink.debts.actions import create_debt
from sheets.ink.making.advice import recommend
from sheets.ink.making.scholar_builder import ScholarBuilder
from sheets.ink.party import Party
from sheets.ink.roster.actions import create_scholar
from sheets.ink.table import switches_at
from sheets.models import Flaw, Scholar, Skill

T = TypeVar("T")


def _buy_recommended(builder: ScholarBuilder, checksum: str) -> str:
    advised = recommend(builder.holdings, switches_at(builder.action.table))
    if not advised.purchases or checksum != advised.checksum:
        raise Refusal("The sheet has changed since this was recommended. Look again.")
    bought = [builder.buy(each.buy, each.target.key) for each in advised.purchases]
    return f"{len(bought)} XP: {', '.join(bought)}"


CHOICES = {
    "background": ScholarBuilder.choose_background,
    "class": ScholarBuilder.choose_class,
    "class_skill": ScholarBuilder.toggle_class_skill,
    "custom_skill": ScholarBuilder.choose_custom_skill,
    "kit": ScholarBuilder.equip,
    "flaw": ScholarBuilder.toggle_flaw,
    "refund": ScholarBuilder.refund,
    "recommended": _buy_recommended,
}


def choose(seat: Seat, scholar_uid: str, choice: str, key: str) -> str:
    """Apply one choice of making. Return a notice of anything else that it removed."""
    with _editing_draft(seat, scholar_uid) as builder:
        _log(builder, CHOICES[choice](builder, key))
        return builder.side_effects()


def invent_skill(seat: Seat, scholar_uid: str, name: str) -> None:
    with _editing_draft(seat, scholar_uid) as builder:
        _log(builder, builder.choose_custom_skill("", name))


def spend_xp(
    seat: Seat,
    scholar_uid: str,
    buy: PurchaseKind,
    key: str = "",
    name: str = "",
    *,
    ruling: bool = False,
) -> None:
    """With the Dean's `ruling`, it costs no XP."""
    with _editing(seat, scholar_uid) as builder:
        if ruling:
            require_dean(seat)
        bought = builder.buy(buy, key, name, ruling=ruling)
        _log(builder, f"The Dean grants {bought}" if ruling else f"1 XP: {bought}")


def set_draft(seat: Seat, scholar_uid: str, *, draft: bool) -> None:
    with _editing(seat, scholar_uid) as builder:
        scholar = builder.scholar
        if draft:
            require_dean(seat)
        if scholar.draft != draft:
            builder.action.set(scholar, draft=draft)
            title = f"{scholar.name}’s sheet is {'a draft again' if draft else 'finished'}"
            builder.action.note("feather", title, undo=Undo.DEAN, subject=scholar.uid)


def fill_at_random(seat: Seat, scholar_uid: str, rng: random.Random) -> None:
    with _editing_draft(seat, scholar_uid) as builder:
        _fill_draft(builder, rng)
        _log(builder, "Leaves the rest to chance")


def make_random_scholar(
    seat: Seat, rng: random.Random, name: str = "", *, own: bool = True
) -> Scholar:
    with recording(seat) as action:
        pack = pack_of(action.table)
        lists = filter(None, (pack.given_names, pack.family_names))
        name = name or " ".join(rng.choice(each).name for each in lists)[:NAME_LENGTH]
        if not name:
            raise Refusal("This campaign has no names to draw from. Type one first.", "name")
        uid = create_scholar(action, name, own=own).uid
        party = Party(action.table)
        _fill_draft(ScholarBuilder(action, party, party.scholar(uid)), rng)
        return party.scholar(uid)


def _fill_draft(builder: ScholarBuilder, rng: random.Random) -> None:
    """Complete a draft at random. Skip any step for which the pack has no entries."""
    scholar, pack, holdings = builder.scholar, builder.pack, builder.holdings
    if pack.concepts and not scholar.concept:
        builder.action.set(scholar, concept=rng.choice(pack.concepts).name)
    if pack.backgrounds and not scholar.background:
        builder.choose_background(rng.choice(pack.backgrounds).key)
    if pack.open_classes and not scholar.class_key:
        builder.choose_class(rng.choice(pack.open_classes).key)
    while holdings.lacks_class_skills():
        builder.toggle_class_skill(rng.choice(builder.build.class_skills).key)
    if builder.build.other_skills and not holdings.starting_skills(Skill.Origin.CUSTOM):
        builder.choose_custom_skill(rng.choice(builder.build.other_skills).key)
    for choice, offered in holdings.kit_choices.items():
        if not holdings.kit_item(choice):
            builder.equip(f"{choice}-{rng.randrange(len(offered))}")
    switches = switches_at(builder.action.table)
    for _ in range(min(scholar.xp, STARTING_XP)):
        legal = [
            each
            for each in advancement.options(builder.build, switches)
            if not each.why_not and (each.targets or not each.is_custom_skill)
        ]
        option = rng.choice(legal)
        builder.buy(option.buy, rng.choice(option.targets).key if option.targets else "")
    held = {flaw.key for flaw in holdings.all(Flaw)}
    lacking = max(advancement.STARTING_FLAWS - len(holdings.all(Flaw)), 0)
    for flaw in _sample_up_to(rng, [each for each in pack.flaws if each.key not in held], lacking):
        builder.toggle_flaw(flaw.key)
    others = [each.name for each in pack.people if name_key(each.name) != name_key(scholar.name)]
    people = _sample_up_to(rng, others, 2)
    causes = [*(each.name for each in _sample_up_to(rng, pack.debt_causes, 2)), "", ""]
    for owes, person, cause in zip((True, False), people, causes, strict=False):
        if not holdings.has_debt(as_debtor=owes):
            create_debt(builder.action, builder.party, scholar, person, cause, owes=owes)


def _sample_up_to(rng: random.Random, among: Sequence[T], most: int) -> list[T]:
    return rng.sample(among, min(most, len(among)))


@contextmanager
def _editing(seat: Seat, scholar_uid: str) -> Iterator[ScholarBuilder]:
    with recording(seat) as action:
        party = Party(action.table)
        yield ScholarBuilder(action, party, party.played_by(seat, scholar_uid))


@contextmanager
def _editing_draft(seat: Seat, scholar_uid: str) -> Iterator[ScholarBuilder]:
    with _editing(seat, scholar_uid) as builder:
        if not (builder.scholar.draft or seat.is_dean):
            raise Refusal("This sheet is finished. Advances cost XP, and the rest is for the Dean.")
        yield builder


def _log(builder: ScholarBuilder, words: str) -> None:
    """A draft's choices are all logged on its first card, so that they do not flood the log."""
    action, scholar = builder.action, builder.scholar
    action.depend_on(scholar)
    words = " · ".join(filter(None, (words, builder.side_effects())))
    if scholar.draft:
        first = Card.objects.filter(table=action.table, subject=scholar.uid).earliest("position")
        action.log(first, words, undo=Undo.DEAN)
    else:
        title = f"{scholar.name} advances"
        action.note("sparkles", title, words, undo=Undo.AUTHOR, subject=scholar.uid)
