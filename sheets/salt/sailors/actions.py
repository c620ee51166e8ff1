"""Changing who plays a sailor, and marking one as lost, ashore or back aboard."""

from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.models import Seat, Undo
from sheets.models.salt import Sailor
from sheets.salt.crew import Crew
from sheets.salt.limits import require_within_limits


def claim_sailor(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        crew = Crew(action.table)
        if not (sailor := crew.sailor(uid)).is_held_by(seat):
            if sailor not in crew.unplayed():
                raise Refusal(f"Someone else plays {sailor.name}.")
            _set_player(action, sailor, seat, Undo.AUTHOR)


def hand_over(seat: Seat, uid: str, player_uid: str) -> None:
    """With no player named, anyone may take the sailor."""
    with recording(seat) as action:
        require_dean(seat)
        player = action.find(Seat, player_uid, "player") if player_uid else None
        if player and player.is_screen:
            raise Refusal("The TV plays nobody.")
        if (sailor := Crew(action.table).sailor(uid)).player != player:
            _set_player(action, sailor, player, Undo.DEAN)


def set_sailor_fate(seat: Seat, uid: str, fate: Sailor.Fate | None) -> None:
    """With no `fate`, they return. Their open Offers are kept, hidden, while they are away."""
    with recording(seat) as action:
        require_dean(seat)
        sailor = action.find(Sailor, uid, "sailor")
        if sailor.fate == (fate or ""):
            return
        if not fate:
            require_within_limits(sailor)
        action.set(sailor, fate=fate.value if fate else "")
        title = f"{sailor.name} is {fate.label if fate else 'back aboard'}"
        action.note("anchor", title, undo=Undo.DEAN, subject=uid)


def _set_player(action: Recording, sailor: Sailor, player: Seat | None, undo: Undo) -> None:
    action.set_from_form(sailor, player=player)
    if action.has_changes:
        title = f"{player.name} plays {sailor.name}" if player else f"Anyone may take {sailor.name}"
        action.note("armchair", title, undo=undo, subject=sailor.uid)
