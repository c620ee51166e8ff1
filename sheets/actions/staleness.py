"""Refusing a tap on a card whose figures have changed since the person last saw it."""

from rules.models import Card, Seat
from rules.seen import StaleTap, as_seen
from sheets.cards import Dealt, Tested, harmful


def require_card_as_seen(seat: Seat, card: Card, target: str = "") -> None:
    """With a `target`, the harm to that target must also be unchanged."""
    seen, now = (harmful(each) for each in (as_seen(seat, card), card))
    if not seat.is_dean:
        seen, now = seen.for_players(), now.for_players()
    if _figures(seen, target) != _figures(now, target):
        raise StaleTap(f"That card had just changed, so your tap was not counted. {now.headline}.")


def _figures(state: Tested | Dealt, target: str) -> tuple[object, ...]:
    claim = state.claim
    harm = next((each.harm for each in state.target_results if each.target.key == target), None)
    return (
        (state.verdict, state.roll.is_critical) if isinstance(state, Tested) else None,
        (harm.marked, harm.lands) if harm else None,
        claim.against,
        claim.wanted,
        claim.strike.weapon if claim.strike else None,
        claim.casting.sacrifice if claim.casting else None,
    )
