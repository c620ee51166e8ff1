"""A free roll as a value: its terms, their faces and its total. Cards store these fields."""

from dataclasses import dataclass
from enum import StrEnum

from rules.engine.dice import ThrownDie


class Selection(StrEnum):
    ALL = ""
    KEEP_HIGHEST = "kh"
    KEEP_LOWEST = "kl"
    DROP_HIGHEST = "dh"
    DROP_LOWEST = "dl"


@dataclass(frozen=True)
class Factor:
    """A whole number that a term is multiplied or divided by."""

    number: int
    divides: bool = False

    def apply(self, value: int) -> int:
        return value // self.number if self.divides else value * self.number

    def __str__(self) -> str:
        return f"{'/' if self.divides else '×'} {self.number}"


@dataclass(frozen=True)
class DiceTerm:
    """`count` dice of `sides`, or a `group` in parentheses, or else the plain number `count`."""

    sign: int
    count: int
    sides: int = 0
    # In the order rolled, so a die's explosions follow it.
    faces: tuple[int, ...] = ()
    explodes: bool = False
    selection: Selection = Selection.ALL
    # How many dice the selection keeps or drops.
    selected: int = 0
    group: tuple["DiceTerm", ...] = ()
    # Applied from left to right, before the sign.
    factors: tuple[Factor, ...] = ()

    @property
    def kept_count(self) -> int:
        if self.selection in (Selection.KEEP_HIGHEST, Selection.KEEP_LOWEST):
            return self.selected
        return self.count - self.selected

    @property
    def throws(self) -> tuple[tuple[ThrownDie, bool], ...]:
        """Each die, and whether it is dropped. A die is ranked together with its explosions."""
        dice = self._dice()
        keeps_highest = self.selection in (Selection.KEEP_HIGHEST, Selection.DROP_LOWEST)
        ranked = sorted(range(len(dice)), key=lambda at: dice[at].total, reverse=keeps_highest)
        dropped = set(ranked[self.kept_count :] if self.selection else ())
        return tuple((die, at in dropped) for at, die in enumerate(dice))

    def _dice(self) -> list[ThrownDie]:
        dice, start = [], 0
        for end, face in enumerate(self.faces, 1):
            if not (self.explodes and face == self.sides):
                dice.append(ThrownDie("", "", self.sides, self.faces[start:end]))
                start = end
        return dice

    @property
    def value(self) -> int:
        if self.group:
            value = sum(term.value for term in self.group)
        elif self.sides:
            value = sum(die.total for die, is_dropped in self.throws if not is_dropped)
        else:
            value = self.count
        for factor in self.factors:
            value = factor.apply(value)
        return self.sign * value

    def __str__(self) -> str:
        if self.group:
            text = f"({_notation(self.group)})"
        elif self.sides:
            text = f"{self.count if self.count > 1 else ''}d{self.sides}"
            text += "!" if self.explodes else ""
            text += f"{self.selection}{self.selected}" if self.selection else ""
        else:
            text = str(self.count)
        return " ".join((text, *map(str, self.factors)))


@dataclass(frozen=True)
class FreeRoll:
    terms: tuple[DiceTerm, ...]
    # What was typed after the dice.
    words: str = ""

    @property
    def total(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def dice_terms(self) -> list[DiceTerm]:
        """The terms that are dice, with those inside parentheses, from left to right."""
        return _dice_terms(self.terms)

    @property
    def faces(self) -> list[int]:
        return [face for term in self.dice_terms for face in term.faces]

    @property
    def has_dropped_or_exploded(self) -> bool:
        throws = (throw for term in self.dice_terms for throw in term.throws)
        return any(is_dropped or len(die.faces) > 1 for die, is_dropped in throws)

    def __str__(self) -> str:
        return _notation(self.terms)


def _dice_terms(terms: tuple[DiceTerm, ...]) -> list[DiceTerm]:
    return [each for term in terms for each in ([term] if term.sides else _dice_terms(term.group))]


def _notation(terms: tuple[DiceTerm, ...]) -> str:
    signed = (f"{'+' if term.sign > 0 else '−'} {term}" for term in terms)
    return " ".join(signed).removeprefix("+ ")
