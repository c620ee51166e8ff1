"""The GM calls for a roll, or offers a success at a cost (rule Z6)."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine.refusal import Refusal
from rules.engine.salt import Approach
from rules.models import Card, Entry, Seat
from rules.recording import AlreadyDone, recording, require_dean
from sheets.salt.actions.amending import card_of, restate
from sheets.salt.actions.rolling import NOT_WANTED
from sheets.salt.cards import Bargain, Called, Owed
from sheets.salt.crew import Crew


def call_for_roll(
    seat: Seat,
    sailors: Collection[str],
    approach: Approach | None = None,
    *,
    purpose: str = "",
    prepared: bool = False,
    edge: bool = False,
    extra: int = 0,
) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        asked = list(map(Crew(entry.table).sailor, dict.fromkeys(sailors)))
        if not asked:
            raise Refusal("Pick who is to roll.")
        entry.depend_on(*asked)
        state = Called(tuple(s.named for s in asked), purpose, approach, prepared, edge, extra)
        card = entry.open_card(state, undo=Entry.Undo.DEAN)
        entry.create_offers(card, *(each.uid for each in asked), kind=Owed.ROLL)
        return card


def withdraw_call(seat: Seat, card_uid: str, sailor_uid: str) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        card, state = card_of(entry, Called, card_uid)
        if not (offer := entry.find_open_offer(card, sailor_uid, Owed.ROLL)):
            raise AlreadyDone(card, NOT_WANTED)
        entry.set(offer, removed=True)
        name = next(each.name for each in state.sailors if each.key == sailor_uid)
        entry.set(card, state=replace(state, withdrawn=(*state.withdrawn, sailor_uid)).dump())
        entry.log(card, f"{name} need not roll", undo=Entry.Undo.DEAN)
        return card


def name_cost(seat: Seat, sailor_uid: str, cost: str, action: str = "") -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        if not sailor_uid:
            raise Refusal("Pick whose cost it is.")
        sailor = Crew(entry.table).sailor(sailor_uid)
        entry.depend_on(sailor)
        state = Bargain(sailor.named, action, cost)
        card = entry.open_card(state, undo=Entry.Undo.DEAN, subject=sailor.uid)
        entry.sync_offers(card, None, state)
        return card


def weigh_cost(seat: Seat, card_uid: str, *, taken: bool) -> Card:
    with recording(seat) as entry:
        card, state = card_of(entry, Bargain, card_uid)
        Crew(entry.table).played_by(seat, state.sailor.key)
        if state.taken is not None:
            raise AlreadyDone(card, f"It is decided: {state.title}.")
        now = replace(state, taken=taken, session=entry.table.session)
        entry.touch(card, spotlit=entry.revision)
        return restate(entry, card, now, now.title, undo=Entry.Undo.DEAN)
