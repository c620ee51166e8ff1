"""Which reactions a Seat can still use on a card."""

from collections.abc import Iterable, Iterator

from rules.engine.abilities import held_by
from rules.engine.abilities.ability import Moment, Window
from rules.engine.reactions import Opening, openings
from rules.models import Card, Seat
from sheets.cards import Dealt, Tested, harmful
from sheets.lookups import harm_is_fresh, has_tested_since, is_current, is_newest
from sheets.models import Scholar
from sheets.party import Party


def openings_on(seat: Seat, party: Party, card: Card, state: Tested | Dealt) -> tuple[Opening, ...]:
    played = (scholar for scholar in party if scholar.is_playable_by(seat))
    found = _all_reactions(party, played, card, state)
    return tuple(each for each in found if seat.is_dean or _is_open(party, card, each))


def fresh_openings(
    seat: Seat, party: Party, newest: Card | None
) -> Iterator[tuple[Card, tuple[Opening, ...]]]:
    """For the Seat's own Scholars: on the newest roll, and on harm since their own last test."""
    own = [
        scholar
        for scholar in party
        if scholar.is_held_by(seat)
        and any(ability.has_reaction for ability in held_by(party.standings[scholar.uid]))
    ]
    if not own:
        return
    cards = [newest] if newest and newest.kind in (Tested.kind, Dealt.kind) else []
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
        state = harmful(card) if seat.is_dean else harmful(card).for_players()
        found = _all_reactions(party, own, card, state)
        if still_open := tuple(each for each in found if _is_open(party, card, each)):
            yield card, still_open


def _all_reactions(
    party: Party, scholars: Iterable[Scholar], card: Card, state: Tested | Dealt
) -> Iterator[Opening]:
    actor, total = "", 0
    if isinstance(state, Tested):
        actor, total = card.subject, state.roll.working.total
    context = Moment(actor, state.claim, total, party.table.switches)
    for scholar in scholars:
        yield from openings(party.standings[scholar.uid], context, state.target_results)


def _is_open(party: Party, card: Card, opening: Opening) -> bool:
    match opening.window:
        case Window.WHILE_AMENDABLE:
            return is_current(party.table, card)
        case Window.UNTIL_NEXT_TEST:
            return is_newest(party.table, card)
        case Window.UNTIL_TARGET_MOVES_ON:
            target = party.get(opening.reaction.target)
            return target is not None and harm_is_fresh(party.table, card.uid, target)
