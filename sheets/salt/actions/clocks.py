"""Starting and ending Blood & Salt's sessions and scenes."""

from rules.models import Card, Entry, Seat
from rules.recording import Recording, recording, require_dean
from sheets.salt.crew import Crew


def after_opening(entry: Recording) -> Card:
    title = f"Session {entry.table.session} begins"
    return entry.note("play", title, *_change_scene(entry, ""), undo=Entry.Undo.DEAN)


def after_closing(entry: Recording) -> None:
    entry.note("book-open", f"Session {entry.table.session} ends", undo=Entry.Undo.DEAN)


def new_scene(seat: Seat, name: str) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        lapsed = _change_scene(entry, name)
        return entry.note("book-open", name or "A new scene", *lapsed, undo=Entry.Undo.DEAN)


def _change_scene(entry: Recording, name: str) -> list[str]:
    """Return a log line for each sailor whose Help expires with the old scene."""
    crew = Crew(entry.table)
    lapsed = [f"The Help for {each.name} lapses" for each in crew if crew.helpers_of(each)]
    entry.set(entry.table, scene=entry.table.scene + 1, scene_name=name)
    return lapsed
