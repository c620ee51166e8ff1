"""Rolling for BLOOD or SALT, helping, and putting a roll right."""

from dataclasses import replace

from rules.engine import salt
from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.engine.salt import Hand, Roll
from rules.models import Card, Entry, Seat
from rules.recording import AlreadyDone, Recording, recording, require_dean
from sheets.models import Sailor
from sheets.salt.actions.amending import card_of, restate
from sheets.salt.cards import Called, Owed, Rolled
from sheets.salt.crew import Crew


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
    """Any Help that is waiting joins the hand. A `call` names the dice in the player's place."""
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
        if other and uid in other.helped_by:
            raise Refusal(f"{other.name} already has a die from {sailor.name}.")
        thrown = salt.roll(replace(hand, helpers=crew.helpers_of(sailor)), sailor.number, dice)
        state = Rolled(sailor.named, thrown, purpose, other.named if other else None)
        entry.use(sailor, *([other] if other else []))
        entry.set(sailor, helped_by=[])
        own_dice = dice.typed if sailor.is_held_by(seat) else sailor.own_dice
        entry.touch(sailor, rolled_at=entry.revision, own_dice=own_dice)
        if other and state.gives_a_die:
            entry.set(other, helped_by=[*other.helped_by, uid])
        card = entry.open_card(state, undo=Entry.Undo.DEAN, subject=uid)
        entry.keep_offers(card, None, state)
        return card


def amend(seat: Seat, card_uid: str, hand: Hand, dice: Dice) -> Card:
    """Z2: the GM says how many dice. Those already thrown stand."""
    with recording(seat) as entry:
        require_dean(seat)
        card, state = card_of(entry, Rolled, card_uid)
        was = state.roll
        hand = replace(hand, helpers=was.hand.helpers)
        if hand == was.hand:
            raise AlreadyDone(card, "That is how it was rolled.")
        return _revise(entry, card, state, salt.roll(hand, was.number, dice, was.throws), "Amended")


def retype(seat: Seat, card_uid: str, dice: Dice) -> Card:
    """For real dice that were typed wrongly."""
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
    if not (offer := entry.open_offer(card, sailor.uid, Owed.ROLL)):
        raise AlreadyDone(card, "That roll has been made, or is no longer wanted.")
    entry.set(offer, removed=True)
    approach = call.approach or hand.approach
    return Hand(approach, call.prepared, call.edge, extra=call.extra), call.purpose


def _revise(entry: Recording, card: Card, was: Rolled, thrown: Roll, how: str) -> Card:
    now = replace(was, roll=thrown)
    other = Crew(entry.table).get(was.helps.key) if was.helps else None
    # Once the other has rolled, the die that they had or lacked stands.
    if other and now.gives_a_die != was.gives_a_die and not _has_rolled_since(other, card):
        rest = [each for each in other.helped_by if each != was.sailor.key]
        entry.set(other, helped_by=[*rest, was.sailor.key] if now.gives_a_die else rest)
    entry.touch(card, spotlit=entry.revision)
    return restate(entry, card, now, f"{how}: {now.summary}", undo=Entry.Undo.DEAN)


def _has_rolled_since(sailor: Sailor, card: Card) -> bool:
    rolls = Card.objects.filter(table=card.table_id, subject=sailor.uid, kind=Rolled.kind)
    return rolls.filter(position__gt=card.position, removed=False).exists()
