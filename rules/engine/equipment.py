"""Item prices and brackets (rules E4 and E5)."""

from dataclasses import replace

from rules.engine.claims import Bracket, Wanted
from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing

UNNAMED = "an item"


def priced(name: str, bracket: Bracket, price: int | None) -> Wanted:
    """With no price, the bracket's top. A price decides its own bracket."""
    if price is None:
        return Wanted(name, bracket, int(bracket))
    if not 0 <= price <= max(Bracket):
        raise Refusal(f"A price runs from 0 to {max(Bracket):,} Iron Roaches.", "price")
    return Wanted(name, min(each for each in Bracket if price <= each), price)


def makeshift_price(wanted: Wanted) -> int | None:
    """The top of the bracket below, if there is one."""
    return max((int(each) for each in Bracket if each < wanted.bracket), default=None)


def pay(scholar: Standing, price: int) -> Standing:
    if scholar.roaches < price:
        raise Refusal(f"That costs {price} Iron Roaches, and {scholar.name} has {scholar.roaches}.")
    return replace(scholar, roaches=scholar.roaches - price)
