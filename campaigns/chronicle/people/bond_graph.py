"""Laying out the graph of Debts or ties on a ring, for an SVG."""

import math
from dataclasses import dataclass

from campaigns.games.interface import game_of
from rules.engine.named import Named
from rules.models import Table

WIDTH, HEIGHT = 420, 300
MARGIN_X, MARGIN_Y = 62, 42
NODE_RADIUS = 21
ARROW_CURVE = 16
# With more nodes, they go down the two sides of a taller ring, with their labels beside them.
MAX_ON_ROUND_RING, ROW_HEIGHT = 8, 66


# A node's x and y, and then its label's x, y and SVG text anchor.
NodePosition = tuple[int, int, int, int, str]


@dataclass(frozen=True)
class GraphNode:
    name: str
    is_scholar: bool
    x: int
    y: int
    label_x: int
    label_y: int
    label_anchor: str


@dataclass(frozen=True)
class Arrow:
    path: str
    called: bool


@dataclass(frozen=True)
class BondGraph:
    nodes: tuple[GraphNode, ...]
    arrows: tuple[Arrow, ...]
    height: int


def bond_graph_of(table: Table) -> BondGraph:
    game = game_of(table)
    bonds, in_play = game.bonds(table), game.characters_in_play(table)
    characters = {each.uid for each in game.characters([table.pk])}
    pairs = [(bond.one, bond.other) for bond in bonds]
    # Each character is followed by their own people, which keeps most arrows short.
    ring: dict[Named, None] = {}
    for each in in_play:
        sides = (side for pair in pairs if each.named in pair for side in pair)
        ring |= dict.fromkeys((each.named, *(s for s in sides if s.key not in characters)))
    ring |= dict.fromkeys(side for pair in pairs for side in pair)
    lay_out = _tall_ring if len(ring) > MAX_ON_ROUND_RING else _round_ring
    height, places = lay_out(len(ring))
    nodes = {
        each: GraphNode(each.name, each.key in characters, *place)
        for each, place in zip(ring, places, strict=True)
    }
    arrows = (Arrow(_arrow_path(nodes[bond.one], nodes[bond.other]), bond.called) for bond in bonds)
    return BondGraph(tuple(nodes.values()), tuple(arrows), height)


def _round_ring(count: int) -> tuple[int, list[NodePosition]]:
    places = []
    for at in range(count):
        angle = math.tau * at / count
        x = round(WIDTH / 2 - (WIDTH / 2 - MARGIN_X) * math.cos(angle))
        y = round(HEIGHT / 2 - (HEIGHT / 2 - MARGIN_Y) * math.sin(angle))
        places.append((x, y, x, y + (34 if y >= HEIGHT / 2 else -24), "middle"))
    return HEIGHT, places


def _tall_ring(count: int) -> tuple[int, list[NodePosition]]:
    rows = math.ceil(count / 2)
    left, right = [], []
    for row in range(rows):
        x = round(170 - 40 * math.sin(math.pi * row / (rows - 1)))
        y = NODE_RADIUS + row * ROW_HEIGHT
        left.append((x, y, x - NODE_RADIUS, y + 4, "end"))
        right.append((WIDTH - x, y, WIDTH - x + NODE_RADIUS, y + 4, "start"))
    return 2 * NODE_RADIUS + (rows - 1) * ROW_HEIGHT, (left + right[::-1])[:count]


def _arrow_path(start: GraphNode, end: GraphNode) -> str:
    """An SVG path, curved so that the arrows of two people who owe each other do not overlap."""
    one, other = complex(start.x, start.y), complex(end.x, end.y)
    along = (other - one) / (abs(other - one) or 1)
    points = (
        one + along * NODE_RADIUS,
        (one + other) / 2 + along * ARROW_CURVE * 1j,
        other - along * NODE_RADIUS,
    )
    return "M{} Q{} {}".format(*(f"{point.real:.0f} {point.imag:.0f}" for point in points))
