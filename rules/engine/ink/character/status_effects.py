"""Status effects on a Scholar or a Foe, and when they expire."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum


class Expiry(StrEnum):
    HOURS = "hours"
    DAY = "day"
    SCENE = "scene"
    # The next turn of whoever caused it.
    TURN = "turn"


@dataclass(frozen=True)
class Condition:
    """What a condition that the Dean has given does to a test. With no tags, it fits any."""

    key: str
    name: str
    bonus: int = 0
    # The sides of a Penalty's die.
    penalty: int = 0
    tags: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.penalty < 0:
            raise ValueError("a die cannot have a negative number of sides")

    @property
    def effect(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        penalty = f"a d{self.penalty} Penalty" if self.penalty else ""
        return " and ".join(filter(None, (bonus, penalty)))

    def fits(self, tags: Iterable[str]) -> bool:
        return not self.tags or bool(set(self.tags) & set(tags))


@dataclass(frozen=True)
class StatusEffect:
    # Statuses that share a key end together, even on different characters.
    key: str
    name: str
    lasts: str = ""
    ends: tuple[Expiry, ...] = ()
    # The key of the character who caused it.
    cause: str = ""
    # Whether whoever caused it may end it at will. The Dean can end any.
    at_will: bool = False
    armor: int = 0
    # Stress that cannot be cleared meanwhile.
    locked_stress: int = field(default=0, metadata={"alias": "holds"})
    # Whether it puts the character out of the fight.
    out: bool = False
    while_maxed: bool = False
    # The ability that began it, if one did.
    ability: str = ""
    condition: Condition | None = None


def conditions_on(statuses: Iterable[StatusEffect], tags: Iterable[str]) -> tuple[Condition, ...]:
    """Those that would change a test with these tags."""
    given = (each.condition for each in statuses if each.condition and each.condition.effect)
    return tuple(each for each in given if each.fits(tags))


def out_of_the_fight(key: str, how: str) -> StatusEffect:
    return StatusEffect(f"out-{key}", how, ends=(Expiry.SCENE,), out=True)
