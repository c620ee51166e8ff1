"""The web of Debts or ties, laid out on a ring."""

import math
from dataclasses import dataclass

from campaigns.games import game_of
from rules.engine.named import Named
from rules.models import Table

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
    game = game_of(table)
    bonds, company = game.bonds(table), game.company(table)
    characters = {each.uid for each in game.characters(Table.objects.filter(pk=table.pk))}
    pairs = [(bond.one, bond.other) for bond in bonds]
    # Each character is followed by their own people, which keeps most arrows short.
    ring: dict[Named, None] = {}
    for each in company:
        sides = (side for pair in pairs if each.named in pair for side in pair)
        ring |= dict.fromkeys((each.named, *(s for s in sides if s.key not in characters)))
    ring |= dict.fromkeys(side for pair in pairs for side in pair)
    nodes = {
        each: _placed(each.name, each.key in characters, at / len(ring))
        for at, each in enumerate(ring)
    }
    arrows = (Arrow(_path(nodes[bond.one], nodes[bond.other]), bond.called) for bond in bonds)
    return Web(tuple(nodes.values()), tuple(arrows))


def _placed(name: str, is_scholar: bool, turn: float) -> Node:
    angle = math.tau * turn
    x = WIDTH / 2 - (WIDTH / 2 - MARGIN_X) * math.cos(angle)
    y = HEIGHT / 2 - (HEIGHT / 2 - MARGIN_Y) * math.sin(angle)
    return Node(name, is_scholar, round(x), round(y))


def _path(start: Node, end: Node) -> str:
    """Bowed to one side, so that two people who owe each other get two arrows."""
    one, other = complex(start.x, start.y), complex(end.x, end.y)
    along = (other - one) / (abs(other - one) or 1)
    points = (one + along * NODE, (one + other) / 2 + along * BOW * 1j, other - along * NODE)
    return "M{} Q{} {}".format(*(f"{point.real:.0f} {point.imag:.0f}" for point in points))
