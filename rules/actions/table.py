"""Raising and lifting the X-card, opening and closing a session, and setting house rules."""

from dataclasses import asdict

from rules.engine.refusal import Refusal
from rules.engine.switches import HOUSE_RULES
from rules.models import Change, Entry, Seat, Table
from rules.recording import Recording, recording, require_dean


def raise_x_card(seat: Seat) -> None:
    """Z8: anyone may stop the scene, and nothing records who did.

    It is exempt from rate limits, which is safe since it writes nothing while already raised.
    """
    if Table.objects.filter(pk=seat.table_id, paused=True).exists():
        return
    seat.is_rate_limited = False
    with recording(seat) as entry:
        if not entry.table.paused:
            entry.set(entry.table, paused=True)
            entry.note("hand", "The X-card is on the table", undo=Entry.Undo.NOBODY)
            entry.forget_author()


def lift_x_card(seat: Seat) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        if entry.table.paused:
            if _was_raised_unseen(seat):
                raise Refusal("The X-card was touched again after that tap, so the pause stands.")
            entry.set(entry.table, paused=False)
            entry.note("hand", f"{seat.title} lifts the X-card", undo=Entry.Undo.NOBODY)


def _was_raised_unseen(seat: Seat) -> bool:
    """Whether the X-card was raised again after the page that is lifting it was drawn."""
    changes = Change.objects.filter(entry__table=seat.table_id, row=seat.table.uid, field="paused")
    return bool(seat.seen) and changes.filter(entry__revision__gt=seat.seen.revision).exists()


def open_session(entry: Recording) -> None:
    require_dean(entry.seat)
    if entry.table.in_session:
        raise Refusal(f"Session {entry.table.session} has already begun.")
    entry.set(entry.table, session=entry.table.session + 1, in_session=True)


def close_session(entry: Recording) -> None:
    require_dean(entry.seat)
    if not entry.table.in_session:
        raise Refusal("No session is running.")
    entry.set(entry.table, in_session=False, closed_at=entry.revision)


def set_switch(seat: Seat, switch: str, answer: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        rule = HOUSE_RULES.get(switch)
        if rule is None or answer not in rule.answers:
            raise Refusal("There is no such house rule.")
        if asdict(entry.switches)[switch] != answer:
            entry.set(entry.table, house_rules={**entry.table.house_rules, switch: answer})
            detail = f"{rule.question}: {rule.answers[answer]}"
            entry.note("scale", "The Dean sets a house rule", detail, undo=Entry.Undo.DEAN)
