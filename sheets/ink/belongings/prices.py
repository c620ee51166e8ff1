"""Reading the Dean's price list (rule E4)."""

from rules.engine.ink.rolls.spec import MuleItem
from rules.log.search_index import name_key
from rules.models import Table
from sheets.models import Price


def listed_price(table: Table, name: str) -> Price | None:
    """Names are compared in Python, since SQLite ignores case only in ASCII."""
    prices = Price.objects.filter(table=table, removed=False)
    return next((price for price in prices if name_key(price.name) == name_key(name)), None)


def price_list(table: Table) -> list[tuple[str, MuleItem]]:
    prices = Price.objects.filter(table=table, removed=False)
    return [(each.uid, each.wanted) for each in sorted(prices, key=lambda p: p.name.casefold())]
