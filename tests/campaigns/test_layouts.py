"""Drawings that are laid out on the server stay legible when they are full."""

from itertools import combinations

import pytest

from campaigns.chronicle.web import NODE, web_of
from rules.packs import starter
from rules.packs.schema import Pigmentation
from sheets.actions import debts, scholars
from sheets.tree import bare_tree


def test_the_starter_trees_are_drawn_and_a_wider_one_hangs_under_its_roots():
    assert not any(bare_tree(each.pigmentations).is_wide for each in starter().classes)
    needs = {"a": "", "b": "", "c": "a", "d": "b", "e": "a", "f": "b", "g": "bc"}
    tree = bare_tree(Pigmentation(key=key, name=key, needs=tuple(needs[key])) for key in needs)
    assert tree.is_wide
    assert [" " * len(above) + node.key for above, node in tree.as_outline] == [
        *("a", " c", "  g", " e"),
        *("b", " d", " f"),
    ]


@pytest.mark.parametrize("count", [8, 9, 16])
def test_nobody_in_a_large_web_lies_on_another(cast, count):
    for number in range(count - 2):
        other = scholars.make_scholar(cast.dean, f"Scholar {number}").uid
        debts.record_debt(cast.dean, cast.margot, other, "A loan", owes=True)
    web = web_of(cast.table)
    assert len(web.nodes) == count
    assert all(NODE <= node.y <= web.height - NODE for node in web.nodes)
    for one, other in combinations(web.nodes, 2):
        assert abs(complex(one.x - other.x, one.y - other.y)) > 3 * NODE
