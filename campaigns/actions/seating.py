"""Taking a Seat, getting it back, and losing it."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import QuerySet

from campaigns.actions.founding import replace_invite, replace_screen
from campaigns.links import LONG_LIFETIME
from campaigns.models import Campaign, Knock, SeatLink
from rules.engine.refusal import Refusal
from rules.models import Entry, Seat, Table
from rules.recording import Recording, recording, require_dean
from rules.transactions import writing

MOST_MEMBERS = 30
MOST_KNOCKS = 10


def members(table: Table) -> QuerySet[Seat]:
    return Seat.objects.filter(table=table, removed=False).exclude(role=Seat.Role.SCREEN)


def take_seat(table: Table, user: AbstractBaseUser | None, name: str) -> Seat:
    with writing():
        seated = list(members(Table.objects.select_for_update().get(pk=table.pk)))
        if user and (own := next((each for each in seated if each.user_id == user.pk), None)):
            return own
        if any(each.name.casefold() == name.casefold() for each in seated):
            raise Refusal(
                f"{name} is already seated. If that is you, tap “I already play here”. "
                "If not, add an initial.",
                "name",
            )
        if len(seated) >= MOST_MEMBERS:
            raise Refusal(f"This table is full: it seats {MOST_MEMBERS}.", "name")
        seat: Seat = Seat.objects.create(table=table, role=Seat.Role.PLAYER, name=name, user=user)
        with recording(seat) as entry:
            entry.touch(seat)
            entry.note("armchair", f"{name} takes a seat", undo=Entry.Undo.NOBODY)
        return seat


def knock(seat: Seat, user: AbstractBaseUser) -> Knock:
    """Ask the Dean to move `seat` to this user. Until the answer, the log says nothing."""
    with recording(seat) as entry:
        waiting = Knock.objects.filter(table=entry.table, removed=False)
        for earlier in waiting.filter(user=user):
            entry.touch(earlier, removed=True)
        if waiting.exclude(user=user).count() >= MOST_KNOCKS:
            raise Refusal("Too many people are waiting to be let in. Try again shortly.")
        entry.touch(entry.table)
        made: Knock = Knock.objects.create(table=entry.table, seat=seat, user=user)
        return made


def answer_knock(dean: Seat, knock_uid: str, *, approve: bool) -> None:
    with recording(dean) as entry:
        require_dean(dean)
        waiting = entry.find(Knock, knock_uid, "request")
        entry.touch(waiting, removed=True)
        entry.touch(entry.table)
        if approve:
            _move(
                entry,
                _member(entry.table, waiting.seat.uid),
                waiting.user,
                f"{dean.title} approved it",
            )


def issue_seat_link(dean: Seat, seat_uid: str) -> tuple[Seat, str]:
    """Outside the log: if the reply is lost, a retry must make a link that can be shown."""
    require_dean(dean)
    with writing():
        seat = _member(dean.table, seat_uid)
        return seat, SeatLink.issue(seat=seat)


def issue_links_to_empty_seats(dean: Seat) -> list[tuple[str, str]]:
    """For an imported campaign, whose players may be days away. Each name, with its key.

    Links that have been sent already stay good until the Seat is taken.
    """
    require_dean(dean)
    with writing():
        empty = members(dean.table).filter(user=None)
        return [(each.name, SeatLink.issue_another(LONG_LIFETIME, seat=each)) for each in empty]


def spend_seat_link(link: SeatLink, user: AbstractBaseUser) -> None:
    with recording(link.seat) as entry:
        if not link.spend():
            raise Refusal("That link has just been used.")
        _move(entry, link.seat, user, "By a single-use link")


def change_chairs(seat: Seat, user: AbstractBaseUser) -> None:
    """At a demo table, a visitor may sit wherever they like."""
    with recording(seat) as entry:
        if not entry.table.campaign.is_demo:
            raise Refusal("Chairs can be swapped only at a demo table.")
        _sit(entry, seat, user)


def set_role(dean: Seat, seat_uid: str, *, co_dean: bool) -> None:
    with recording(dean) as entry:
        require_dean(dean)
        seat = _member(entry.table, seat_uid)
        if not co_dean:
            _step_down(entry, seat)
        entry.set(seat, role=(Seat.Role.DEAN if co_dean else Seat.Role.PLAYER).value)
        role = f"co-{entry.table.terms.dean}" if co_dean else "player"
        title = f"{seat.name} is now a {role}"
        entry.note("armchair", title, undo=Entry.Undo.DEAN)


def remove_member(dean: Seat, seat_uid: str) -> None:
    """The invite changes too, or they could walk straight back in."""
    with recording(dean) as entry:
        require_dean(dean)
        seat = _member(entry.table, seat_uid)
        _step_down(entry, seat)
        entry.set(seat, removed=True)
        replace_invite(entry)
        SeatLink.objects.filter(seat=seat).delete()
        if seat.is_dean:
            replace_screen(entry)
        title = f"{seat.name} is removed from the table"
        entry.note("log-out", title, "The invite is replaced", undo=Entry.Undo.DEAN)


def leave(seat: Seat) -> None:
    """The invite stays as it is, since nobody is being kept out."""
    with recording(seat) as entry:
        _step_down(entry, seat)
        entry.set(seat, removed=True)
        SeatLink.objects.filter(seat=seat).delete()
        entry.note("log-out", f"{seat.name} leaves the table", undo=Entry.Undo.DEAN)


def is_last_dean(seat: Seat) -> bool:
    return not members(seat.table).filter(role=Seat.Role.DEAN).exclude(pk=seat.pk).exists()


def _member(table: Table, uid: str) -> Seat:
    seat = members(table).filter(uid=uid).first()
    if seat is None:
        raise Refusal("That member is no longer at the table.")
    return seat


def _step_down(entry: Recording, leaving: Seat) -> None:
    if is_last_dean(leaving):
        dean = entry.table.terms.dean
        raise Refusal(f"A table needs a {dean}. Make someone else a co-{dean} first.")
    if leaving.is_dean:
        # They may have kept a link to anyone's Seat.
        SeatLink.objects.filter(seat__table=entry.table).delete()


def _move(entry: Recording, seat: Seat, user: AbstractBaseUser, how: str) -> None:
    was_empty = seat.user_id is None
    SeatLink.objects.filter(seat=seat).delete()
    _sit(entry, seat, user)
    if not (was_empty and entry.table.campaign.is_demo):
        title = f"{seat.name}’s seat moves to a new device"
        entry.note("smartphone", title, how, undo=Entry.Undo.NOBODY)


def _sit(entry: Recording, seat: Seat, user: AbstractBaseUser) -> None:
    if other := members(entry.table).filter(user=user.pk).exclude(pk=seat.pk).first():
        if entry.table.campaign.kind != Campaign.Kind.DEMO:
            raise Refusal(f"That browser already sits at this table, as {other.name}.")
        entry.touch(other, user=None)
    entry.touch(seat, user=user)
