"""The dice and odds shown before a Blood & Salt roll, and when choosing a sailor's number."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine import salt
from rules.engine.named import Named
from rules.engine.salt import Approach, SaltPool
from rules.models import Offer, Seat
from sheets.models.salt import Sailor
from sheets.salt.cards import SaltCallCard, SaltOfferKind
from sheets.salt.crew import Crew


@dataclass(frozen=True)
class SaltOdds:
    dice: int
    rows: tuple[tuple[Approach, tuple[float, ...]], ...]
    bloodsalt: float


@dataclass(frozen=True)
class SaltRollPlan:
    sailor: Named
    number: int
    helpers: tuple[Named, ...]
    conditions: tuple[str, ...]
    own_dice: bool
    may_help: bool
    rolled_at: int
    approaches: tuple[Approach, ...]
    # The odds with 0, 1 and 2 of the "Prepared" and "An edge" boxes ticked, to save a request.
    odds: tuple[SaltOdds, ...]
    call: SaltCallCard | None
    call_uid: str


def odds_of(number: int, dice: int, approaches: Iterable[Approach] = Approach) -> SaltOdds:
    rows = tuple((each, salt.chances(each, number, dice)) for each in approaches)
    return SaltOdds(dice, rows, salt.chance_of_bloodsalt(dice))


def calls_on(sailor: Sailor, waiting: Iterable[Offer]) -> list[Offer]:
    """Newest first."""
    newest_first = sorted(waiting, key=lambda each: -each.revision)
    calls = (each for each in newest_first if each.kind == SaltOfferKind.ROLL)
    return [each for each in calls if each.subject == sailor.uid]


def plan_for(
    seat: Seat, crew: Crew, sailor: Sailor, called: Offer | None = None
) -> SaltRollPlan | None:
    if sailor.number is None:
        return None
    helpers, call = crew.helpers_of(sailor), SaltCallCard.of(called.card) if called else None
    approaches = (call.approach,) if call and call.approach else tuple(Approach)
    ticks, extra = ((False, False), (True, False), (True, True)), call.extra if call else 0
    pools = (SaltPool(approaches[0], prepared, edge, helpers, extra) for prepared, edge in ticks)
    return SaltRollPlan(
        sailor.named,
        sailor.number,
        helpers,
        tuple(sorted(sailor.conditions)),
        sailor.own_dice and sailor.is_held_by(seat),
        len(crew) > 1,
        sailor.rolled_at,
        approaches,
        tuple(odds_of(sailor.number, len(pool.dice), approaches) for pool in pools),
        call,
        called.card.uid if called else "",
    )


def number_choices() -> list[tuple[int, dict[str, float]]]:
    """Z1: each number, with the chance that one die succeeds for each approach."""
    return [
        (number, {each.name: 1 - salt.chances(each, number, 1)[0] for each in Approach})
        for number in salt.NUMBERS
    ]
