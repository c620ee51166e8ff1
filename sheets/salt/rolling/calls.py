"""The GM calls for a roll, or offers a success at a cost (rule Z6)."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine.refusal import Refusal
from rules.engine.salt import Approach
from rules.log.recording import AlreadyDone, recording, require_dean
from rules.models import Card, Seat, Undo
from sheets.salt.cards import SaltCallCard, SaltCostCard, SaltOfferKind
from sheets.salt.crew import Crew
from sheets.salt.rolling.actions import NOT_WANTED, find_card, update_card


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
    with recording(seat) as action:
        require_dean(seat)
        asked = list(map(Crew(action.table).sailor, dict.fromkeys(sailors)))
        if not asked:
            raise Refusal("Pick who is to roll.")
        action.depend_on(*asked)
        names = tuple(each.named for each in asked)
        state = SaltCallCard(names, purpose, approach, prepared, edge, extra)
        card = action.open_card(state, undo=Undo.DEAN)
        action.create_offers(card, *(each.uid for each in asked), kind=SaltOfferKind.ROLL)
        return card


def withdraw_call(seat: Seat, card_uid: str, sailor_uid: str) -> Card:
    with recording(seat) as action:
        require_dean(seat)
        card, state = find_card(action, SaltCallCard, card_uid)
        if not (offer := action.find_open_offer(card, sailor_uid, SaltOfferKind.ROLL)):
            raise AlreadyDone(card, NOT_WANTED)
        action.set(offer, removed=True)
        name = next(each.name for each in state.sailors if each.key == sailor_uid)
        action.set(card, state=replace(state, withdrawn=(*state.withdrawn, sailor_uid)).dump())
        action.log(card, f"{name} need not roll", undo=Undo.DEAN)
        return card


def offer_cost(seat: Seat, sailor_uid: str, cost: str, deed: str = "") -> Card:
    with recording(seat) as action:
        require_dean(seat)
        if not sailor_uid:
            raise Refusal("Pick whose cost it is.")
        sailor = Crew(action.table).sailor(sailor_uid)
        action.depend_on(sailor)
        state = SaltCostCard(sailor.named, deed, cost)
        card = action.open_card(state, undo=Undo.DEAN, subject=sailor.uid)
        action.sync_offers(card, None, state)
        return card


def decide_cost(seat: Seat, card_uid: str, *, taken: bool) -> Card:
    with recording(seat) as action:
        card, state = find_card(action, SaltCostCard, card_uid)
        Crew(action.table).played_by(seat, state.sailor.key)
        if state.taken is not None:
            raise AlreadyDone(card, f"It is decided: {state.title}.")
        now = replace(state, taken=taken, session=action.table.session)
        action.touch(card, spotlit=action.revision)
        return update_card(action, card, now, now.title, undo=Undo.DEAN)
