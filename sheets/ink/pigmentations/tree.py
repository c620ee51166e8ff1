"""A Scholar's Pigmentation tree, laid out from its prerequisites."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from statistics import mean

from rules.engine.ink.rolls.spec import Power
from rules.engine.refusal import first_or_refuse
from rules.models import Table
from rules.packs.ink.schema import Pack, Pigmentation
from sheets.ink.pigmentations.power_text import describe_power
from sheets.ink.rolling.tray_options import is_spent
from sheets.models import Scholar, Talent

DEEPEST_STAIN = 8
# The most names that fit side by side on a phone.
WIDEST_LEVEL = 3


@dataclass(frozen=True)
class PigmentationNode:
    key: str
    name: str
    text: str
    power: Power
    needs: tuple[str, ...] = ()
    # The names of the prerequisites not yet taken.
    lacks: str = ""
    # The uid of the Scholar's Talent, if they have taken this Pigmentation.
    taken: str = ""
    spent: bool = False

    @property
    def state(self) -> str:
        if self.taken:
            return "taken"
        return "locked" if self.lacks else "open"

    @property
    def terms(self) -> str:
        return describe_power(self.power)


Levels = tuple[tuple[PigmentationNode, ...], ...]


@dataclass(frozen=True)
class TreeEdge:
    """A line between two nodes, in per cent of the drawing."""

    x1: str
    y1: str
    x2: str
    y2: str
    state: str


@dataclass(frozen=True)
class PigmentationTree:
    levels: Levels
    branches: tuple[TreeEdge, ...]
    stain: int

    @property
    def is_wide(self) -> bool:
        return any(len(level) > WIDEST_LEVEL for level in self.levels)

    @property
    def as_outline(self) -> list[tuple[range, PigmentationNode]]:
        """The nodes in the order of an indented list, each with a range as long as its depth."""
        order: list[tuple[range, PigmentationNode]] = []
        for depth, level in enumerate(self.levels):
            for node in reversed(level):
                after = (
                    place + 1
                    for place, (above, other) in enumerate(order)
                    if other.key in node.needs and len(above) == depth - 1
                )
                order.insert(next(after, 0), (range(depth), node))
        return order

    def node(self, key: str) -> PigmentationNode:
        matches = (node for level in self.levels for node in level if node.key == key)
        return first_or_refuse(matches, "That Pigmentation is not in this Scholar’s tree.")


def tree_of(scholar: Scholar, pack: Pack, table: Table) -> PigmentationTree:
    taken = {each.key: each for each in scholar.talents_of(Talent.Kind.PIGMENTATION)}
    scholar_class = pack.scholar_class(scholar.class_key)
    nodes = _nodes(scholar_class.pigmentations if scholar_class else (), taken)
    # Read taken Pigmentations from the sheet, so that they stay if the pack drops them.
    for key, talent in taken.items():
        needs = nodes[key].needs if key in nodes else ()
        node = PigmentationNode(key, talent.name, talent.note, talent.power, needs)
        nodes[key] = replace(node, taken=talent.uid, spent=is_spent(table, talent))
    return _laid_out(nodes)


def untaken_tree(pigmentations: Iterable[Pigmentation]) -> PigmentationTree:
    return _laid_out(_nodes(pigmentations, ()))


def _nodes(
    pigmentations: Iterable[Pigmentation], taken: Container[str]
) -> dict[str, PigmentationNode]:
    nodes: dict[str, PigmentationNode] = {}
    for each in pigmentations:
        lacks = " and ".join(nodes[key].name for key in each.needs if key not in taken)
        power = each.as_power("")
        nodes[each.key] = PigmentationNode(each.key, each.name, each.text, power, each.needs, lacks)
    return nodes


def _laid_out(nodes: dict[str, PigmentationNode]) -> PigmentationTree:
    levels, x_of = _levels(nodes)
    points = {
        node.key: (f"{x_of[node.key]:.1%}", f"{(depth + 0.3) / len(levels):.1%}")
        for depth, level in enumerate(levels)
        for node in level
    }
    branches = tuple(
        TreeEdge(*points[parent], *points[node.key], node.state)
        for node in nodes.values()
        for parent in node.needs
    )
    taken = sum(1 for each in nodes.values() if each.taken)
    return PigmentationTree(levels, branches, min(taken, DEEPEST_STAIN))


def _levels(nodes: dict[str, PigmentationNode]) -> tuple[Levels, dict[str, float]]:
    """The rows, and each node's x from 0 to 1. Nodes sit near their parents, so few lines cross."""
    depth: dict[str, int] = {}
    for node in nodes.values():
        depth[node.key] = max((depth[key] + 1 for key in node.needs), default=0)
    levels, x_of = [], dict[str, float]()
    for level in range(max(depth.values(), default=-1) + 1):
        row = [node for node in nodes.values() if depth[node.key] == level]
        row.sort(key=lambda node: mean([x_of[key] for key in node.needs] or [0]))
        x_of |= {node.key: (place + 0.5) / len(row) for place, node in enumerate(row)}
        levels.append(tuple(row))
    return tuple(levels), x_of
