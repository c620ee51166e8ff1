"""What Blood & Ink reads from a Table: its house rules, and the present session, day and scene."""

from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.spec import UseLimit
from rules.models import Table


def switches_at(table: Table) -> Switches:
    return Switches(**table.house_rules)


def allows_real_dice(table: Table) -> bool:
    return switches_at(table).real_dice == "allowed"


def period_at(table: Table, limit: UseLimit, character: str) -> str:
    """A key for a character's present session, day or scene, for what is done once in each."""
    number = table.scene_of(character) if limit is UseLimit.SCENE else getattr(table, limit)
    return f"{limit}-{number}"


def periods_at(table: Table, character: str) -> tuple[str, ...]:
    return tuple(period_at(table, limit, character) for limit in UseLimit)
