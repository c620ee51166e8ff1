"""Spending, giving and trading Tokens (rules K1 to K6).

The Dean's are not stored: they are whichever the Scholars do not hold, so none is ever lost.
"""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.ink.character import tracks
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.house_rules import Switches
from rules.engine.refusal import Refusal


def held_by_dean(party: Iterable[CharacterStats]) -> int:
    return sum(not scholar.token for scholar in party)


def spend(scholar: CharacterStats) -> CharacterStats:
    if not scholar.token:
        raise Refusal(f"{scholar.name} holds no Token.")
    return replace(scholar, token=0, token_gifted=0)


def receive(scholar: CharacterStats) -> CharacterStats:
    if scholar.token:
        raise Refusal(f"{scholar.name} already holds a Token, and nobody holds two.")
    return replace(scholar, token=1)


def stress_cleared_by_giving(giver: CharacterStats, switches: Switches) -> int:
    return 0 if giver.token_gifted and switches.regifting == "through_dean" else 1


def give(
    giver: CharacterStats, taker: CharacterStats, switches: Switches
) -> tuple[CharacterStats, CharacterStats]:
    if giver.key == taker.key:
        raise Refusal("A Token is given to another Scholar.")
    giver = tracks.clear_stress(spend(giver), stress_cleared_by_giving(giver, switches), switches)
    return giver, replace(receive(taker), token_gifted=1)


def most_tradable(scholar: CharacterStats, switches: Switches) -> int:
    return min(scholar.rest, tracks.clearable_stress(scholar, switches))


def trade(scholar: CharacterStats, amount: int, switches: Switches) -> CharacterStats:
    after = tracks.spend_rest(spend(scholar), amount)
    if not 1 <= amount <= most_tradable(scholar, switches):
        raise Refusal(f"{scholar.name} does not have {amount} Stress that can be cleared.")
    return tracks.clear_stress(after, amount, switches)
