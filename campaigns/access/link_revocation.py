"""Revoking the links that someone could have kept, when their Seat is removed or changed.

This listens to a signal, and is not part of each action, so that it also runs on undo.
"""

from dataclasses import replace
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from campaigns.home.actions import replace_invite, replace_tv_link
from campaigns.models import DiscordWebhook, RejoinRequest, SeatLink
from rules.log.cards import CardState, Note
from rules.log.recording import Recording, seat_changed
from rules.models import Card, Change, Seat


@receiver(seat_changed)
def revoke_links_on_seat_change(
    action: Recording, card: Card | None, before: Seat, seat: Seat, **_: Any
) -> None:
    if (before.role, before.user_id, before.removed) == (seat.role, seat.user_id, seat.removed):
        return
    if seat.is_screen:
        _keep_last_screen(action, seat)
        return
    _revoke_links_and_requests(action, seat)
    lost_by_a_dean = _is_lost_by_a_dean(action, before, seat)
    # Someone who leaves by choice may come back, so the invite stays valid.
    kept_out = seat.removed and seat.pk != action.seat.pk
    details, advice = [], []
    if kept_out:
        replace_invite(action)
        details.append("The invite is replaced")
    if lost_by_a_dean or (seat.removed and _knows_tv_link_as_former_dean(seat)):
        replace_tv_link(action)
        details.append("The TV’s link is replaced")
        advice.append("Tap TV for the new one")
    # The channel shows what the TV does. It is left on, since it is usually the whole group's.
    is_former_dean = lost_by_a_dean and (seat.removed or not seat.is_dean)
    if is_former_dean and DiscordWebhook.objects.filter(table=action.table).exclude(token=""):
        advice.append("Discord is still on. Turn it off if the channel is theirs")
    # A former Dean may have kept a link to any Seat.
    if lost_by_a_dean:
        deleted, _by_model = SeatLink.objects.filter(seat__table=action.table).delete()
        if deleted:
            details.append("Unused links to seats have stopped working")
    if details and card and isinstance(note := CardState.of(card), Note):
        note = replace(note, details=(*note.details, *details), for_dean=(*note.for_dean, *advice))
        action.touch(card, state=note.dump())


def revoke_seat_links_of_dean(user_id: int) -> None:
    """For a user who signs out their other devices, any of which may have made a link."""
    dean_seats = Seat.objects.filter(user=user_id, role=Seat.Role.DEAN, removed=False)
    SeatLink.objects.filter(seat__table__in=dean_seats.values("table")).delete()


def _is_lost_by_a_dean(action: Recording, before: Seat, seat: Seat) -> bool:
    if not before.is_dean or before.removed:
        return False
    if seat.removed or not seat.is_dean:
        return True
    # The Seat has a new user. That is harmless if it was empty, or at a demo, where all may sit.
    return before.user_id is not None and not action.table.campaign.is_demo


def _revoke_links_and_requests(action: Recording, seat: Seat) -> None:
    """They were issued for the Seat as it was: a player's link must not open a co-Dean's Seat."""
    SeatLink.objects.filter(seat=seat).delete()
    stale = Q(seat=seat)
    if seat.removed and seat.user_id:
        stale |= Q(user=seat.user_id)
    for rejoin in RejoinRequest.objects.filter(stale, table=action.table, removed=False):
        action.touch(rejoin, removed=True)


def _knows_tv_link_as_former_dean(seat: Seat) -> bool:
    """Older releases left the TV's link as it was when a Dean became a player."""
    screen = Seat.objects.filter(table=seat.table_id, role=Seat.Role.SCREEN, removed=False).first()
    return Change.objects.filter(
        entry__table=seat.table_id,
        entry__revision__gt=screen.revision if screen else 0,
        row=seat.uid,
        field="role",
    ).exists()


def _keep_last_screen(action: Recording, gone: Seat) -> None:
    """Older releases logged the making of a TV's Seat, so an undo can take the only one away."""
    screens = Seat.objects.filter(table=action.table, role=Seat.Role.SCREEN, removed=False)
    if not screens.exclude(pk=gone.pk).exists():
        action.touch(gone, removed=False)
