"""Ticking a task on a page."""

from campaigns.chronicle.markdown.task_lines import with_task_ticked
from campaigns.chronicle.permissions import writable_page
from rules.engine.refusal import Refusal
from rules.log.recording import recording, require_dean
from rules.models import Seat
from rules.text.actions import store_text
from rules.text.diff import edits_between


def tick_task(seat: Seat, uid: str, task: str, *, done: bool, sealed: bool = False) -> None:
    """It counts as typing, so that it merges with whoever is writing on the page."""
    with recording(seat) as action:
        page = writable_page(seat, uid)
        if sealed:
            require_dean(seat)
        half = page.sealed if sealed else page
        text = with_task_ticked(half.text, task, done=done)
        if text is None:
            raise Refusal("That task has just been reworded, so the tap was not counted.")
        store_text(action, half, "text", text, edits_between(half.text, text))
