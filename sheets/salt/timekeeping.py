"""Starting and ending Blood & Salt's sessions and scenes."""

from rules.log.recording import Recording, recording, require_dean
from rules.models import Card, Seat, Undo
from sheets.salt.crew import Crew


def on_session_start(action: Recording) -> Card:
    title = f"Session {action.table.session} begins"
    return action.note("play", title, *_change_scene(action, ""), undo=Undo.DEAN)


def on_session_end(action: Recording) -> None:
    action.note("book-open", f"Session {action.table.session} ends", undo=Undo.DEAN)


def new_scene(seat: Seat, name: str) -> Card:
    with recording(seat) as action:
        require_dean(seat)
        lapsed = _change_scene(action, name)
        return action.note("book-open", name or "A new scene", *lapsed, undo=Undo.DEAN)


def _change_scene(action: Recording, name: str) -> list[str]:
    """Return a log line for each sailor whose Help expires with the old scene."""
    crew = Crew(action.table)
    lapsed = [f"The Help for {each.name} lapses" for each in crew if crew.helpers_of(each)]
    action.set(action.table, scene=action.table.scene + 1, scene_name=name)
    return lapsed
