"""The options and result of the odds calculator."""

from rules.engine.ink.rolls.dice_pool import BONUS_TIERS, FLAT, SKILL_DICE
from rules.engine.odds import Chances, chances

D10S = (1, 2, 3)
SKILLS = SKILL_DICE
BACKGROUNDS = PENALTIES = BONUS_TIERS
FLATS = tuple(range(-2, 7))


def chances_with(d10s: int, skill: int, background: int, flat: int, penalty: int) -> Chances:
    """A die of 0 is left out. B1: with no Blood Marks, the Background is a flat 1."""
    if background == FLAT:
        background, flat = 0, flat + FLAT
    return chances(d10s, filter(None, (skill, background)), flat, penalty or None)
