"""The Stress dealt by each source in an encounter, which at 5 calls for a Resist (rule B7)."""

from dataclasses import replace

from rules.engine.ink.character.tracks import CharacterStats, StressTally
from rules.engine.ink.combat.strikes import Harm
from rules.engine.named import Named

RESIST_FLAW_AT = 5


def calls_for_resist(scholar: CharacterStats, source: Named, marked: int) -> bool:
    """Whether this brings the source's tally to 5, which it does once an encounter."""
    was = _tally(scholar, source)
    return bool(marked) and not was.shaken and was.amount + marked >= RESIST_FLAW_AT


def add_to_tally(scholar: CharacterStats, harm: Harm) -> CharacterStats:
    return _add(scholar, harm, harm.marked, shaken=True)


def remove_from_tally(scholar: CharacterStats, harm: Harm) -> CharacterStats:
    return _add(scholar, harm, -harm.marked, shaken=False)


def _add(scholar: CharacterStats, harm: Harm, amount: int, *, shaken: bool) -> CharacterStats:
    if not (harm.source and harm.source.key and amount):
        return scholar
    was = _tally(scholar, harm.source)
    now = replace(was, amount=was.amount + amount, shaken=shaken if harm.shakes else was.shaken)
    others = tuple(each for each in scholar.tally if each != was)
    return replace(scholar, tally=(*others, now) if now.amount > 0 else others)


def _tally(scholar: CharacterStats, source: Named) -> StressTally:
    found = (each for each in scholar.tally if each.key == source.key)
    return next(found, StressTally(source.key, source.name))
