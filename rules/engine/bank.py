"""Bonuses that are banked for a Scholar's next test (rule T5)."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine.claims import Banked, Boon
from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing

BANK_SIZE = 20


def holds(scholar: Standing, key: str) -> bool:
    return any(item.key == key for item in scholar.bank)


def deposit(scholar: Standing, item: Banked) -> Standing:
    """Bank the item, in place of any with the same key."""
    scholar = withdraw(scholar, item.key)
    if len(scholar.bank) >= BANK_SIZE:
        raise Refusal(f"{scholar.name} already has {BANK_SIZE} bonuses banked.")
    return replace(scholar, bank=(*scholar.bank, item))


def withdraw(scholar: Standing, key: str) -> Standing:
    return replace(scholar, bank=tuple(item for item in scholar.bank if item.key != key))


def usable(scholar: Standing, *, helping: bool) -> tuple[Banked, ...]:
    """H1: nobody helps a Help, so Help that was given ahead waits for another test."""
    waits = {Boon.AEGIS, Boon.HELP} if helping else {Boon.AEGIS}
    return tuple(item for item in scholar.bank if item.boon not in waits and item.day != "tomorrow")


def due(scholar: Standing, claimed: Collection[str], *, helping: bool) -> tuple[Banked, ...]:
    """All usable bonuses, except conditional ones that the player has not ticked."""
    waiting = usable(scholar, helping=helping)
    return tuple(item for item in waiting if not item.condition or item.key in claimed)


def at_dawn(scholar: Standing) -> Standing:
    kept = (item for item in scholar.bank if item.day != "today")
    return replace(scholar, bank=tuple(replace(i, day="today") if i.day else i for i in kept))
