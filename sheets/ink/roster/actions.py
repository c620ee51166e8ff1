"""Adding Scholars, changing who plays them, and retiring or removing them."""

from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.models import Seat, Undo
from sheets.ink.limits import require_within_limits
from sheets.ink.party import Party
from sheets.ink.requests.actions import withdraw_offers_of
from sheets.models import Scholar


def make_scholar(seat: Seat, name: str, *, own: bool = True) -> Scholar:
    """Without `own`, the Scholar has no player, and the Dean acts for them."""
    with recording(seat) as action:
        return create_scholar(action, name, own=own)


def create_scholar(action: Recording, name: str, *, own: bool) -> Scholar:
    scholar = action.create(Scholar(name=name, player=action.seat if own else None))
    detail = f"Played by {action.seat.name}" if own else "In the Dean’s hands"
    title = f"{name} joins the party"
    action.note("feather", title, detail, undo=Undo.AUTHOR, subject=scholar.uid)
    return scholar


def set_claimable(seat: Seat, scholar_uid: str, *, claimable: bool) -> None:
    with recording(seat) as action:
        require_dean(seat)
        scholar = Party(action.table).scholar(scholar_uid)
        action.set(scholar, claimable=claimable)
        title = f"{scholar.name} is {'ready' if claimable else 'no longer open'} to be claimed"
        action.note("users", title, undo=Undo.DEAN, subject=scholar.uid)


def claim_scholar(seat: Seat, scholar_uid: str) -> None:
    with recording(seat) as action:
        scholar = Party(action.table).scholar(scholar_uid)
        if not scholar.claimable:
            raise Refusal("That Scholar is not open to be claimed. Someone may have been quicker.")
        action.set(scholar, player=seat, borrower=None, claimable=False)
        title = f"{seat.title} claims {scholar.name}"
        action.note("users", title, undo=Undo.DEAN, subject=scholar.uid)


def lend_scholar(seat: Seat, scholar_uid: str, borrower_uid: str) -> None:
    """Both the player and the borrower can then act. With no borrower, the loan ends."""
    with recording(seat) as action:
        scholar, borrower = _scholar_and_seat(action, scholar_uid, borrower_uid)
        if borrower and borrower.pk == scholar.player_id:
            raise Refusal(f"{borrower.name} already plays {scholar.name}.")
        action.set_from_form(scholar, borrower=borrower)
        if action.has_changes:
            title = f"is lent to {borrower.name}" if borrower else "is no longer on loan"
            action.note("users", f"{scholar.name} {title}", undo=Undo.DEAN, subject=scholar.uid)


def hand_over_scholar(seat: Seat, scholar_uid: str, player_uid: str) -> None:
    with recording(seat) as action:
        scholar, player = _scholar_and_seat(action, scholar_uid, player_uid)
        action.set_from_form(scholar, player=player)
        if scholar.player != player:
            return
        action.set(scholar, borrower=None, claimable=False)
        title = f"{scholar.name} is handed to {player.name if player else 'the Dean'}"
        action.note("users", title, undo=Undo.DEAN, subject=scholar.uid)


def remove_scholar(seat: Seat, scholar_uid: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        scholar = Party(action.table).scholar(scholar_uid)
        action.set(scholar, removed=True)
        _leave(action, scholar, "leaves the party")


def set_scholar_fate(seat: Seat, scholar_uid: str, fate: Scholar.Fate) -> None:
    """A player may retire their own. S2: only the Dean says that anyone is dead."""
    with recording(seat) as action:
        scholar = Party(action.table).played_by(seat, scholar_uid)
        if fate is Scholar.Fate.DEAD or not scholar.shares_notes_with(seat):
            require_dean(seat)
        action.set(scholar, fate=fate.value)
        _leave(action, scholar, "is dead" if fate is Scholar.Fate.DEAD else "retires")


def recall_scholar(seat: Seat, scholar_uid: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        scholar = action.find(Scholar, scholar_uid, "Scholar")
        if not scholar.fate:
            raise Refusal(f"{scholar.name} is already in the party.")
        require_within_limits(scholar)
        action.set(scholar, fate="", token=1)
        action.note("feather", f"{scholar.name} returns", undo=Undo.DEAN, subject=scholar.uid)


def _leave(action: Recording, scholar: Scholar, how: str) -> None:
    withdraw_offers_of(action, scholar.uid, dead=scholar.fate == Scholar.Fate.DEAD)
    # Armor that they were giving to others leaves with them.
    Party(action.table).end_statuses(
        action,
        lambda each: each.without_statuses(lambda s: bool(s.armor) and s.cause == scholar.uid),
    )
    action.note("log-out", f"{scholar.name} {how}", undo=Undo.DEAN, subject=scholar.uid)


def _scholar_and_seat(
    action: Recording, scholar_uid: str, seat_uid: str
) -> tuple[Scholar, Seat | None]:
    require_dean(action.seat)
    other = action.find(Seat, seat_uid, "seat") if seat_uid else None
    if other and other.is_screen:
        raise Refusal("The TV cannot play a Scholar.")
    return Party(action.table).scholar(scholar_uid), other
