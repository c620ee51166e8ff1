"""Adding Scholars, changing who plays them, and retiring or removing them."""

from rules.engine.refusal import Refusal
from rules.models import Entry, Seat
from rules.recording import Recording, recording, require_dean
from sheets.actions.asking import withdraw_all
from sheets.limits import require_within_limits
from sheets.models import Scholar
from sheets.party import Party


def make_scholar(seat: Seat, name: str, *, own: bool = True) -> Scholar:
    """Without `own`, the Scholar has no player, and the Dean acts for them."""
    with recording(seat) as entry:
        return enrol(entry, name, own=own)


def enrol(entry: Recording, name: str, *, own: bool) -> Scholar:
    scholar = entry.create(Scholar(name=name, player=entry.seat if own else None))
    detail = f"Played by {entry.seat.name}" if own else "In the Dean’s hands"
    title = f"{name} joins the party"
    entry.note("feather", title, detail, undo=Entry.Undo.AUTHOR, subject=scholar.uid)
    return scholar


def offer_scholar(seat: Seat, scholar_uid: str, *, claimable: bool) -> None:
    with recording(seat) as entry:
        scholar, _ = _scholar_and_seat(entry, scholar_uid, "")
        entry.set(scholar, claimable=claimable)
        title = f"{scholar.name} is {'ready' if claimable else 'no longer open'} to be claimed"
        entry.note("users", title, undo=Entry.Undo.DEAN, subject=scholar.uid)


def claim_scholar(seat: Seat, scholar_uid: str) -> None:
    with recording(seat) as entry:
        scholar = Party(entry.table).scholar(scholar_uid)
        if not scholar.claimable:
            raise Refusal("That Scholar is not open to be claimed. Someone may have been quicker.")
        entry.set(scholar, player=seat, borrower=None, claimable=False)
        title = f"{seat.title} claims {scholar.name}"
        entry.note("users", title, undo=Entry.Undo.DEAN, subject=scholar.uid)


def lend_scholar(seat: Seat, scholar_uid: str, borrower_uid: str) -> None:
    """Both the player and the borrower can then act. With no borrower, the loan ends."""
    with recording(seat) as entry:
        scholar, borrower = _scholar_and_seat(entry, scholar_uid, borrower_uid)
        if borrower and borrower.pk == scholar.player_id:
            raise Refusal(f"{borrower.name} already plays {scholar.name}.")
        entry.set_from_form(scholar, borrower=borrower)
        if not entry.has_changes:
            return
        title = f"is lent to {borrower.name}" if borrower else "is no longer on loan"
        entry.note("users", f"{scholar.name} {title}", undo=Entry.Undo.DEAN, subject=scholar.uid)


def hand_over_scholar(seat: Seat, scholar_uid: str, player_uid: str) -> None:
    with recording(seat) as entry:
        scholar, player = _scholar_and_seat(entry, scholar_uid, player_uid)
        entry.set_from_form(scholar, player=player)
        if scholar.player != player:
            return
        entry.set(scholar, borrower=None, claimable=False)
        title = f"{scholar.name} is handed to {player.name if player else 'the Dean'}"
        entry.note("users", title, undo=Entry.Undo.DEAN, subject=scholar.uid)


def remove_scholar(seat: Seat, scholar_uid: str) -> None:
    with recording(seat) as entry:
        scholar, _ = _scholar_and_seat(entry, scholar_uid, "")
        entry.set(scholar, removed=True)
        _leave(entry, scholar, "leaves the party")


def seal_fate(seat: Seat, scholar_uid: str, fate: Scholar.Fate) -> None:
    """A player may retire their own. S2: only the Dean says that anyone is dead."""
    with recording(seat) as entry:
        scholar = Party(entry.table).played_by(seat, scholar_uid)
        if fate is Scholar.Fate.DEAD or not scholar.shares_notes_with(seat):
            require_dean(seat)
        entry.set(scholar, fate=fate.value)
        _leave(entry, scholar, "is dead" if fate is Scholar.Fate.DEAD else "retires")


def recall_scholar(seat: Seat, scholar_uid: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        scholar = entry.find(Scholar, scholar_uid, "Scholar")
        if not scholar.fate:
            raise Refusal(f"{scholar.name} is already in the party.")
        require_within_limits(scholar)
        entry.set(scholar, fate="", token=1)
        entry.note("feather", f"{scholar.name} returns", undo=Entry.Undo.DEAN, subject=scholar.uid)


def _leave(entry: Recording, scholar: Scholar, how: str) -> None:
    withdraw_all(entry, scholar.uid, dead=scholar.fate == Scholar.Fate.DEAD)
    Party(entry.table).end_statuses(
        entry,
        lambda each: each.without_statuses(lambda s: bool(s.armor) and s.cause == scholar.uid),
    )
    entry.note("log-out", f"{scholar.name} {how}", undo=Entry.Undo.DEAN, subject=scholar.uid)


def _scholar_and_seat(
    entry: Recording, scholar_uid: str, seat_uid: str
) -> tuple[Scholar, Seat | None]:
    require_dean(entry.seat)
    other = entry.find(Seat, seat_uid, "seat") if seat_uid else None
    if other and other.is_screen:
        raise Refusal("The TV cannot play a Scholar.")
    return Party(entry.table).scholar(scholar_uid), other
