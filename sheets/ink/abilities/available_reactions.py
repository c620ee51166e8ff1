"""Which reactions a Seat can still use on a card."""

from collections.abc import Iterable, Iterator

from rules.engine.ink.abilities import abilities_of
from rules.engine.ink.abilities.ability import ReactionContext, ReactionWindow
from rules.engine.ink.abilities.reactions import AvailableReaction, reactions_available_to
from rules.models import Card, Seat
from sheets.ink.log.cards import DealCard, RollCard, roll_or_deal_of
from sheets.ink.log.queries import harm_is_fresh, has_tested_since, is_amendable, is_latest_test
from sheets.ink.party import Party
from sheets.ink.table import switches_at
from sheets.models import Scholar


def reactions_on(
    seat: Seat, party: Party, card: Card, state: RollCard | DealCard
) -> tuple[AvailableReaction, ...]:
    played = party if seat.is_dean else party.held_by(seat)
    found = _all_reactions(party, played, card, state)
    return tuple(each for each in found if seat.is_dean or _is_open(party, card, each))


def recent_reactions(
    seat: Seat, party: Party, newest: Card | None
) -> Iterator[tuple[Card, tuple[AvailableReaction, ...]]]:
    """For the Seat's own Scholars: on the newest roll, and on harm since their own last test."""
    own = [
        scholar
        for scholar in party.held_by(seat)
        if any(ability.has_reaction for ability in abilities_of(party.all_stats[scholar.uid]))
    ]
    if not own:
        return
    cards = [newest] if newest and newest.kind in (RollCard.kind, DealCard.kind) else []
    harms = {
        harmed.harmed_by
        for harmed in party
        if harmed.harmed_at > party.table.closed_at
        and not all(has_tested_since(party.table, each.uid, harmed.harmed_at) for each in own)
    }
    if harms := harms - {each.uid for each in cards}:
        older = Card.objects.filter(table=party.table, uid__in=harms, removed=False)
        cards += older.order_by("-position")
    for card in cards:
        state = roll_or_deal_of(card) if seat.is_dean else roll_or_deal_of(card).for_players()
        found = _all_reactions(party, own, card, state)
        if still_open := tuple(each for each in found if _is_open(party, card, each)):
            yield card, still_open


def _all_reactions(
    party: Party, scholars: Iterable[Scholar], card: Card, state: RollCard | DealCard
) -> Iterator[AvailableReaction]:
    actor, total = "", 0
    if isinstance(state, RollCard):
        actor, total = card.subject, state.roll.breakdown.total
    context = ReactionContext(actor, state.spec, total, switches_at(party.table))
    for scholar in scholars:
        stats = party.all_stats[scholar.uid]
        yield from reactions_available_to(stats, context, state.target_results)


def _is_open(party: Party, card: Card, available: AvailableReaction) -> bool:
    match available.window:
        case ReactionWindow.WHILE_AMENDABLE:
            return is_amendable(party.table, card)
        case ReactionWindow.UNTIL_NEXT_TEST:
            return is_latest_test(party.table, card)
        case ReactionWindow.UNTIL_TARGET_MOVES_ON:
            target = party.get(available.reaction.target)
            return target is not None and harm_is_fresh(party.table, card.uid, target)
