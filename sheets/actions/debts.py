"""Recording, calling in and clearing Debts (rules D1 and D2)."""

from rules.engine.claims import Trial
from rules.engine.refusal import Refusal
from rules.index import name_key
from rules.models import Card, Entry, Offer, Seat
from rules.recording import Recording, recording
from sheets.actions.asking import FAVOUR, end_call
from sheets.cards import Asked
from sheets.models import Debt, Person, Scholar
from sheets.party import Party, person_called

ICON = "scale"


def record_debt(seat: Seat, scholar_uid: str, other: str, cause: str, *, owes: bool) -> Debt:
    """`other` is the uid of a Scholar or a Person, or a name."""
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar = party.played_by(seat, scholar_uid)
        debt = write_debt(entry, party, scholar, other, cause, owes=owes)
        entry.note(ICON, debt.title, cause, undo=Entry.Undo.AUTHOR, subject=scholar.uid)
        return debt


def write_debt(
    entry: Recording, party: Party, scholar: Scholar, other: str, cause: str, *, owes: bool
) -> Debt:
    if not other:
        raise Refusal("Pick someone, or type a name.", "name")
    key = name_key(other)
    allies = (each for each in party if other == each.uid or (key and key == name_key(each.name)))
    side = (
        next(allies, None) or person_called(entry.table, other) or entry.create(Person(name=other))
    )
    if side == scholar:
        raise Refusal("Nobody owes themselves.", "name")
    entry.depend_on(scholar, side)
    own, theirs = ("debtor", "creditor") if owes else ("creditor", "debtor")
    kind = "scholar" if isinstance(side, Scholar) else "person"
    sides = {f"{own}_scholar": scholar, f"{theirs}_{kind}": side}
    return entry.create(Debt(cause=cause, **sides))


def call_in_debt(seat: Seat, debt_uid: str, favour: str = "") -> Card:
    with recording(seat) as entry:
        party, debt = Party(entry.table), collectable(seat, debt_uid)
        if debt.call:
            raise Refusal("That Debt has been called in already.")
        title = f"{debt.creditor.name} calls in {debt.debtor.name}’s Debt"
        if not party.get(debt.debtor.uid):
            entry.set(debt, call=Debt.Call.DUE.value)
            card = entry.note(ICON, title, favour, undo=Entry.Undo.AUTHOR)
            entry.create_offers(card, Offer.DEAN, kind=FAVOUR, about=debt.uid)
            return card
        entry.set(debt, call=Debt.Call.CALLED.value)
        asked = Asked(
            (party.scholar(debt.debtor.uid).named,),
            everyone=False,
            purpose=Trial.RESIST_DEBT.value,
            trial=Trial.RESIST_DEBT,
            occasion=title,
            details=(f"“{favour}”",) if favour else (),
            debt=debt.uid,
        )
        card = entry.open_card(asked, undo=Entry.Undo.AUTHOR)
        entry.create_offers(card, debt.debtor.uid)
        return card


def clear_debt(seat: Seat, debt_uid: str) -> Card:
    with recording(seat) as entry:
        debt = collectable(seat, debt_uid, or_drafting=True)
        entry.set(debt, removed=True)
        end_call(entry, debt)
        title = f"{debt.debtor.name} no longer owes {debt.creditor.name}"
        return entry.note(ICON, title, debt.cause, undo=Entry.Undo.AUTHOR)


def collectable(seat: Seat, uid: str, *, or_drafting: bool = False) -> Debt:
    debt: Debt | None = Debt.objects.filter(table=seat.table_id, uid=uid, removed=False).first()
    if debt is None:
        raise Refusal("That Debt is no longer owed.")
    if not (debt.is_held_by(seat) or (or_drafting and debt.is_drafted_by(seat))):
        raise Refusal("That is for the creditor or the Dean to do.")
    return debt
