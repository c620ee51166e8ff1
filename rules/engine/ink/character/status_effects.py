"""Status effects on a Scholar or a Foe, and when they expire."""

from dataclasses import dataclass, field
from enum import StrEnum


class Expiry(StrEnum):
    HOURS = "hours"
    DAY = "day"
    SCENE = "scene"
    # The next turn of whoever caused it.
    TURN = "turn"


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


def out_of_the_fight(key: str, how: str) -> StatusEffect:
    return StatusEffect(f"out-{key}", how, ends=(Expiry.SCENE,), out=True)
