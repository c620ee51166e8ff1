"""The web of Debts, laid out on a ring. Arrows run from debtor to creditor."""

import math
from dataclasses import dataclass

from rules.models import Table
from sheets.models import Person, Scholar
from sheets.party import Party, debts_at

WIDTH, HEIGHT = 420, 300
MARGIN_X, MARGIN_Y = 62, 42
NODE = 21
BOW = 16


@dataclass(frozen=True)
class Node:
    name: str
    is_scholar: bool
    x: int
    y: int

    @property
    def name_y(self) -> int:
        return self.y + (34 if self.y >= HEIGHT / 2 else -24)


@dataclass(frozen=True)
class Arrow:
    path: str
    called: bool


@dataclass(frozen=True)
class Web:
    nodes: tuple[Node, ...]
    arrows: tuple[Arrow, ...]


def web_of(table: Table) -> Web:
    debts = debts_at(table)
    # Each Scholar is followed by their own people, which keeps most arrows short.
    ring: dict[Scholar | Person, None] = {}
    for scholar in Party(table):
        sides = (side for d in debts if scholar in d.scholars for side in (d.debtor, d.creditor))
        ring |= dict.fromkeys((scholar, *(side for side in sides if isinstance(side, Person))))
    ring |= dict.fromkeys(side for debt in debts for side in (debt.debtor, debt.creditor))
    nodes = {each: _placed(each, at / len(ring)) for at, each in enumerate(ring)}
    arrows = (Arrow(_path(nodes[d.debtor], nodes[d.creditor]), bool(d.call)) for d in debts)
    return Web(tuple(nodes.values()), tuple(arrows))


def _placed(someone: Scholar | Person, turn: float) -> Node:
    angle = math.tau * turn
    x = WIDTH / 2 - (WIDTH / 2 - MARGIN_X) * math.cos(angle)
    y = HEIGHT / 2 - (HEIGHT / 2 - MARGIN_Y) * math.sin(angle)
    return Node(someone.name, isinstance(someone, Scholar), round(x), round(y))


def _path(start: Node, end: Node) -> str:
    """Bowed to one side, so that two people who owe each other get two arrows."""
    one, other = complex(start.x, start.y), complex(end.x, end.y)
    along = (other - one) / (abs(other - one) or 1)
    points = (one + along * NODE, (one + other) / 2 + along * BOW * 1j, other - along * NODE)
    return "M{} Q{} {}".format(*(f"{point.real:.0f} {point.imag:.0f}" for point in points))
