"""Rolling for BLOOD or SALT, helping, and amending a roll."""

from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from rules.engine import salt
from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.engine.salt import SaltPool, SaltRoll
from rules.log.cards import CardState
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.log.stale_taps import as_seen
from rules.models import Card, Seat, Undo
from sheets.form_merge import merged_fields
from sheets.models.salt import Sailor
from sheets.salt.cards import SaltCallCard, SaltOfferKind, SaltRollCard
from sheets.salt.crew import Crew

S = TypeVar("S", bound=CardState)

NOT_WANTED = "That roll has been made, or is no longer wanted."


def roll(
    seat: Seat,
    uid: str,
    pool: SaltPool,
    dice: Dice,
    *,
    purpose: str = "",
    helps: str = "",
    call: str = "",
) -> Card:
    """Adds a die for each waiting Help, and any dice named by the GM's `call` (a card's uid)."""
    with recording(seat) as action:
        crew = Crew(action.table)
        sailor = crew.played_by(seat, uid)
        if call:
            pool, purpose = _answer_call(action, sailor, call, pool)
        elif pool.extra:
            require_dean(seat)
        other = crew.sailor(helps) if helps else None
        if other == sailor:
            raise Refusal("Nobody helps themselves. Tap Prepared or An edge instead.")
        if other and any(each.key == uid for each in crew.helpers_of(other)):
            raise Refusal(f"{other.name} already has a die from {sailor.name}.")
        thrown = salt.roll(replace(pool, helpers=crew.helpers_of(sailor)), sailor.number, dice)
        helped = other.named if other else None
        scene = action.table.scene_of(helps or uid)
        state = SaltRollCard(sailor.named, thrown, purpose, helped, scene)
        action.depend_on(sailor, field="number")
        action.set(sailor, helped_by=[], has_rolled=True)
        own_dice = dice.typed if sailor.is_held_by(seat) else sailor.own_dice
        action.touch(sailor, rolled_at=action.revision, own_dice=own_dice)
        card = action.open_card(state, undo=Undo.DEAN, subject=uid)
        if other:
            action.set(other, helped_by=[*other.helped_by, card.uid])
        action.sync_offers(card, None, state)
        return card


def amend(
    seat: Seat, card_uid: str, pool: SaltPool, dice: Dice, without: Collection[str] = ()
) -> Card:
    """The GM changes the dice (Z2), dropping the helpers in `without`. Rolled faces are kept."""
    with recording(seat) as action:
        require_dean(seat)
        card, state = find_card(action, SaltRollCard, card_uid)
        was = state.roll
        shown = SaltRollCard.of(as_seen(seat, card)).roll.hand
        pool = merged_fields(shown, replace(pool, helpers=shown.helpers), was.hand)
        pool = replace(pool, helpers=tuple(h for h in was.hand.helpers if h.key not in without))
        if pool == was.hand:
            raise AlreadyDone(card, "That is how it was rolled.")
        thrown = salt.roll(pool, was.number, dice, was.throws)
        return _revise(action, card, replace(state, amended=True), thrown, "Amended")


def retype(seat: Seat, card_uid: str, dice: Dice) -> Card:
    """Correct the faces of real dice that were typed wrongly."""
    with recording(seat) as action:
        card, state = find_card(action, SaltRollCard, card_uid)
        sailor = Crew(action.table).played_by(seat, state.sailor.key)
        if not (dice.typed and may_retype(seat, sailor, card, state)):
            raise Refusal("Those dice stand. The GM can amend or undo the roll.")
        thrown = salt.roll(state.roll.hand, state.roll.number, dice)
        return _revise(action, card, state, thrown, "Typed again")


def may_retype(seat: Seat, sailor: Sailor, card: Card, state: SaltRollCard) -> bool:
    still_open = sailor.rolled_at == card.position and not state.question
    all_real = all(throw.typed for throw in state.roll.throws)
    return state.roll.typed and (seat.is_dean or (still_open and all_real))


def find_card(action: Recording, kind: type[S], uid: str) -> tuple[Card, S]:
    card = action.find(Card, uid, "card")
    if card.kind != kind.kind:
        raise Refusal("That cannot be done with this card.")
    return card, kind.of(card)


def update_card(
    action: Recording, card: Card, state: CardState, summary: str, *, undo: Undo
) -> Card:
    action.sync_offers(card, CardState.of(card), state)
    action.set(card, state=state.dump())
    action.log(card, summary, undo=undo)
    return card


def _answer_call(
    action: Recording, sailor: Sailor, uid: str, pool: SaltPool
) -> tuple[SaltPool, str]:
    card, call = find_card(action, SaltCallCard, uid)
    if not (offer := action.find_open_offer(card, sailor.uid, SaltOfferKind.ROLL)):
        raise AlreadyDone(card, NOT_WANTED)
    action.set(offer, removed=True)
    approach = call.approach or pool.approach
    prepared, edge = call.prepared or pool.prepared, call.edge or pool.edge
    return SaltPool(approach, prepared, edge, extra=call.extra), call.purpose


def _revise(action: Recording, card: Card, was: SaltRollCard, thrown: SaltRoll, how: str) -> Card:
    now = replace(was, roll=thrown)
    if was.helps and (other := Crew(action.table).get(was.helps.key)):
        action.touch(other)
    action.touch(card, spotlit=action.revision)
    return update_card(action, card, now, f"{how}: {now.summary}", undo=Undo.DEAN)
