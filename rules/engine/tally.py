"""The Stress dealt by each source in an encounter, which at 5 calls for a Resist (rule B7)."""

from dataclasses import replace

from rules.engine.named import Named
from rules.engine.strikes import Harm
from rules.engine.tracks import Standing, Tally

SHAKEN_AT = 5


def shakes(scholar: Standing, source: Named, marked: int) -> bool:
    """Whether this brings the source's tally to 5, which it does once an encounter."""
    was = _tally(scholar, source)
    return bool(marked) and not was.shaken and was.amount + marked >= SHAKEN_AT


def tallied(scholar: Standing, harm: Harm) -> Standing:
    return _add(scholar, harm, harm.marked, shaken=True)


def untallied(scholar: Standing, harm: Harm) -> Standing:
    return _add(scholar, harm, -harm.marked, shaken=False)


def _add(scholar: Standing, harm: Harm, amount: int, *, shaken: bool) -> Standing:
    if not (harm.source and harm.source.key and amount):
        return scholar
    was = _tally(scholar, harm.source)
    now = replace(was, amount=was.amount + amount, shaken=shaken if harm.shakes else was.shaken)
    others = tuple(each for each in scholar.tally if each != was)
    return replace(scholar, tally=(*others, now) if now.amount > 0 else others)


def _tally(scholar: Standing, source: Named) -> Tally:
    found = (each for each in scholar.tally if each.key == source.key)
    return next(found, Tally(source.key, source.name))
