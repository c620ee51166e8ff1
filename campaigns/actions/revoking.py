"""When a Seat changes, the ways in that its holder could have kept stop working.

This hangs on the change and not on an action, so that undo obeys it too.
"""

from dataclasses import replace
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from campaigns.actions.founding import replace_invite, replace_screen
from campaigns.models import Knock, SeatLink
from rules.cards import CardState, Note
from rules.models import Card, Change, Seat
from rules.recording import Recording, seat_changed


@receiver(seat_changed)
def revoke_ways_in(entry: Recording, card: Card | None, before: Seat, seat: Seat, **_: Any) -> None:
    if (before.role, before.user_id, before.removed) == (seat.role, seat.user_id, seat.removed):
        return
    if seat.is_screen:
        _keep_a_screen(entry, seat)
        return
    _close_ways_to(entry, seat)
    lost_by_a_dean = _is_lost_by_a_dean(entry, before, seat)
    # Someone who leaves of their own accord is not being kept out.
    kept_out = seat.removed and seat.pk != entry.seat.pk
    told, advice = [], []
    if kept_out:
        replace_invite(entry)
        told.append("The invite is replaced")
    if lost_by_a_dean or (seat.removed and _was_dean_of_this_screen(seat)):
        replace_screen(entry)
        told.append("The TV’s link is replaced")
        advice.append("Tap TV for the new one")
    # They may have kept a link to anyone's Seat.
    if lost_by_a_dean and SeatLink.objects.filter(seat__table=entry.table).delete()[0]:
        told.append("Unused links to seats have stopped working")
    if told and card and isinstance(note := CardState.of(card), Note):
        note = replace(note, details=(*note.details, *told), for_dean=(*note.for_dean, *advice))
        entry.touch(card, state=note.dump())


def revoke_links_of(user_id: int) -> None:
    """For someone who signs out their other devices, any of which may have made a link."""
    runs = Seat.objects.filter(user=user_id, role=Seat.Role.DEAN, removed=False)
    SeatLink.objects.filter(seat__table__in=runs.values("table")).delete()


def _is_lost_by_a_dean(entry: Recording, before: Seat, seat: Seat) -> bool:
    if not before.is_dean or before.removed:
        return False
    if seat.removed or not seat.is_dean:
        return True
    # Nobody loses an empty Seat by its being taken, and at a demo any visitor may be the Dean.
    return before.user_id is not None and not entry.table.campaign.is_demo


def _close_ways_to(entry: Recording, seat: Seat) -> None:
    """They were meant for the Seat as it was: a player's link must not open a co-Dean's."""
    SeatLink.objects.filter(seat=seat).delete()
    stale = Q(seat=seat)
    if seat.removed and seat.user_id:
        stale |= Q(user=seat.user_id)
    for knock in Knock.objects.filter(stale, table=entry.table, removed=False):
        entry.touch(knock, removed=True)


def _was_dean_of_this_screen(seat: Seat) -> bool:
    """Older releases left the TV's link as it was when a Dean became a player."""
    screen = Seat.objects.filter(table=seat.table_id, role=Seat.Role.SCREEN, removed=False).first()
    return Change.objects.filter(
        entry__table=seat.table_id,
        entry__revision__gt=screen.revision if screen else 0,
        row=seat.uid,
        field="role",
    ).exists()


def _keep_a_screen(entry: Recording, gone: Seat) -> None:
    """Older releases logged the making of a TV's Seat, so an undo can take the only one away."""
    screens = Seat.objects.filter(table=entry.table, role=Seat.Role.SCREEN, removed=False)
    if not screens.exclude(pk=gone.pk).exists():
        entry.touch(gone, removed=False)
