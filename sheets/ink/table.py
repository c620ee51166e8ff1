"""What Blood & Ink reads from a Table: its house rules, and the present session, day and scene."""

from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.spec import UseLimit
from rules.models import Table


def switches_at(table: Table) -> Switches:
    return Switches(**table.house_rules)


def period_at(table: Table, limit: UseLimit) -> str:
    """A key for the present session, day or scene, for what may be done once in each."""
    return f"{limit}-{getattr(table, limit)}"


def periods_at(table: Table) -> tuple[str, ...]:
    return tuple(period_at(table, limit) for limit in UseLimit)
