"""Refuses a tap on a card whose figures have changed since its person looked."""

from rules.models import Card, Seat
from rules.seen import StaleTap, as_seen
from sheets.cards import Dealt, Tested, harmful


def require_card_as_seen(seat: Seat, card: Card, target: str = "") -> None:
    """With a `target`, what that person suffered counts too. The others' answers never do."""
    seen, now = (harmful(each) for each in (as_seen(seat, card), card))
    if not seat.is_dean:
        seen, now = seen.for_players(), now.for_players()
    if _figures(seen, target) != _figures(now, target):
        raise StaleTap(f"That card had just changed, so your tap was not counted. {now.headline}.")


def _figures(state: Tested | Dealt, target: str) -> tuple[object, ...]:
    claim = state.claim
    harm = next((each.harm for each in state.blows if each.target.key == target), None)
    return (
        (state.verdict, state.roll.is_critical) if isinstance(state, Tested) else None,
        harm and (harm.marked, harm.lands),
        claim.against,
        claim.wanted,
        claim.strike and claim.strike.weapon,
        claim.casting and claim.casting.sacrifice,
    )
