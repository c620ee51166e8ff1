"""Drawings that are laid out on the server stay legible when they are full."""

from itertools import combinations

import pytest

from campaigns.chronicle.people.bond_graph import NODE_RADIUS, bond_graph_of
from rules.packs.ink.loading import starter
from rules.packs.ink.schema import Pigmentation
from sheets.ink.debts import actions as debts
from sheets.ink.pigmentations.tree import untaken_tree
from sheets.ink.roster import actions as roster


def test_the_starter_trees_are_drawn_and_a_wider_one_hangs_under_its_roots():
    assert not any(untaken_tree(each.pigmentations).is_wide for each in starter().classes)
    needs = {"a": "", "b": "", "c": "a", "d": "b", "e": "a", "f": "b", "g": "bc"}
    tree = untaken_tree(Pigmentation(key=key, name=key, needs=tuple(needs[key])) for key in needs)
    assert tree.is_wide
    assert [" " * len(above) + node.key for above, node in tree.as_outline] == [
        *("a", " c", "  g", " e"),
        *("b", " d", " f"),
    ]


@pytest.mark.parametrize("count", [8, 9, 16])
def test_nobody_in_a_large_web_lies_on_another(cast, count):
    for number in range(count - 2):
        other = roster.make_scholar(cast.dean, f"Scholar {number}").uid
        debts.record_debt(cast.dean, cast.margot, other, "A loan", owes=True)
    web = bond_graph_of(cast.table)
    assert len(web.nodes) == count
    assert all(NODE_RADIUS <= node.y <= web.height - NODE_RADIUS for node in web.nodes)
    for one, other in combinations(web.nodes, 2):
        assert abs(complex(one.x - other.x, one.y - other.y)) > 3 * NODE_RADIUS
