"""How large free dice may be. docs/running.md lists these limits."""

from collections.abc import Sequence

from rules.engine.free_dice.terms import DiceTerm, FreeRoll
from rules.engine.refusal import Refusal

MAX_CHARACTERS = 200
MAX_ROLLS = 8
MAX_DEPTH = 3
MAX_DICE = 100
# With explosions. The likeliest to reach it, 100d2!, does so a few times in a billion rolls.
MAX_FACES = 300
MAX_SIDES = 1000
LARGEST_NUMBER = 10_000
LARGEST_TOTAL = 1_000_000


def refusal(reason: str) -> Refusal:
    return Refusal(reason, "expression")


def check_rolls(rolls: Sequence[FreeRoll]) -> None:
    """Judge the rolls before any die is thrown, so that luck does not decide what is allowed."""
    if len(rolls) > MAX_ROLLS:
        raise refusal(f"Make at most {MAX_ROLLS} rolls at once.")
    if not rolls or not all(roll.dice_terms for roll in rolls):
        raise refusal("Name at least one die, as in 2d6+1 or d100.")
    if sum(term.count for roll in rolls for term in roll.dice_terms) > MAX_DICE:
        raise refusal(f"Roll at most {MAX_DICE} dice at once.")
    if any(sum(map(_largest, roll.terms)) > LARGEST_TOTAL for roll in rolls):
        raise refusal(f"That could come to more than {LARGEST_TOTAL:,}. Use smaller numbers.")


def check_dice(term: DiceTerm) -> None:
    if term.explodes and term.sides == 1:
        raise refusal("A d1 would never stop exploding.")
    if not 2 <= term.sides <= MAX_SIDES:
        raise refusal(f"A die has from 2 to {MAX_SIDES:,} sides.")
    if not term.count:
        raise refusal("Roll at least one of each die.")
    if term.kept_count < 1:
        raise refusal(f"{term} would leave no dice to count.")
    if term.kept_count > term.count:
        raise refusal(f"{term} keeps more dice than it rolls.")


def _largest(term: DiceTerm) -> int:
    """A bound on the term's distance from zero, if nothing explodes."""
    size = sum(map(_largest, term.group)) if term.group else term.kept_count * (term.sides or 1)
    for factor in term.factors:
        # Rounding down moves a negative value away from zero, so take that case.
        size = -factor.apply(-size)
    return size
