"""Replaces a card's old consequences with its new ones on the characters' stats.

Only the difference is applied, so that later changes to the same character are kept.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.engine.dice import ThrownDie
from rules.engine.ink.character import resting, tracks
from rules.engine.ink.character.stain_and_blood_marks import STAINS, total_stain, with_total_stain
from rules.engine.ink.character.status_effects import StatusEffect
from rules.engine.ink.character.tracks import CharacterStats, TrackChange
from rules.engine.ink.combat.stress_tally import add_to_tally, remove_from_tally
from rules.engine.ink.combat.strikes import Harm, HarmTerm
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls import banked_bonuses
from rules.engine.ink.rolls.spec import BankedBonus, BonusKind
from rules.engine.named import Named
from rules.engine.refusal import Refusal

AllStats = Mapping[str, CharacterStats]


class StepKind(StrEnum):
    """The steps, and so the consequences, that other code has to pick out."""

    OTHER = "other"
    HARM = "harm"
    BONUS_SPENT = "bonus_spent"
    ADDITIONAL_EFFECT = "additional_effect"
    SERENDIPITY = "serendipity"
    HEALING = "healing"
    GIFT = "gift"
    # Earns S6's slots, even if the Scholar had them already.
    HORMETIC = "hormetic"


@dataclass(frozen=True)
class Consequence:
    """What one step changed for one character."""

    key: str
    cause: str
    scholar: Named
    track_changes: tuple[TrackChange, ...] = ()
    # Bonuses gained, bonuses spent, and statuses gained.
    banked: tuple[BankedBonus, ...] = ()
    bonuses_spent: tuple[BankedBonus, ...] = ()
    statuses_added: tuple[StatusEffect, ...] = ()
    harm: Harm | None = None
    last_slot: HarmTerm | None = None
    reminders: tuple[str, ...] = ()
    # Whether the character is a Foe whose figures are hidden.
    redacted: bool = False
    anchor: str = ""
    # The character's stats just before it, if it was chosen after the roll.
    at_roll: CharacterStats | None = None
    kind: StepKind = StepKind.OTHER

    @property
    def throws(self) -> tuple[ThrownDie, ...]:
        terms = (self.last_slot, *(self.harm.terms if self.harm else ()))
        return tuple(term.thrown for term in terms if term and term.thrown)

    @property
    def uses_aegis(self) -> bool:
        return any(item.kind is BonusKind.AEGIS for item in self.bonuses_spent)


Consequences = Sequence[Consequence]


class CharacterAbsent(Refusal):
    """Someone whose sheet would have to change has left the table."""

    def __init__(self, key: str) -> None:
        super().__init__("Someone on this card has left the table.")
        self.key = key


def require_present(party: AllStats, key: str) -> CharacterStats:
    if key not in party:
        raise CharacterAbsent(key)
    return party[key]


def for_character(key: str, consequences: Iterable[Consequence]) -> list[Consequence]:
    return [each for each in consequences if each.scholar.key == key]


def replace_party_consequences(
    party: AllStats, old: Consequences, new: Consequences
) -> dict[str, CharacterStats]:
    """Tracks may end out of range, so call `enforce_limits` before saving."""
    after = dict(party)
    for key in dict.fromkeys(each.scholar.key for each in (*old, *new)):
        was, now = for_character(key, old), for_character(key, new)
        if was != now:
            after[key] = replace_consequences(require_present(party, key), was, now)
    return after


def replace_consequences(
    scholar: CharacterStats, old: Consequences, new: Consequences
) -> CharacterStats:
    scholar = _with_tracks(scholar, old, new)
    scholar = _with_bank(scholar, old, new)
    scholar = _with_statuses(scholar, old, new)
    return _with_tally(scholar, old, new)


def enforce_limits(
    scholar: CharacterStats, was: CharacterStats, switches: Switches
) -> CharacterStats:
    """Clamp the tracks, but refuse to take an upgrade, Token, Serendipity or money twice."""
    if scholar == was:
        return was
    if scholar.upgrades < 0:
        raise Refusal(
            "That test’s Ink Stain is no longer there to take back: it may have gone into a "
            "Pigmentation. Undo that first, or have the Dean set the Stain."
        )
    for track in ("token", "serendipity", "roaches"):
        if scholar.value(track) < 0:
            label = tracks.TRACKS[track].label
            raise Refusal(f"{scholar.name} has since spent the {label} that this would take.")
    scholar = clamped(scholar)
    held = min(was.stress, tracks.held_by_curse(was, switches)) if scholar.cursed else 0
    return replace(scholar, stress=max(scholar.stress, held))


def clamped(scholar: CharacterStats) -> CharacterStats:
    if scholar.blood_marks < 0:
        scholar = with_total_stain(scholar, "blood_stain", 0)
    for name, track in tracks.TRACKS.items():
        value = min(max(scholar.value(name), track.least), scholar.most(name))
        if value != scholar.value(name):
            scholar = scholar.with_track(name, value)
    return scholar


def without_expired(consequences: Consequences, *, tally: bool, slots: bool) -> list[Consequence]:
    """Leave out the tally (B7) or the hormetic slots (S6), if this card no longer affects them."""
    return [
        each if tally or not each.harm else replace(each, harm=replace(each.harm, source=None))
        for each in consequences
        if slots or each.kind is not StepKind.HORMETIC
    ]


def without_harm(party: AllStats, key: str, consequences: Consequences) -> AllStats:
    harm = [each for each in for_character(key, consequences) if each.harm]
    return replace_party_consequences(party, harm, ()) if key in party else party


def without_aegis_used_by(harm: Consequences, defense: Consequences) -> list[Consequence]:
    """Taking back the harm must not return Aegis that a Defense has since spent."""
    taken = [item for each in defense for item in each.bonuses_spent]
    return [
        replace(each, bonuses_spent=tuple(item for item in each.bonuses_spent if item not in taken))
        for each in harm
    ]


def _with_tracks(scholar: CharacterStats, old: Consequences, new: Consequences) -> CharacterStats:
    was = scholar
    for sign, consequences in ((-1, old), (1, new)):
        for each in consequences:
            if each.kind is StepKind.HORMETIC:
                continue
            for change in each.track_changes:
                moved = sign * (change.after - change.before)
                scholar = scholar.with_track(change.track, scholar.value(change.track) + moved)
    for track, full in STAINS.items():
        if any(scholar.value(each) != was.value(each) for each in (track, full)):
            scholar = with_total_stain(scholar, track, total_stain(scholar, track))
    had, has = (any(each.kind is StepKind.HORMETIC for each in side) for side in (old, new))
    if had == has:
        return scholar
    return resting.add_hormetic_slots(scholar) if has else resting.remove_hormetic_slots(scholar)


def _with_bank(scholar: CharacterStats, old: Consequences, new: Consequences) -> CharacterStats:
    """A bonus that has been used since is not given again."""
    gave, gives = ([item for each in side for item in each.banked] for side in (old, new))
    drew, draws = ([item for each in side for item in each.bonuses_spent] for side in (old, new))
    used = {item.key for item in gave if not banked_bonuses.holds(scholar, item.key)}
    scholar = replace(scholar, bank=(*(item for item in drew if item not in draws), *scholar.bank))
    taken_back = [item for item in gave if item not in gives]
    for item in taken_back + [item for item in draws if item not in drew]:
        scholar = banked_bonuses.withdraw(scholar, item.key)
    for item in gives:
        if item not in gave and item.key not in used:
            scholar = banked_bonuses.deposit(scholar, item)
    return scholar


def _with_statuses(scholar: CharacterStats, old: Consequences, new: Consequences) -> CharacterStats:
    """Do not restore a status that ended after this card."""
    began, begins = (
        [status for each in side for status in each.statuses_added] for side in (old, new)
    )
    ended = {status.key for status in began if status not in scholar.statuses}
    scholar = scholar.without_statuses(lambda status: status in began and status not in begins)
    for status in begins:
        if status not in began and status.key not in ended:
            scholar = scholar.with_status(status)
    return scholar


def _with_tally(scholar: CharacterStats, old: Consequences, new: Consequences) -> CharacterStats:
    """Do not restore a Stress tally that was cleared after this card."""
    dealt, deals = ([each.harm for each in side if each.harm] for side in (old, new))
    sources = {each.source.key for each in dealt if each.source and each.marked} - {""}
    if dealt == deals or sources - {each.key for each in scholar.tally}:
        return scholar
    for harm in dealt:
        scholar = remove_from_tally(scholar, harm)
    for harm in deals:
        scholar = add_to_tally(scholar, harm)
    return scholar
