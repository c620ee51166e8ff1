"""Changing who plays a sailor, and marking one as lost, ashore or back aboard."""

from rules.engine.refusal import Refusal
from rules.models import Entry, Seat
from rules.recording import Recording, recording, require_dean
from sheets.limits import require_within_limits
from sheets.models import Sailor
from sheets.salt.crew import Crew


def claim(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        crew = Crew(entry.table)
        if not (sailor := crew.sailor(uid)).is_held_by(seat):
            if sailor not in crew.unplayed():
                raise Refusal(f"Someone else plays {sailor.name}.")
            _set_player(entry, sailor, seat, Entry.Undo.AUTHOR)


def hand_over(seat: Seat, uid: str, player_uid: str) -> None:
    """With no player named, anyone may take the sailor."""
    with recording(seat) as entry:
        require_dean(seat)
        player = entry.find(Seat, player_uid, "player") if player_uid else None
        if player and player.is_screen:
            raise Refusal("The TV plays nobody.")
        if (sailor := Crew(entry.table).sailor(uid)).player != player:
            _set_player(entry, sailor, player, Entry.Undo.DEAN)


def seal_fate(seat: Seat, uid: str, fate: Sailor.Fate | None) -> None:
    """With no `fate`, they return. Their open Offers are kept, hidden, while they are away."""
    with recording(seat) as entry:
        require_dean(seat)
        sailor = entry.find(Sailor, uid, "sailor")
        if sailor.fate == (fate or ""):
            return
        if not fate:
            require_within_limits(sailor)
        entry.set(sailor, fate=fate.value if fate else "")
        title = f"{sailor.name} is {fate.label if fate else 'back aboard'}"
        entry.note("anchor", title, undo=Entry.Undo.DEAN, subject=uid)


def _set_player(entry: Recording, sailor: Sailor, player: Seat | None, undo: Entry.Undo) -> None:
    entry.set_from_form(sailor, player=player)
    if not entry.has_changes:
        return
    title = f"{player.name} plays {sailor.name}" if player else f"Anyone may take {sailor.name}"
    entry.note("armchair", title, undo=undo, subject=sailor.uid)
