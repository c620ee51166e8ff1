"""Which abilities a Seat can take up on a card now."""

from rules.engine.abilities.ability import Moment, Window
from rules.engine.reactions import Opening, openings
from rules.models import Card, Seat
from sheets.cards import Dealt, Tested
from sheets.lookups import harm_is_fresh, is_current, is_newest
from sheets.party import Party


def openings_on(seat: Seat, party: Party, card: Card, state: Tested | Dealt) -> tuple[Opening, ...]:
    total = state.roll.working.total if isinstance(state, Tested) else 0
    actor = card.subject if isinstance(state, Tested) else ""
    moment = Moment(actor, state.claim, total, seat.table.switches)
    return tuple(
        opening
        for scholar in party
        if scholar.answers_to(seat)
        for opening in openings(party.standings[scholar.uid], moment, state.blows)
        if seat.is_dean or _is_open(party, card, opening)
    )


def _is_open(party: Party, card: Card, opening: Opening) -> bool:
    match opening.window:
        case Window.WHILE_AMENDABLE:
            return is_current(party.table, card)
        case Window.UNTIL_NEXT_TEST:
            return is_newest(party.table, card)
        case Window.UNTIL_TARGET_MOVES_ON:
            target = party.get(opening.reaction.target)
            return target is not None and harm_is_fresh(party.table, card.uid, target)
