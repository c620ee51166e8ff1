"""Scholars arrive, change hands and leave."""

from rules.engine.refusal import Refusal
from rules.models import Entry, Offer, Seat
from rules.recording import Recording, recording, require_dean
from sheets.cards import advantage_asked_by
from sheets.models import Scholar
from sheets.party import Party

MOST_SCHOLARS = 30


def make_scholar(seat: Seat, name: str, *, own: bool = True) -> Scholar:
    """The Dean may make one that is nobody's `own`, to act for or to hand over."""
    with recording(seat) as entry:
        if len(Party(entry.table)) >= MOST_SCHOLARS:
            raise Refusal(f"A table holds at most {MOST_SCHOLARS} Scholars.", "name")
        scholar = entry.make(Scholar(name=name, player=seat if own else None))
        detail = f"Played by {seat.name}" if own else "In the Dean’s hands"
        title = f"{name} joins the party"
        entry.note("feather", title, detail, undo=Entry.Undo.AUTHOR, subject=scholar.uid)
        return scholar


def lend_scholar(seat: Seat, scholar_uid: str, borrower_uid: str) -> None:
    """Both the player and the borrower can then act. With no borrower, the loan ends."""
    with recording(seat) as entry:
        scholar, borrower = _transfer(entry, scholar_uid, borrower_uid)
        if borrower and borrower.pk == scholar.player_id:
            raise Refusal(f"{borrower.name} already plays {scholar.name}.")
        entry.set(scholar, borrower=borrower)
        title = f"is lent to {borrower.name}" if borrower else "is no longer on loan"
        entry.note("users", f"{scholar.name} {title}", undo=Entry.Undo.DEAN, subject=scholar.uid)


def hand_over_scholar(seat: Seat, scholar_uid: str, player_uid: str) -> None:
    with recording(seat) as entry:
        scholar, player = _transfer(entry, scholar_uid, player_uid)
        entry.set(scholar, player=player, borrower=None)
        title = f"{scholar.name} is handed to {player.name if player else 'the Dean'}"
        entry.note("users", title, undo=Entry.Undo.DEAN, subject=scholar.uid)


def remove_scholar(seat: Seat, scholar_uid: str) -> None:
    with recording(seat) as entry:
        scholar, _ = _transfer(entry, scholar_uid, "")
        entry.set(scholar, removed=True)
        owed = Offer.objects.filter(table=entry.table, subject=scholar.uid, removed=False)
        for offer in (*owed, *advantage_asked_by(entry.table, scholar.uid)):
            entry.set(offer, removed=True)
        title = f"{scholar.name} leaves the party"
        entry.note("log-out", title, undo=Entry.Undo.DEAN, subject=scholar.uid)


def _transfer(entry: Recording, scholar_uid: str, seat_uid: str) -> tuple[Scholar, Seat | None]:
    require_dean(entry.seat)
    other = entry.find(Seat, seat_uid, "seat") if seat_uid else None
    if other and other.is_screen:
        raise Refusal("The TV cannot play a Scholar.")
    return Party(entry.table).scholar(scholar_uid), other
