"""A Foe's Attack and Defense, and a target's answers to a hit."""

from rules.engine.dice import Dice
from rules.engine.ink.combat import foe_rolls
from rules.engine.ink.combat.strikes import OwedAnswer, fate_label
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.models import Card, Seat, Undo
from sheets.ink.amending.card_updates import record_target_answer
from sheets.ink.log.cards import RollCard, roll_or_deal_of
from sheets.ink.log.stale_cards import require_card_as_seen
from sheets.ink.party import Party
from sheets.ink.rolling.actions import make_test
from sheets.ink.rolling.planning import RollPlan, attack_awaiting_defense
from sheets.ink.table import switches_at
from sheets.models import Foe


def foe_attacks(
    seat: Seat, foe_uid: str, target_uid: str, dice: Dice, penalties: tuple[int, ...] = ()
) -> Card:
    with recording(seat) as action:
        party = Party(action.table)
        foe = _foe(action, party, foe_uid)
        target = party.character(target_uid).stats
        spec = foe_rolls.attack(foe.stats, target, switches_at(action.table), penalties)
        return make_test(action, party, foe, RollPlan(spec), dice)


def foe_defends(seat: Seat, card_uid: str, foe_uid: str, dice: Dice) -> Card:
    with recording(seat) as action:
        party = Party(action.table)
        foe = _foe(action, party, foe_uid)
        attack = attack_awaiting_defense(action.table, card_uid, foe_uid)
        require_card_as_seen(seat, attack)
        spec = foe_rolls.defense(foe.stats, RollCard.of(attack).roll.breakdown.total)
        make_test(action, party, foe, RollPlan(spec, attack), dice)
        return attack


def take_hit(seat: Seat, card_uid: str, target_uid: str, dice: Dice) -> Card:
    with recording(seat) as action:
        party = Party(action.table)
        target = party.acted_for_by(seat, target_uid)
        card = attack_awaiting_defense(action.table, card_uid, target_uid)
        require_card_as_seen(seat, card)
        record_target_answer(action, party, card, target_uid, dice, asked=False)
        summary = f"{target.name} takes the hit from {RollCard.of(card).roll.scholar.name}"
        action.log(card, summary, undo=Undo.DEAN, subject=target_uid)
        return card


def waive_resist(seat: Seat, card_uid: str, target_uid: str) -> Card:
    with recording(seat) as action:
        party, card = _card_awaiting(action, card_uid, target_uid, OwedAnswer.RESIST)
        record_target_answer(action, party, card, target_uid, action.dice, resisted=True)
        name = party.character(target_uid).name
        action.log(card, f"The Dean waives {name}’s Resist (Flaw)", undo=Undo.DEAN)
        return card


def say_fate(seat: Seat, card_uid: str, target_uid: str, fate: str) -> Card:
    """Record the target's fate on the card (S2). Only `set_scholar_fate` kills a Scholar."""
    with recording(seat) as action:
        party, card = _card_awaiting(action, card_uid, target_uid, OwedAnswer.FATE)
        record_target_answer(action, party, card, target_uid, action.dice, fate=fate)
        action.log(card, f"{party.character(target_uid).name}: {fate_label(fate)}", undo=Undo.DEAN)
        return card


def _foe(action: Recording, party: Party, uid: str) -> Foe:
    require_dean(action.seat)
    foe = party.find(uid)
    if not isinstance(foe, Foe):
        raise Refusal("That Foe is not on the table.")
    action.depend_on(foe, field="person")
    return foe


def _card_awaiting(
    action: Recording, card_uid: str, target_uid: str, owed: OwedAnswer
) -> tuple[Party, Card]:
    require_dean(action.seat)
    card = action.find(Card, card_uid, "card")
    if (target_uid, owed) not in roll_or_deal_of(card).owed_offers:
        raise AlreadyDone(card, "That no longer waits for an answer.")
    return Party(action.table), card
