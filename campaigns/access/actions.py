"""Joining, rejoining and leaving a table, and changing a member's role."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.dispatch import receiver
from django.utils.text import get_text_list

from campaigns.access.single_use_links import LONG_LIFETIME
from campaigns.models import RejoinRequest, SeatLink
from rules import impersonation
from rules.db.transactions import write_transaction
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean, seat_changed
from rules.log.search_index import name_key
from rules.models import Seat, Table, Undo

MAX_MEMBERS = 30
# When the table's address changes, everyone asks at once.
MAX_REJOIN_REQUESTS = MAX_MEMBERS + 10


def take_seat(table: Table, user: AbstractBaseUser | None, name: str) -> Seat:
    with write_transaction():
        locked = Table.objects.select_for_update().get(pk=table.pk)
        seated = list(locked.members())
        if user and (own := next((each for each in seated if each.user_id == user.pk), None)):
            return own
        if not impersonation.is_visible(name):
            raise Refusal("Type a name that can be seen.", "name")
        if impersonation.passes_as_dean(name):
            raise Refusal(
                "That reads as the title of whoever runs the game. Pick another name or, "
                "if it is really yours, add an initial.",
                "name",
            )
        if any(is_same_name(each.name, name) for each in seated):
            raise Refusal(
                f"{name} is already seated. If that is you, tap “I already play here”. "
                "If not, add an initial.",
                "name",
            )
        _require_room(seated)
        seat: Seat = Seat.objects.create(
            table=table, role=Seat.Role.PLAYER, name=name, user=user, read_to=locked.revision
        )
        with recording(seat) as action:
            action.touch(seat)
            action.note("armchair", f"{name} takes a seat", undo=Undo.NOBODY)
        return seat


def request_rejoin(seat: Seat, user: AbstractBaseUser) -> RejoinRequest:
    """Ask the Dean to move `seat` to this user. Nothing is logged until the Dean approves."""
    with recording(seat) as action:
        waiting = RejoinRequest.objects.filter(table=action.table, removed=False)
        for earlier in waiting.filter(user=user):
            action.touch(earlier, removed=True)
        if waiting.exclude(user=user).count() >= MAX_REJOIN_REQUESTS:
            raise Refusal("Too many people are waiting to be let in. Try again shortly.")
        action.touch(action.table)
        made: RejoinRequest = RejoinRequest.objects.create(table=action.table, seat=seat, user=user)
        return made


def answer_rejoin_requests(dean: Seat, *request_uids: str, approve: bool) -> None:
    with recording(dean) as action:
        require_dean(dean)
        waiting = [
            action.find(RejoinRequest, uid, "request") for uid in dict.fromkeys(request_uids)
        ]
        if not waiting:
            raise Refusal("Tick who is asking first.")
        for request in waiting:
            action.touch(request, removed=True)
        action.touch(action.table)
        if not approve:
            return
        moves = [(_get_member(action.table, each.seat.uid), each.user) for each in waiting]
        if len(moves) == 1:
            _move_seat(action, *moves[0], f"{dean.title} approved it")
        else:
            _move_seats(action, moves, f"{dean.title} approved them")


def issue_seat_link(dean: Seat, seat_uid: str) -> tuple[Seat, str]:
    """Not a recorded action, since a retry after a lost reply must return a new link."""
    with write_transaction():
        _lock_as_dean(dean)
        seat = _get_member(dean.table, seat_uid)
        return seat, SeatLink.issue(seat=seat)


def issue_links_to_empty_seats(dean: Seat) -> list[tuple[str, str]]:
    """Return a (name, key) for each empty Seat, as after an import.

    The links last for days, and earlier ones stay valid until the Seat is taken.
    """
    with write_transaction():
        _lock_as_dean(dean)
        empty = dean.table.members().filter(user=None)
        return [(each.name, SeatLink.issue_another(LONG_LIFETIME, seat=each)) for each in empty]


def redeem_seat_link(link: SeatLink, user: AbstractBaseUser, giving_up: str = "") -> None:
    """A user who holds another Seat at the table must confirm, by its uid, that they give it up."""
    with recording(link.seat) as action:
        if not link.consume():
            raise Refusal("That link has just been used.")
        held = other_seat(link.seat, user.pk)
        if held and held.uid != giving_up and not action.table.campaign.is_demo:
            raise Refusal(f"This browser already sits at this table, as {held.name}.")
        _move_seat(action, link.seat, user, "By a single-use link")


def take_demo_seat(seat: Seat, user: AbstractBaseUser) -> None:
    """At a demo table, a visitor may sit wherever they like."""
    with recording(seat) as action:
        if not action.table.campaign.is_demo:
            raise Refusal("Chairs can be swapped only at a demo table.")
        _assign_user(action, seat, user)


def set_role(dean: Seat, seat_uid: str, *, co_dean: bool) -> None:
    with recording(dean) as action:
        require_dean(dean)
        seat = _get_member(action.table, seat_uid)
        if not co_dean:
            _require_another_dean(seat)
        action.set(seat, role=(Seat.Role.DEAN if co_dean else Seat.Role.PLAYER).value)
        role = f"co-{action.table.terms.dean}" if co_dean else "player"
        action.note("armchair", f"{seat.name} is now a {role}", undo=Undo.DEAN)


def remove_member(dean: Seat, seat_uid: str) -> None:
    with recording(dean) as action:
        require_dean(dean)
        seat = _get_member(action.table, seat_uid)
        _require_another_dean(seat)
        action.set(seat, removed=True)
        action.note("log-out", f"{seat.name} is removed from the table", undo=Undo.DEAN)


def leave_table(seat: Seat) -> None:
    with recording(seat) as action:
        _require_another_dean(seat)
        action.set(seat, removed=True)
        action.note("log-out", f"{seat.name} leaves the table", undo=Undo.DEAN)


@receiver(seat_changed)
def check_room_to_return(action: Recording, before: Seat, seat: Seat, **_: Any) -> None:
    """Refuse to undo a removal if the name has since been taken, or the table is full."""
    if before.removed and not seat.removed:
        others = list(action.table.members().exclude(pk=seat.pk))
        if any(is_same_name(each.name, seat.name) for each in others):
            raise Refusal(f"Someone else now sits here as {seat.name}. Remove them first.")
        _require_room(others)


def other_seat(seat: Seat, user_id: int | None) -> Seat | None:
    """The Seat that this user would give up by moving to `seat`."""
    return seat.table.members().filter(user=user_id or 0).exclude(pk=seat.pk).first()


def is_same_name(one: str, other: str) -> bool:
    plain_one, plain_other = map(impersonation.normalize_lookalikes, (one, other))
    return name_key(plain_one) == name_key(plain_other) or name_key(one) == name_key(other)


def is_last_dean(seat: Seat) -> bool:
    return seat.is_dean and not seat.other_deans().exists()


def _get_member(table: Table, uid: str) -> Seat:
    seat = table.members().filter(uid=uid).first()
    if seat is None:
        raise Refusal("That member is no longer at the table.")
    return seat


def _lock_as_dean(dean: Seat) -> None:
    """Check the role under the lock, or a Dean who was just removed could still issue a link."""
    table = Table.objects.select_for_update().get(pk=dean.table_id)
    now = table.members().filter(pk=dean.pk, user=dean.user_id).first()
    if now is None:
        raise Refusal("This seat cannot act at the table.")
    require_dean(now)


def _require_room(seated: list[Seat]) -> None:
    if len(seated) >= MAX_MEMBERS:
        raise Refusal(f"This table is full: it seats {MAX_MEMBERS}.", "name")


def _require_another_dean(leaving: Seat) -> None:
    if is_last_dean(leaving):
        dean = leaving.table.terms.dean
        raise Refusal(f"A table needs a {dean}. Make someone else a co-{dean} first.")


def _move_seat(action: Recording, seat: Seat, user: AbstractBaseUser, how: str) -> None:
    was_empty = seat.user_id is None
    left = _assign_user(action, seat, user)
    if not (was_empty and action.table.campaign.is_demo):
        title = f"{seat.name}’s seat moves to a new device"
        emptied = f"{left.name}’s seat is now empty" if left else ""
        action.note("smartphone", title, how, emptied, undo=Undo.NOBODY)


def _move_seats(
    action: Recording, moves: Sequence[tuple[Seat, AbstractBaseUser]], how: str
) -> None:
    seats = [seat for seat, _ in moves]
    for seat, user in moves:
        if seats.count(seat) > 1:
            raise Refusal(
                f"Two people ask for {seat.name}’s seat. Tick only the one with their code."
            )
        if held := other_seat(seat, user.pk):
            raise Refusal(
                f"Whoever asks for {seat.name}’s seat sits as {held.name}. Tick them alone."
            )
        action.touch(seat, user=user)
    names = get_text_list([seat.name for seat in seats], "and")
    action.note("smartphone", f"{names} are back, on new devices", how, undo=Undo.NOBODY)


def _assign_user(action: Recording, seat: Seat, user: AbstractBaseUser) -> Seat | None:
    """Return the Seat that the user leaves, if any. It is kept empty for its rightful player."""
    if left := other_seat(seat, user.pk):
        if not (seat.is_dean or action.table.campaign.is_demo):
            _require_another_dean(left)
        action.touch(left, user=None)
    action.touch(seat, user=user)
    return left
