"""Sources of dice faces (random, scripted or typed), and exploding dice."""

import random
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Protocol

from rules.engine.refusal import Refusal

TIERS = (4, 6, 8, 10, 12)


class Dice(Protocol):
    @property
    def typed(self) -> bool:
        """Whether a person read these faces off real dice."""

    @property
    def house(self) -> "Dice":
        """The dice for whatever is not that person's to roll, such as a Foe's damage."""

    def roll(self, sides: int, label: str) -> int: ...


class RandomDice:
    typed = False

    def __init__(self, generator: random.Random | None = None) -> None:
        self._generator = generator or random.SystemRandom()
        self.house = self

    def roll(self, sides: int, label: str) -> int:
        return self._generator.randint(1, sides)


class FaceNeeded(Exception):
    """The given faces have run out. It names the die to ask for next."""

    def __init__(self, sides: int, label: str) -> None:
        super().__init__(f"a d{sides} is needed for {label}")
        self.sides = sides
        self.label = label


class ScriptedDice:
    """Faces decided beforehand, for the demo and for tests."""

    typed = False

    def __init__(self, *faces: int, house: Dice | None = None) -> None:
        self.unused = deque(faces)
        self.house = house or self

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
class ThrownDie:
    """One die and its explosions. `purpose` is the key by which an amendment finds it again."""

    purpose: str
    label: str
    sides: int
    faces: tuple[int, ...]
    typed: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces)


class ThrownDice:
    """Rolls each `purpose` once and remembers it, so that an amendment rerolls nothing (T7)."""

    def __init__(self, dice: Dice, earlier: Iterable[ThrownDie] = (), *, retype: str = "") -> None:
        self._dice, self._retype = dice, retype
        self._known = {die.purpose: die for die in earlier if die.purpose != retype}

    @property
    def throws(self) -> tuple[ThrownDie, ...]:
        return tuple(self._known.values())

    def throw(
        self, purpose: str, label: str, sides: int, *, explodes_on: int = 0, by_house: bool = False
    ) -> ThrownDie:
        if purpose not in self._known:
            dice = self._dice.house if by_house and purpose != self._retype else self._dice
            faces = [dice.roll(sides, label)]
            while faces[-1] == explodes_on:
                faces.append(dice.roll(sides, f"{label} explodes"))
            self._known[purpose] = ThrownDie(purpose, label, sides, tuple(faces), dice.typed)
        return replace(self._known[purpose], label=label)

    def throw_damage(self, purpose: str, label: str, sides: int, *, explodes: bool) -> ThrownDie:
        """The server rolls damage, unless the roller is typing real dice."""
        explodes_on = sides if explodes else 0
        by_house = not self._dice.typed
        return self.throw(purpose, label, sides, explodes_on=explodes_on, by_house=by_house)
