"""E4 and E5: prices."""

from dataclasses import replace

from rules.engine.claims import Bracket, Wanted
from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing

UNNAMED = "an item"


def priced(name: str, bracket: Bracket, price: int | None) -> Wanted:
    """The bracket's top is the default."""
    if price is not None and not 0 <= price <= bracket:
        raise Refusal(f"{bracket.name} goes up to {bracket:,} Iron Roaches.", "price")
    return Wanted(name, bracket, int(bracket) if price is None else price)


def makeshift_price(wanted: Wanted) -> int | None:
    """The top of the bracket below, if there is one, and never more than the real thing."""
    lower = [bracket for bracket in Bracket if bracket < wanted.bracket]
    return min(int(lower[-1]), wanted.price) if lower else None


def pay(scholar: Standing, price: int) -> Standing:
    if scholar.roaches < price:
        raise Refusal(f"That costs {price} Iron Roaches, and {scholar.name} has {scholar.roaches}.")
    return replace(scholar, roaches=scholar.roaches - price)
