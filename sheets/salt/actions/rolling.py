"""Rolling for BLOOD or SALT, helping, and amending a roll."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine import salt
from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.engine.salt import Hand, Roll
from rules.models import Card, Entry, Seat
from rules.recording import AlreadyDone, Recording, recording, require_dean
from rules.seen import as_seen
from sheets.merging import merged_fields
from sheets.models import Sailor
from sheets.salt.actions.amending import card_of, restate
from sheets.salt.cards import Called, Owed, Rolled
from sheets.salt.crew import Crew

NOT_WANTED = "That roll has been made, or is no longer wanted."


def roll(
    seat: Seat,
    uid: str,
    hand: Hand,
    dice: Dice,
    *,
    purpose: str = "",
    helps: str = "",
    call: str = "",
) -> Card:
    """Adds a die for each waiting Help, and any dice named by the GM's `call` (a card's uid)."""
    with recording(seat) as entry:
        crew = Crew(entry.table)
        sailor = crew.played_by(seat, uid)
        if call:
            hand, purpose = _answer_call(entry, sailor, call, hand)
        elif hand.extra:
            require_dean(seat)
        other = crew.sailor(helps) if helps else None
        if other == sailor:
            raise Refusal("Nobody helps themselves. Tap Prepared or An edge instead.")
        if other and any(each.key == uid for each in crew.helpers_of(other)):
            raise Refusal(f"{other.name} already has a die from {sailor.name}.")
        thrown = salt.roll(replace(hand, helpers=crew.helpers_of(sailor)), sailor.number, dice)
        helped = other.named if other else None
        state = Rolled(sailor.named, thrown, purpose, helped, entry.table.scene)
        entry.depend_on(sailor, field="number")
        entry.set(sailor, helped_by=[], has_rolled=True)
        own_dice = dice.typed if sailor.is_held_by(seat) else sailor.own_dice
        entry.touch(sailor, rolled_at=entry.revision, own_dice=own_dice)
        card = entry.open_card(state, undo=Entry.Undo.DEAN, subject=uid)
        if other:
            entry.set(other, helped_by=[*other.helped_by, card.uid])
        entry.sync_offers(card, None, state)
        return card


def amend(seat: Seat, card_uid: str, hand: Hand, dice: Dice, without: Collection[str] = ()) -> Card:
    """The GM changes the dice (Z2), dropping the helpers in `without`. Rolled faces are kept."""
    with recording(seat) as entry:
        require_dean(seat)
        card, state = card_of(entry, Rolled, card_uid)
        was = state.roll
        shown = Rolled.of(as_seen(seat, card)).roll.hand
        hand = merged_fields(shown, replace(hand, helpers=shown.helpers), was.hand)
        hand = replace(hand, helpers=tuple(h for h in was.hand.helpers if h.key not in without))
        if hand == was.hand:
            raise AlreadyDone(card, "That is how it was rolled.")
        thrown = salt.roll(hand, was.number, dice, was.throws)
        return _revise(entry, card, replace(state, amended=True), thrown, "Amended")


def retype(seat: Seat, card_uid: str, dice: Dice) -> Card:
    """Correct the faces of real dice that were typed wrongly."""
    with recording(seat) as entry:
        card, state = card_of(entry, Rolled, card_uid)
        sailor = Crew(entry.table).played_by(seat, state.sailor.key)
        if not (dice.typed and may_retype(seat, sailor, card, state)):
            raise Refusal("Those dice stand. The GM can amend or undo the roll.")
        thrown = salt.roll(state.roll.hand, state.roll.number, dice)
        return _revise(entry, card, state, thrown, "Typed again")


def may_retype(seat: Seat, sailor: Sailor, card: Card, state: Rolled) -> bool:
    still_open = sailor.rolled_at == card.position and not state.question
    all_real = all(throw.typed for throw in state.roll.throws)
    return state.roll.typed and (seat.is_dean or (still_open and all_real))


def _answer_call(entry: Recording, sailor: Sailor, uid: str, hand: Hand) -> tuple[Hand, str]:
    card, call = card_of(entry, Called, uid)
    if not (offer := entry.find_open_offer(card, sailor.uid, Owed.ROLL)):
        raise AlreadyDone(card, NOT_WANTED)
    entry.set(offer, removed=True)
    approach = call.approach or hand.approach
    prepared, edge = call.prepared or hand.prepared, call.edge or hand.edge
    return Hand(approach, prepared, edge, extra=call.extra), call.purpose


def _revise(entry: Recording, card: Card, was: Rolled, thrown: Roll, how: str) -> Card:
    now = replace(was, roll=thrown)
    if other := Crew(entry.table).get(was.helps.key if was.helps else ""):
        entry.touch(other)
    entry.touch(card, spotlit=entry.revision)
    return restate(entry, card, now, f"{how}: {now.summary}", undo=Entry.Undo.DEAN)
