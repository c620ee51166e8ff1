"""Dice outside any test, such as `2d6+1` or `d100`. They never explode."""

import re
import unicodedata
from dataclasses import dataclass, replace

from rules.engine.dice import Dice
from rules.engine.refusal import Refusal

MAX_CHARACTERS = 60
MAX_DICE = 100
MAX_SIDES = 1000
LARGEST_NUMBER = 10_000

_TERM = re.compile(r"([+-]?) ?(?:([0-9]*) ?d ?([0-9]+|%)|([0-9]+)) ?")
# Phone keyboards turn a hyphen into any of these.
_MINUSES = str.maketrans("−–—", "---")


@dataclass(frozen=True)
class DiceTerm:
    """`count` dice of `sides`, or with no sides the plain number `count`."""

    sign: int
    count: int
    sides: int = 0
    faces: tuple[int, ...] = ()

    @property
    def value(self) -> int:
        return self.sign * (sum(self.faces) if self.sides else self.count)

    def __str__(self) -> str:
        if not self.sides:
            return str(self.count)
        return f"{self.count if self.count > 1 else ''}d{self.sides}"


@dataclass(frozen=True)
class FreeRoll:
    terms: tuple[DiceTerm, ...]

    @property
    def total(self) -> int:
        return sum(term.value for term in self.terms)

    def __str__(self) -> str:
        signed = (f"{'+' if term.sign > 0 else '−'} {term}" for term in self.terms)
        return " ".join(signed).removeprefix("+ ")


def roll_free(expression: str, dice: Dice) -> FreeRoll:
    return FreeRoll(tuple(_rolled(term, dice) for term in _parse(expression)))


def _rolled(term: DiceTerm, dice: Dice) -> DiceTerm:
    count = term.count if term.sides else 0
    return replace(term, faces=tuple(dice.roll(term.sides, str(term)) for _ in range(count)))


def _parse(expression: str) -> list[DiceTerm]:
    if len(expression) > MAX_CHARACTERS:
        raise _refusal(f"Keep the dice to {MAX_CHARACTERS} characters.")
    text = " ".join(unicodedata.normalize("NFKC", expression).lower().translate(_MINUSES).split())
    terms: list[DiceTerm] = []
    while text:
        match = _TERM.match(text)
        if not match or (terms and not match[1]):
            raise _refusal(f"“{text}” is not dice. Try 2d6+1 or d100.")
        terms.append(_term(*match.groups()))
        text = text[match.end() :]
    count = sum(term.count for term in terms if term.sides)
    if not count:
        raise _refusal("Name at least one die, as in 2d6+1 or d100.")
    if count > MAX_DICE:
        raise _refusal(f"Roll at most {MAX_DICE} dice at once.")
    return terms


def _term(sign: str, count: str | None, sides: str | None, number: str) -> DiceTerm:
    direction = -1 if sign == "-" else 1
    if sides is None:
        if int(number) > LARGEST_NUMBER:
            raise _refusal(f"Add or subtract at most {LARGEST_NUMBER:,}.")
        return DiceTerm(direction, int(number))
    term = DiceTerm(direction, int(count or 1), 100 if sides == "%" else int(sides))
    if not 2 <= term.sides <= MAX_SIDES:
        raise _refusal(f"A die has from 2 to {MAX_SIDES:,} sides.")
    if not term.count:
        raise _refusal("Roll at least one of each die.")
    return term


def _refusal(reason: str) -> Refusal:
    return Refusal(reason, "expression")
