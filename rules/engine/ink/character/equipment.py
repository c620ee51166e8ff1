"""Item prices and brackets (rules E4 and E5)."""

from dataclasses import replace

from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.rolls.spec import Bracket, MuleItem
from rules.engine.refusal import Refusal

UNNAMED = "an item"


def priced_item(name: str, bracket: Bracket, price: int | None) -> MuleItem:
    """A given price overrides `bracket`. With none, the item costs that bracket's top price."""
    if price is None:
        return MuleItem(name, bracket, int(bracket))
    if not 0 <= price <= max(Bracket):
        raise Refusal(f"A price runs from 0 to {max(Bracket):,} Iron Roaches.", "price")
    return MuleItem(name, min(each for each in Bracket if price <= each), price)


def makeshift_price(wanted: MuleItem) -> int | None:
    """The top price of the next cheaper bracket, or None if this is the cheapest."""
    return max((int(each) for each in Bracket if each < wanted.bracket), default=None)


def pay(scholar: CharacterStats, price: int) -> CharacterStats:
    if scholar.roaches < price:
        raise Refusal(f"That costs {price} Iron Roaches, and {scholar.name} has {scholar.roaches}.")
    return replace(scholar, roaches=scholar.roaches - price)
