"""Changing a Scholar's tracks, banked bonuses and Aegis by hand, outside a test."""

from rules.engine.ink.character import tracks
from rules.engine.ink.character.stain_and_blood_marks import STAINS, add_stain
from rules.engine.ink.rolls import banked_bonuses
from rules.engine.ink.rolls.spec import BankedBonus, BonusKind
from rules.engine.refusal import first_or_refuse
from rules.log.recording import recording, require_dean
from rules.log.stale_taps import require_as_seen
from rules.models import Card, Seat, new_uid
from sheets.ink.party import Party
from sheets.ink.table import switches_at

_VERBS = {
    "stress": ("clears", "marks"),
    "rest": ("spends", "regains"),
    "roaches": ("spends", "gains"),
}
_ICONS = {"stress": "square-x", "rest": "moon"}


def set_track(
    seat: Seat,
    scholar_uid: str,
    track: str,
    value: int,
    reason: str = "",
    seen: int | None = None,
    *,
    is_step: bool = False,
) -> Card | None:
    """`seen` is the value on the screen that was tapped, which may have been out of date.

    A step adds `value` to whatever the track holds, so that every tap counts.
    """
    with recording(seat) as action:
        party = Party(action.table)
        scholar = party.played_by(seat, scholar_uid)
        before = scholar.stats
        if is_step:
            value += before.value(track)
        else:
            require_as_seen(seat, scholar, track, tracks.TRACKS[track].label, shown=seen)
        if seat.is_dean:
            after = tracks.set_by_dean(before, track, value)
        else:
            after = tracks.set_by_player(before, track, value, switches_at(action.table))
        if track in STAINS and value > before.value(track):
            after = add_stain(before, track, value - before.value(track), switches_at(action.table))
        if after == before:
            return None
        if scholar.is_held_by(seat) and track != "max_stress":
            title = _describe_change(scholar.name, track, value - before.value(track))
        else:
            title = f"The Dean sets {scholar.name}’s {tracks.TRACKS[track].label} to {value}"
        return party.record(action, _ICONS.get(track, "pen-line"), title, after, details=[reason])


def bank_bonus(seat: Seat, scholar_uid: str, amount: int, source: str, condition: str = "") -> Card:
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        before = party.scholar(scholar_uid).stats
        bonus = BankedBonus(new_uid(), source, amount, condition=condition)
        after = banked_bonuses.deposit(before, bonus)
        title = f"{before.name} banks {amount:+}"
        return party.record(action, "chevrons-right", title, after, details=[source, condition])


def give_aegis(seat: Seat, scholar_uid: str) -> Card:
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        before = party.scholar(scholar_uid).stats
        after = banked_bonuses.deposit(before, BankedBonus(new_uid(), "Aegis", 1, BonusKind.AEGIS))
        return party.record(action, "shield", f"The Dean gives {before.name} Aegis", after)


def drop_bonus(seat: Seat, scholar_uid: str, key: str) -> Card:
    """The Dean can remove any banked bonus. A player can only spend their own Aegis."""
    with recording(seat) as action:
        party = Party(action.table)
        scholar = party.played_by(seat, scholar_uid)
        matches = (each for each in scholar.stats.bank if each.key == key)
        bonus = first_or_refuse(matches, "That is no longer banked.")
        if bonus.kind is BonusKind.AEGIS and scholar.is_held_by(seat):
            title = f"{scholar.name} uses Aegis"
        else:
            require_dean(seat)
            title = f"The Dean takes back {scholar.name}’s {bonus.source}"
        after = banked_bonuses.withdraw(scholar.stats, key)
        return party.record(action, "chevrons-right", title, after)


def _describe_change(name: str, track: str, change: int) -> str:
    lowers, raises = _VERBS.get(track, ("loses", "gains"))
    return f"{name} {raises if change > 0 else lowers} {abs(change)} {tracks.TRACKS[track].label}"
