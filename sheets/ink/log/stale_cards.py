"""Refusing a tap on a card whose figures have changed since the person last saw it."""

from rules.log.stale_taps import StaleTap, as_seen
from rules.models import Card, Seat
from sheets.ink.log.cards import DealCard, RollCard, roll_or_deal_of


def require_card_as_seen(seat: Seat, card: Card, target: str = "") -> None:
    """With a `target`, the harm to that target must also be unchanged."""
    seen, now = (roll_or_deal_of(each) for each in (as_seen(seat, card), card))
    if not seat.is_dean:
        seen, now = seen.for_players(), now.for_players()
    if _figures(seen, target) != _figures(now, target):
        raise StaleTap(f"That card had just changed, so your tap was not counted. {now.headline}.")


def _figures(state: RollCard | DealCard, target: str) -> tuple[object, ...]:
    spec = state.spec
    harm = next((each.harm for each in state.target_results if each.target.key == target), None)
    return (
        (state.verdict, state.roll.is_critical) if isinstance(state, RollCard) else None,
        (harm.marked, harm.lands) if harm else None,
        spec.against,
        spec.wanted,
        spec.strike.weapon if spec.strike else None,
        spec.casting.sacrifice if spec.casting else None,
    )
