"""The dice and odds shown before a Blood & Salt roll, and when choosing a sailor's number."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine import salt
from rules.engine.named import Named
from rules.engine.salt import Approach, Hand
from rules.models import Offer, Seat
from sheets.models import Sailor
from sheets.salt.cards import Called, Owed
from sheets.salt.crew import Crew


@dataclass(frozen=True)
class Odds:
    dice: int
    rows: tuple[tuple[Approach, tuple[float, ...]], ...]
    bloodsalt: float


@dataclass(frozen=True)
class Plan:
    sailor: Named
    number: int
    helpers: tuple[Named, ...]
    own_dice: bool
    may_help: bool
    rolled_at: int
    approaches: tuple[Approach, ...]
    # For none, one and both of Prepared and An edge, so that ticking one needs no request.
    odds: tuple[Odds, ...]
    call: Called | None
    call_uid: str


def odds_of(number: int, dice: int, approaches: Iterable[Approach] = Approach) -> Odds:
    rows = tuple((each, salt.chances(each, number, dice)) for each in approaches)
    return Odds(dice, rows, salt.chance_of_bloodsalt(dice))


def calls_on(sailor: Sailor, waiting: Iterable[Offer]) -> list[Offer]:
    return [each for each in waiting if (each.subject, each.kind) == (sailor.uid, Owed.ROLL)]


def plan_for(seat: Seat, crew: Crew, sailor: Sailor, called: Offer | None = None) -> Plan | None:
    if sailor.number is None:
        return None
    helpers, call = crew.helpers_of(sailor), Called.of(called.card) if called else None
    approaches = (call.approach,) if call and call.approach else tuple(Approach)
    ticks, extra = ((False, False), (True, False), (True, True)), call.extra if call else 0
    hands = (Hand(approaches[0], prepared, edge, helpers, extra) for prepared, edge in ticks)
    return Plan(
        sailor.named,
        sailor.number,
        helpers,
        sailor.own_dice and sailor.is_held_by(seat),
        len(crew) > 1,
        sailor.rolled_at,
        approaches,
        tuple(odds_of(sailor.number, len(hand.dice), approaches) for hand in hands),
        call,
        called.card.uid if called else "",
    )


def numbers() -> list[tuple[int, dict[str, float]]]:
    """Z1: each number, with the chance that one die succeeds for each approach."""
    return [
        (number, {each.name: 1 - salt.chances(each, number, 1)[0] for each in Approach})
        for number in salt.NUMBERS
    ]
