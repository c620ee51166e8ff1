"""A Foe's Attack and Defense, and a target's answers to a hit."""

from rules.engine import foes
from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.engine.strikes import Owed
from rules.models import Card, Entry, Seat
from rules.recording import AlreadyDone, Recording, recording, require_dean
from sheets.actions.revising import answer_blow
from sheets.actions.rolling import make_test
from sheets.actions.staleness import require_card_as_seen
from sheets.cards import Tested, harmful
from sheets.models import Foe
from sheets.party import Party
from sheets.planning import Plan, attack_awaiting


def foe_attacks(
    seat: Seat, foe_uid: str, target_uid: str, dice: Dice, penalties: tuple[int, ...] = ()
) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        foe = _foe(entry, party, foe_uid)
        claim = foes.attack(
            foe.standing, party.character(target_uid).standing, entry.switches, penalties
        )
        return make_test(entry, party, foe, Plan(claim), dice)


def foe_defends(seat: Seat, card_uid: str, foe_uid: str, dice: Dice) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        foe = _foe(entry, party, foe_uid)
        attack = attack_awaiting(entry.table, card_uid, foe_uid)
        require_card_as_seen(seat, attack)
        claim = foes.defense(foe.standing, Tested.of(attack).roll.working.total)
        make_test(entry, party, foe, Plan(claim, attack), dice)
        return attack


def take_hit(seat: Seat, card_uid: str, target_uid: str, dice: Dice) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        target = party.acted_for_by(seat, target_uid)
        card = attack_awaiting(entry.table, card_uid, target_uid)
        require_card_as_seen(seat, card)
        answer_blow(entry, party, card, target_uid, dice, asked=False)
        summary = f"{target.name} takes the hit from {Tested.of(card).roll.scholar.name}"
        entry.log(card, summary, undo=Entry.Undo.DEAN, subject=target_uid)
        return card


def waive_resist(seat: Seat, card_uid: str, target_uid: str) -> Card:
    with recording(seat) as entry:
        party, card = _card_awaiting(entry, card_uid, target_uid, Owed.RESIST)
        answer_blow(entry, party, card, target_uid, entry.dice, resisted=True)
        name = party.character(target_uid).name
        entry.log(card, f"The Dean waives {name}’s Resist (Flaw)", undo=Entry.Undo.DEAN)
        return card


def say_fate(seat: Seat, card_uid: str, target_uid: str, fate: str) -> Card:
    """The Dean says what a landed strike means (S2). A Scholar's death is `set_scholar_fate`."""
    with recording(seat) as entry:
        party, card = _card_awaiting(entry, card_uid, target_uid, Owed.FATE)
        answer_blow(entry, party, card, target_uid, entry.dice, fate=fate)
        entry.log(card, f"{party.character(target_uid).name}: {fate}", undo=Entry.Undo.DEAN)
        return card


def _foe(entry: Recording, party: Party, uid: str) -> Foe:
    require_dean(entry.seat)
    foe = party.find(uid)
    if not isinstance(foe, Foe):
        raise Refusal("That Foe is not on the table.")
    entry.depend_on(foe, field="person")
    return foe


def _card_awaiting(
    entry: Recording, card_uid: str, target_uid: str, owed: Owed
) -> tuple[Party, Card]:
    require_dean(entry.seat)
    card = entry.find(Card, card_uid, "card")
    if (target_uid, owed) not in harmful(card).owed_offers:
        raise AlreadyDone(card, "That no longer waits for an answer.")
    return Party(entry.table), card
