"""Raising and lifting the X-card."""

from rules.engine.refusal import Refusal
from rules.log.recording import recording, require_dean
from rules.models import Change, Seat, Table, Undo

X_CARD_ICON = "hand"


def raise_x_card(seat: Seat) -> None:
    """Z8: anyone may stop the scene, and nothing records who did.

    It is exempt from rate limits, which is safe since it writes nothing while already raised.
    """
    if Table.objects.filter(pk=seat.table_id, paused=True).exists():
        return
    seat.is_rate_limited = False
    with recording(seat) as action:
        if not action.table.paused:
            action.set(action.table, paused=True)
            action.note(X_CARD_ICON, "The X-card is on the table", undo=Undo.NOBODY)
            action.forget_author()


def lift_x_card(seat: Seat) -> None:
    with recording(seat) as action:
        require_dean(seat)
        if action.table.paused:
            if _was_raised_unseen(seat):
                raise Refusal("The X-card was touched again after that tap, so the pause stands.")
            action.set(action.table, paused=False)
            action.note(X_CARD_ICON, f"{seat.title} lifts the X-card", undo=Undo.NOBODY)


def _was_raised_unseen(seat: Seat) -> bool:
    """Whether the X-card was raised again after the page that is lifting it was drawn."""
    changes = Change.objects.filter(entry__table=seat.table_id, row=seat.table.uid, field="paused")
    return bool(seat.seen) and changes.filter(entry__revision__gt=seat.seen.revision).exists()
