"""Starting and ending Blood & Salt's sessions and scenes."""

from collections.abc import Collection

from rules.log.recording import Recording
from rules.log.scene_counter import advance_scene_counter
from rules.models import Card, Undo
from sheets.salt.crew import Crew
from sheets.salt.sailors.conditions import end_scene_conditions


def on_session_start(action: Recording, renewed: Collection[str]) -> Card:
    lapsed = renew_scene(action, renewed)
    return action.note("play", f"Session {action.table.session} begins", *lapsed, undo=Undo.DEAN)


def on_session_end(action: Recording) -> None:
    action.note("book-open", f"Session {action.table.session} ends", undo=Undo.DEAN)


def renew_scene(action: Recording, uids: Collection[str]) -> list[str]:
    """End the scene for these sailors. Return log lines for the Help and conditions that end."""
    crew = Crew(action.table)
    helped = [each for each in crew if each.uid in uids and crew.helpers_of(each)]
    advance_scene_counter(action, (each.uid for each in crew), uids)
    lines = [f"The Help for {each.name} lapses" for each in helped]
    for each in crew:
        if each.uid in uids:
            lines += end_scene_conditions(action, each)
    return lines
