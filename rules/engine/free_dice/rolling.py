"""Rolls typed dice, and checks stored rolls against what could have been rolled."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.dice import Dice, FaceNeeded, ScriptedDice
from rules.engine.free_dice.limits import MAX_CHARACTERS, MAX_FACES, MAX_ROLLS, refusal
from rules.engine.free_dice.parsing import parse_rolls
from rules.engine.free_dice.terms import DiceTerm, FreeRoll
from rules.engine.refusal import Refusal

# A roll is written out longer than it can be typed: "+d%" becomes " + d100".
_MAX_WRITTEN_CHARACTERS = 3 * MAX_CHARACTERS


def roll_free(typed: str, dice: Dice) -> tuple[FreeRoll, ...]:
    return _Roller(dice).rolls(parse_rolls(typed))


def could_be_rolled(rolls: Sequence[FreeRoll]) -> bool:
    """Whether each roll's notation, given its faces, makes the same roll within every limit."""
    if len(rolls) > MAX_ROLLS:
        return False
    roller = _Roller(ScriptedDice(*(face for roll in rolls for face in roll.faces)))
    try:
        again = [roller.rolls(parse_rolls(str(roll), _MAX_WRITTEN_CHARACTERS)) for roll in rolls]
    except (Refusal, FaceNeeded):
        return False
    return again == [(FreeRoll(roll.terms),) for roll in rolls]


class _Roller:
    """Counts the faces of all its rolls together."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._faces_left = MAX_FACES

    def rolls(self, rolls: Sequence[FreeRoll]) -> tuple[FreeRoll, ...]:
        return tuple(replace(roll, terms=self._terms(roll.terms)) for roll in rolls)

    def _terms(self, terms: Sequence[DiceTerm]) -> tuple[DiceTerm, ...]:
        return tuple(
            replace(term, faces=self._faces(term), group=self._terms(term.group)) for term in terms
        )

    def _faces(self, term: DiceTerm) -> tuple[int, ...]:
        faces: list[int] = []
        dice_left = term.count if term.sides else 0
        while dice_left:
            if not self._faces_left:
                raise refusal(f"Those dice exploded past {MAX_FACES} throws. Roll fewer.")
            self._faces_left -= 1
            faces.append(self._dice.roll(term.sides, str(term)))
            if not (term.explodes and faces[-1] == term.sides):
                dice_left -= 1
        return tuple(faces)
