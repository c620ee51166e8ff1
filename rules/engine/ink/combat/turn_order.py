"""Turn order in a fight: who has acted and who is next (rule F1). It enforces nothing."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Combatant:
    """Each stores their own latest turn, so that undoing one turn is never blocked by another."""

    key: str
    name: str
    is_foe: bool
    # The round in which they last acted, and when; and when they were last picked to go next.
    round: int = 0
    acted_at: int = 0
    picked_at: int = 0


@dataclass(frozen=True)
class TurnOrder:
    round: int
    acted: tuple[Combatant, ...]
    # Those whose side has the turn, or the one who was picked.
    up: tuple[Combatant, ...]
    later: tuple[Combatant, ...]

    @property
    def again(self) -> bool:
        return bool(self.up) and all(each.round == self.round for each in self.up)

    @property
    def now(self) -> Combatant | None:
        return self.up[0] if len(self.up) == 1 else None


def order_of(
    fighters: Sequence[Combatant], out: Sequence[Combatant], *, surprised: bool
) -> TurnOrder:
    """The sides alternate, so the smaller goes round again. A round ends once all have acted."""
    last = max((*fighters, *out), key=lambda each: each.acted_at, default=None)
    number = max([1, *(each.round for each in (*fighters, *out))])
    if fighters and all(each.round == number for each in fighters):
        number += 1
    to_go = [each for each in fighters if each.round < number]

    picked = max(fighters, key=lambda each: each.picked_at, default=None)
    if picked and last and picked.picked_at > last.acted_at:
        up = [picked]
    else:
        foes_next = not last.is_foe if last and last.acted_at else surprised
        side = [each for each in fighters if each.is_foe == foes_next] or list(fighters)
        up = [each for each in side if each in to_go] or side
    acted = [each for each in fighters if each not in to_go and each not in up]
    acted.sort(key=lambda each: each.acted_at)
    later = [each for each in to_go if each not in up]
    return TurnOrder(number, tuple(acted), tuple(up), tuple(later))
