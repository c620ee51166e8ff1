from collections import Counter

import pytest
from django.contrib.staticfiles import finders

from rules.packs.ink.loading import starter
from rules.packs.ink.schema import STAINED_BODY_PARTS, ScholarClass


def test_it_is_whole_and_says_that_it_is_unofficial():
    pack = starter()
    assert (len(pack.backgrounds), len(pack.flaws)) == (8, 24)
    assert [each.key for each in pack.classes] == list(STAINED_BODY_PARTS)
    assert pack.label == "Starter pack, unofficial"


@pytest.mark.parametrize("calling", starter().classes, ids=lambda each: each.key)
def test_m4_each_class_has_skills_kit_a_branching_tree_and_a_drawing(calling):
    children = Counter(key for node in calling.pigmentations for key in node.needs)
    families = {family.key for family in starter().weapon_families}
    assert len({skill.key for skill in calling.skills if skill.tags}) == 6
    assert len(calling.pigmentations) >= 7
    assert max(children.values()) > 1
    assert {option.family for option in calling.equipment[0]} <= families
    assert finders.find(f"art/classes/{calling.key}.svg")


def test_a_prerequisite_comes_first_however_it_was_listed():
    calling = starter().classes[0].model_dump()
    calling["pigmentations"] = calling["pigmentations"][::-1]
    tree = ScholarClass.model_validate(calling).pigmentations
    keys = [node.key for node in tree]
    assert all(set(node.needs) <= set(keys[:at]) for at, node in enumerate(tree))
