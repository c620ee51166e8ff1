"""Where faces come from, and how a die explodes."""

import random
from collections import deque
from dataclasses import dataclass
from typing import Protocol

from rules.engine.refusal import Refusal

TIERS = (4, 6, 8, 10, 12)


class Dice(Protocol):
    @property
    def typed(self) -> bool:
        """Whether a person read these faces off real dice."""

    def roll(self, sides: int, label: str) -> int: ...


class RandomDice:
    typed = False

    def __init__(self, generator: random.Random | None = None) -> None:
        self._generator = generator or random.SystemRandom()

    def roll(self, sides: int, label: str) -> int:
        return self._generator.randint(1, sides)


class FaceNeeded(Exception):
    """The faces given so far have run out: this is the die to ask for next."""

    def __init__(self, sides: int, label: str) -> None:
        super().__init__(f"a d{sides} is needed for {label}")
        self.sides = sides
        self.label = label


class ScriptedDice:
    """Faces decided beforehand, for the demo and for tests."""

    typed = False

    def __init__(self, *faces: int) -> None:
        self.unused = deque(faces)

    def roll(self, sides: int, label: str) -> int:
        if not self.unused:
            raise FaceNeeded(sides, label)
        face = self.unused.popleft()
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} cannot show {face}.", "faces")
        return face


class TypedDice(ScriptedDice):
    """T8: faces that a player read off real dice."""

    typed = True


@dataclass(frozen=True)
class Throw:
    """One die and its explosions. The purpose lets an amendment find it again."""

    purpose: str
    label: str
    sides: int
    faces: tuple[int, ...]
    typed: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces)


def throw(dice: Dice, purpose: str, label: str, sides: int, *, explodes_on: int) -> Throw:
    faces = [dice.roll(sides, label)]
    while faces[-1] == explodes_on:
        faces.append(dice.roll(sides, f"{label} explodes"))
    return Throw(purpose, label, sides, tuple(faces), dice.typed)
