"""Checks on the faces that someone typed in from real dice."""

from rules.engine.dice import Dice, ScriptedDice
from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from sheets.ink.table import allows_real_dice


def check_real_dice_allowed(action: Recording, dice: Dice) -> None:
    if dice.typed and not allows_real_dice(action.table):
        raise Refusal("At this table the server rolls everything.")


def check_all_faces_used(dice: Dice) -> None:
    if isinstance(dice, ScriptedDice) and dice.unused:
        raise Refusal("There are more faces than dice. Type them again.", "faces")
