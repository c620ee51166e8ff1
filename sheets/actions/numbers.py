"""Changing a Scholar's tracks, banked bonuses and Aegis by hand, outside a test."""

from rules.engine import bank, tracks
from rules.engine.blood_and_ink import STAINS, stain
from rules.engine.claims import Banked, Boon
from rules.engine.refusal import Refusal
from rules.engine.tracks import Shift
from rules.models import Card, Seat, new_uid
from rules.recording import recording, require_dean
from rules.seen import require_as_seen
from sheets.party import Party

_VERBS = {
    "stress": ("clears", "marks"),
    "rest": ("spends", "regains"),
    "roaches": ("spends", "gains"),
}
_ICONS = {"stress": "square-x", "rest": "moon"}


def set_number(
    seat: Seat, scholar_uid: str, track: str, value: int, reason: str = "", seen: int | None = None
) -> Card | None:
    """`seen` is the value on the screen that was tapped, which may have been out of date."""
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar = party.played_by(seat, scholar_uid)
        before = scholar.standing
        require_as_seen(seat, scholar, track, tracks.TRACKS[track].label, shown=seen)
        if seat.is_dean:
            after = tracks.set_by_dean(before, track, value)
        else:
            after = tracks.set_by_player(before, track, value, entry.switches)
        if track in STAINS and value > before.value(track):
            after = stain(before, track, value - before.value(track), entry.switches)
        if after == before:
            return None
        if scholar.is_held_by(seat) and track != "max_stress":
            title = _describe_shift(scholar.name, Shift(track, before.value(track), value))
        else:
            title = f"The Dean sets {scholar.name}’s {tracks.TRACKS[track].label} to {value}"
        return party.record(entry, _ICONS.get(track, "pen-line"), title, after, details=[reason])


def bank_bonus(seat: Seat, scholar_uid: str, amount: int, source: str, condition: str = "") -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        before = party.scholar(scholar_uid).standing
        after = bank.deposit(before, Banked(new_uid(), source, amount, condition=condition))
        title = f"{before.name} banks {amount:+}"
        return party.record(entry, "chevrons-right", title, after, details=[source, condition])


def give_aegis(seat: Seat, scholar_uid: str) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        before = party.scholar(scholar_uid).standing
        after = bank.deposit(before, Banked(new_uid(), "Aegis", 1, Boon.AEGIS))
        return party.record(entry, "shield", f"The Dean gives {before.name} Aegis", after)


def drop_bonus(seat: Seat, scholar_uid: str, key: str) -> Card:
    """The Dean can remove any banked bonus. A player can only spend their own Aegis."""
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar = party.played_by(seat, scholar_uid)
        item = next((item for item in scholar.standing.bank if item.key == key), None)
        if item is None:
            raise Refusal("That is no longer banked.")
        if item.boon is Boon.AEGIS and scholar.is_held_by(seat):
            title = f"{scholar.name} uses Aegis"
        else:
            require_dean(seat)
            title = f"The Dean takes back {scholar.name}’s {item.source}"
        return party.record(entry, "chevrons-right", title, bank.withdraw(scholar.standing, key))


def _describe_shift(name: str, shift: Shift) -> str:
    lowers, raises = _VERBS.get(shift.track, ("loses", "gains"))
    verb = raises if shift.after > shift.before else lowers
    return f"{name} {verb} {abs(shift.after - shift.before)} {tracks.TRACKS[shift.track].label}"
