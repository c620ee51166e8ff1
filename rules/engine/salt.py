"""The rules of Blood & Salt: rolling a few d6 over or under one number (rules Z1 to Z7)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import icepool

from rules.engine.dice import Dice, ThrownDice, ThrownDie
from rules.engine.named import Named
from rules.engine.refusal import Refusal

NUMBERS = (2, 3, 4, 5)
SIDES = 6
LISTS = 4
MAX_EXTRA = 3
# Suggested BLOODSALT questions (Z4).
QUESTIONS = (
    "What is really going on?",
    "Who is behind it?",
    "How do they truly feel?",
    "What would move them?",
    "What should I watch for?",
    "What is the best way to do it?",
)


class Approach(StrEnum):
    SALT = "SALT"
    BLOOD = "BLOOD"

    @property
    def side(self) -> str:
        return "under" if self is Approach.BLOOD else "over"

    def succeeds(self, face: int, number: int) -> bool:
        """Z2. A die that equals the number also succeeds (Z4)."""
        return side_of(face, number) in (self.side, "equal")


class SaltOutcome(StrEnum):
    """In order, for 0 to 3 successes (Z3)."""

    FAILURE = "Failure"
    AT_A_COST = "Success at a cost"
    SUCCESS = "Success"
    WITH_STYLE = "Success with style"

    @classmethod
    def of(cls, successes: int) -> "SaltOutcome":
        return tuple(cls)[min(successes, len(cls) - 1)]


def side_of(face: int, number: int) -> str:
    if face == number:
        return "equal"
    return "under" if face < number else "over"


@dataclass(frozen=True)
class SaltPool:
    approach: Approach
    prepared: bool = False
    edge: bool = False
    helpers: tuple[Named, ...] = ()
    # Dice that the GM adds for a reason of their own.
    extra: int = 0

    @property
    def dice(self) -> dict[str, str]:
        """Each die's label, by its purpose."""
        labels = {"first": "The first die"}
        if self.prepared:
            labels["prepared"] = "Prepared"
        if self.edge:
            labels["edge"] = "An edge"
        labels |= {f"help-{each.key}": f"{each.name}’s help" for each in self.helpers}
        return labels | {f"extra-{count}": "The GM’s die" for count in range(self.extra)}


@dataclass(frozen=True)
class SaltDie:
    shows: int
    label: str
    side: str
    succeeds: bool


@dataclass(frozen=True)
class SaltRoll:
    hand: SaltPool
    number: int
    # Includes dice that an amendment removed, so that adding them back is not a reroll.
    throws: tuple[ThrownDie, ...]

    @property
    def faces(self) -> tuple[SaltDie, ...]:
        shown = {throw.purpose: throw.total for throw in self.throws}
        return tuple(self._die(shown[purpose], label) for purpose, label in self.hand.dice.items())

    @property
    def successes(self) -> int:
        return sum(face.succeeds for face in self.faces)

    @property
    def outcome(self) -> SaltOutcome:
        return SaltOutcome.of(self.successes)

    @property
    def bloodsalt(self) -> bool:
        return any(face.shows == self.number for face in self.faces)

    @property
    def typed(self) -> bool:
        return any(throw.typed for throw in self.throws)

    def _die(self, face: int, label: str) -> SaltDie:
        succeeds = self.hand.approach.succeeds(face, self.number)
        return SaltDie(face, label, side_of(face, self.number), succeeds)


def roll(
    pool: SaltPool, number: int | None, dice: Dice, earlier: Sequence[ThrownDie] = ()
) -> SaltRoll:
    """Dice thrown `earlier` keep their faces."""
    if number is None:
        raise Refusal("Choose a number first.")
    thrown_dice = ThrownDice(dice, earlier)
    for purpose, label in pool.dice.items():
        thrown_dice.throw(purpose, label, SIDES)
    return SaltRoll(pool, number, thrown_dice.throws)


@cache
def chances(approach: Approach, number: int, dice: int) -> tuple[float, ...]:
    """The probability of each SaltOutcome, in order."""
    successes = dice @ icepool.d(SIDES).map(lambda face: int(approach.succeeds(face, number)))
    outcomes = successes.map(lambda count: SaltOutcome.of(count).value)
    return tuple(float(outcomes.probability(each.value)) for each in SaltOutcome)


def chance_of_bloodsalt(dice: int) -> float:
    return 1 - (1 - 1 / SIDES) ** dice


def roll_for_lists(dice: Dice) -> list[int]:
    """Roll a d6 for each of the lists that a sailor is made from (Z7), in the lists' order."""
    return [dice.roll(SIDES, f"Die {count + 1} of {LISTS}") for count in range(LISTS)]


def assign_die_to_list(faces: Sequence[int], place: int, wanted: int) -> list[int]:
    """Swap dice between lists, so that the list at `place` has one that shows `wanted`."""
    if wanted not in faces:
        raise Refusal(f"None of your dice shows {wanted}. Put them down to pick freely.")
    shared = list(faces)
    if shared[place] != wanted:
        # Prefer a later list, since the player has probably chosen for the earlier ones.
        later_first = (*range(place + 1, len(faces)), *range(place))
        giver = next(each for each in later_first if faces[each] == wanted)
        shared[giver], shared[place] = shared[place], wanted
    return shared


def check_may_choose_number(picks: Sequence[str], *, has_rolled: bool) -> None:
    """For players only: the GM may set the number at any time."""
    if has_rolled:
        raise Refusal("Once you have rolled, only the GM can change your number.")
    if not all(picks):
        raise Refusal("The number comes last. Take one from each list first.")
