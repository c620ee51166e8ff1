"""Bonuses that are banked for a Scholar's next test (rule T5)."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.rolls.spec import BankedBonus, BonusKind
from rules.engine.refusal import Refusal

BANK_SIZE = 20


def holds(scholar: CharacterStats, key: str) -> bool:
    return any(item.key == key for item in scholar.bank)


def deposit(scholar: CharacterStats, item: BankedBonus) -> CharacterStats:
    """Bank the item, in place of any with the same key."""
    scholar = withdraw(scholar, item.key)
    if len(scholar.bank) >= BANK_SIZE:
        raise Refusal(f"{scholar.name} already has {BANK_SIZE} bonuses banked.")
    return replace(scholar, bank=(*scholar.bank, item))


def withdraw(scholar: CharacterStats, key: str) -> CharacterStats:
    return replace(scholar, bank=tuple(item for item in scholar.bank if item.key != key))


def usable(scholar: CharacterStats, *, helping: bool) -> tuple[BankedBonus, ...]:
    """H1: nobody helps a Help, so Help that was given ahead waits for another test."""
    waits = {BonusKind.AEGIS, BonusKind.HELP} if helping else {BonusKind.AEGIS}
    return tuple(item for item in scholar.bank if item.kind not in waits and item.day != "tomorrow")


def spent_on_roll(
    scholar: CharacterStats, claimed: Collection[str], *, helping: bool
) -> tuple[BankedBonus, ...]:
    """All usable bonuses, except conditional ones that the player has not ticked."""
    waiting = usable(scholar, helping=helping)
    return tuple(item for item in waiting if not item.condition or item.key in claimed)


def start_new_day(scholar: CharacterStats) -> CharacterStats:
    kept = (item for item in scholar.bank if item.day != "today")
    bank = tuple(replace(item, day="today") if item.day else item for item in kept)
    return replace(scholar, bank=bank)
