"""A sailor's named conditions. They change no dice: the GM rules on each roll."""

from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.log.search_index import name_key
from rules.models import Seat, Undo
from sheets.models.salt import Sailor

MAX_CONDITIONS = 10


def give_condition(seat: Seat, uid: str, name: str, for_scene: bool) -> None:
    """It replaces a condition of the same name."""
    with recording(seat) as action:
        require_dean(seat)
        sailor = action.find(Sailor, uid, "sailor")
        others = {k: v for k, v in sailor.conditions.items() if name_key(k) != name_key(name)}
        if len(others) >= MAX_CONDITIONS:
            raise Refusal(f"Nobody can have more than {MAX_CONDITIONS} conditions.", "name")
        action.set(sailor, conditions=others | {name: for_scene})
        if action.has_changes:
            lasts = "for this scene" if for_scene else "until the GM ends it"
            action.note("scale", f"{sailor.name}: {name}", lasts, undo=Undo.DEAN, subject=uid)


def end_condition(seat: Seat, uid: str, name: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        sailor = action.find(Sailor, uid, "sailor")
        if name not in sailor.conditions:
            raise AlreadyDone(None, "That has ended already.")
        action.set(sailor, conditions={k: v for k, v in sailor.conditions.items() if k != name})
        action.note("scale", _ended(sailor, name), undo=Undo.DEAN, subject=uid)


def end_scene_conditions(action: Recording, sailor: Sailor) -> list[str]:
    """Return a log line for each."""
    ended = [_ended(sailor, name) for name, for_scene in sailor.conditions.items() if for_scene]
    action.set(sailor, conditions={k: v for k, v in sailor.conditions.items() if not v})
    return ended


def _ended(sailor: Sailor, name: str) -> str:
    return f"{name} ends for {sailor.name}"
