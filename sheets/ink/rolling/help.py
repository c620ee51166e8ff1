"""Help (rule H1) and Advantage (rule H2): whom a Scholar can help, and putting it on a sheet.

Help on a test that is already rolled amends it: see `deliver_help` in amending/card_updates.py.
Asking an ally for Advantage is in requests/actions.py.
"""

from django.db.models import Q

from rules.engine.ink.character.tracks import track_changes
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls import banked_bonuses, help_and_advantage
from rules.engine.ink.rolls.roll import Roll
from rules.engine.ink.rolls.spec import BonusKind, RollSpec
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.log.history import newest_roll
from rules.log.recording import Recording
from rules.models import Card, Seat
from sheets.ink.log.cards import AdvantageCard, RollCard
from sheets.ink.log.queries import FLASHBACK, is_amendable, unsealed_tests
from sheets.ink.party import Party
from sheets.models import Scholar


def help_targets(seat: Seat, party: Party, helper: Scholar, chosen: str = "") -> tuple[Named, ...]:
    """What the Scholar can help: a recent roll that fell short, then each ally's next test."""
    newest = newest_roll.first(seat.table_id)
    # If the newest roll is an Attack, its Defenses (its children) can be helped too.
    recent = Q(pk=newest.pk) | Q(parent=newest) if newest else Q()
    late = {}
    for card in unsealed_tests(seat.table).filter(recent | Q(uid=chosen)).order_by("-position"):
        if card.subject == helper.uid or not party.get(card.subject):
            continue
        test = RollCard.of(card)
        roll = test.roll
        short = roll.could_be_better and not roll.spec.bonuses_of_kind(BonusKind.HELP)
        if card.uid == chosen or (short and not roll.spec.helps and is_amendable(seat.table, card)):
            late[card.uid] = Named(card.uid, f"{roll.scholar.name}’s {test.verdict}")
    ahead = (Named(ally.uid, f"{ally.name}’s next test") for ally in party if ally != helper)
    return (*late.values(), *ahead)


def can_help_late(helper_uid: str, roll: Roll, switches: Switches) -> bool:
    try:
        help_and_advantage.check_late_help(helper_uid, roll, switches)
    except Refusal:
        return False
    return True


def bank_help(action: Recording, party: Party, roll: Roll, *, first_time: bool) -> None:
    """Keep a Help for the ally's next test. An amended one is updated only if still unspent."""
    assert roll.spec.helps
    ally, bonus = party.all_stats.get(roll.spec.helps.key), help_and_advantage.bonus_from_help(roll)
    if ally and (first_time or banked_bonuses.holds(ally, bonus.key)):
        party.update(action, banked_bonuses.deposit(ally, bonus))


def link_spent_help(action: Recording, card: Card, spec: RollSpec) -> None:
    """Make this test the parent of each banked Help that it used, so that amendments reach it."""
    if uids := [bonus.key for bonus in spec.bonuses_of_kind(BonusKind.HELP)]:
        for help_card in Card.objects.filter(table=action.table, uid__in=uids):
            action.set(help_card, parent=card)


def prompt_for_flashback(action: Recording, party: Party, card: Card, *uids: str) -> None:
    """H2. It is asked of the players alone, and lapses with their scene."""
    played = (uid for uid in uids if party.scholar(uid).player_id or party.scholar(uid).borrower_id)
    action.create_offers(card, *played, kind=FLASHBACK)


def bank_advantage(
    action: Recording, party: Party, ally: Named, scholar: Named, key: str
) -> AdvantageCard:
    before, receiver = party.scholar(ally.key).stats, party.scholar(scholar.key).stats
    after, receiver = help_and_advantage.give_advantage(before, receiver, key)
    party.update(action, after, receiver)
    return AdvantageCard(scholar, ally, "given", ", ".join(map(str, track_changes(before, after))))
