"""Recording, calling in and clearing Debts (rules D1 and D2)."""

from rules.engine.ink.rolls.spec import SpecialRoll
from rules.engine.refusal import Refusal, first_or_refuse
from rules.log.recording import Recording, recording
from rules.log.search_index import name_key
from rules.models import Card, Offer, Seat, Undo
from sheets.ink.log.cards import AskCard
from sheets.ink.party import Party
from sheets.ink.requests.actions import DEBT_FAVOUR, withdraw_debt_call
from sheets.models import Debt, Person, Scholar
from sheets.people import find_person

ICON = "scale"


def record_debt(seat: Seat, scholar_uid: str, other: str, cause: str, *, owes: bool) -> Debt:
    """`other` is the uid of a Scholar or a Person, or a name."""
    with recording(seat) as action:
        party = Party(action.table)
        scholar = party.played_by(seat, scholar_uid)
        debt = create_debt(action, party, scholar, other, cause, owes=owes)
        action.note(ICON, debt.title, cause, undo=Undo.AUTHOR, subject=scholar.uid)
        return debt


def create_debt(
    action: Recording, party: Party, scholar: Scholar, other: str, cause: str, *, owes: bool
) -> Debt:
    if not other:
        raise Refusal("Pick someone, or type a name.", "name")
    key = name_key(other)
    scholars = (each for each in party if other == each.uid or (key and key == name_key(each.name)))
    known = next(scholars, None) or find_person(action.table, other)
    side = known or action.create(Person(name=other))
    if side == scholar:
        raise Refusal("Nobody owes themselves.", "name")
    action.depend_on(scholar, side)
    own, theirs = ("debtor", "creditor") if owes else ("creditor", "debtor")
    kind = "scholar" if isinstance(side, Scholar) else "person"
    sides = {f"{own}_scholar": scholar, f"{theirs}_{kind}": side}
    return action.create(Debt(cause=cause, **sides))


def call_in_debt(seat: Seat, debt_uid: str, favour: str = "") -> Card:
    with recording(seat) as action:
        party, debt = Party(action.table), collectable_debt(seat, debt_uid)
        if debt.call:
            raise Refusal("That Debt has been called in already.")
        title = f"{debt.creditor.name} calls in {debt.debtor.name}’s Debt"
        if not party.get(debt.debtor.uid):
            action.set(debt, call=Debt.Call.DUE.value)
            card = action.note(ICON, title, favour, undo=Undo.AUTHOR)
            action.create_offers(card, Offer.DEAN, kind=DEBT_FAVOUR, about=debt.uid)
            return card
        action.set(debt, call=Debt.Call.CALLED.value)
        asked = AskCard(
            (party.scholar(debt.debtor.uid).named,),
            everyone=False,
            purpose=SpecialRoll.RESIST_DEBT.label,
            special_roll=SpecialRoll.RESIST_DEBT,
            occasion=title,
            details=(f"“{favour}”",) if favour else (),
            debt=debt.uid,
        )
        card = action.open_card(asked, undo=Undo.AUTHOR)
        action.create_offers(card, debt.debtor.uid)
        return card


def clear_debt(seat: Seat, debt_uid: str) -> Card:
    with recording(seat) as action:
        debt = collectable_debt(seat, debt_uid, or_drafting=True)
        action.set(debt, removed=True)
        withdraw_debt_call(action, debt)
        title = f"{debt.debtor.name} no longer owes {debt.creditor.name}"
        return action.note(ICON, title, debt.cause, undo=Undo.AUTHOR)


def collectable_debt(seat: Seat, uid: str, *, or_drafting: bool = False) -> Debt:
    matches = Debt.objects.filter(table=seat.table_id, uid=uid, removed=False)
    debt: Debt = first_or_refuse(matches, "That Debt is no longer owed.")
    if not (debt.is_held_by(seat) or (or_drafting and debt.is_drafted_by(seat))):
        raise Refusal("That is for the creditor or the Dean to do.")
    return debt
