"""The prerequisites and bracketed terms of a pasted outline, such as [+2 Search]."""

import pytest

from rules.engine.refusal import Refusal
from tests.support.setups.outlines import paste, pasted, tree


@pytest.mark.parametrize("wanted", ["Wock", "wock", "Wick or Nib"])
def test_a_prerequisite_that_names_nothing_stays_as_words_and_is_marked(wanted):
    flare = pasted(f"Wick\nNib\nFlare: Hot. Requires {wanted}.")[-1]
    assert flare.values == {"name": "Flare", "text": f"Hot. Requires {wanted}."}
    assert flare.unread == [wanted]


def test_a_sentence_names_several_prerequisites():
    last = tree("St. Gall\nWick\nNib\nEnd: Requires St. Gall, Wick and the Nib. It ends.")[-1]
    assert (last.text, last.needs) == ("It ends.", ("st-gall", "wick", "nib"))


@pytest.mark.parametrize("dice", ["2D4+1", "d6 - 1", "2 + d4", "d6 + 4", "d7", "5d6"])
def test_bad_damage_is_told_what_damage_is(dice):
    with pytest.raises(Refusal, match=r"Line 1, .*damage is up to 4 dice, each from d4 to d12"):
        paste(f"Worm [Damage {dice}]", "foes")


def test_each_kind_of_list_has_its_own_terms():
    foe = paste("Worm [not folk, Armour 0, attack D6, damage 2D4 + d6, 1 Ink Stain]", "foes").foes[
        0
    ]
    assert foe.figures.model_dump(exclude_defaults=True) == {
        **{"folk": False, "armor": 0, "attack_die": 6, "damage_dice": (4, 4, 6), "ink_stain": 1}
    }
    kit = (
        paste("An oar (staves)\nA knife (hidden)", "seeker-kit-3").scholar_class("seeker").equipment
    )
    assert [(each.name, each.family) for each in kit[2]] == [
        ("An oar", "staves"),
        ("A knife (hidden)", ""),
    ]
    assert paste("Chilling [harms]", "effect").harms("Chilling")


@pytest.mark.parametrize(
    ("key", "terms", "reason"),
    [
        ("scribe-tree", "[+1 Search, +2 Attack]", "“.1 Search” and “.2 Attack” are two powers"),
        ("scribe-tree", "[+1 Search] [+2 Attack]", "two powers.* a line of its own"),
        ("scribe-tree", "(+1 Search) (+2 Attack)", "two powers"),
        ("scribe-tree", "[+1 Search and +2 Attack]", "two powers"),
        ("scribe-tree", "[+1 Search, another d10 on Attack]", "two powers"),
        ("scribe-tree", "[+1, +1 Attack]", "two powers"),
        ("scribe-tree", "[+1 Search, +1 Search]", "two powers"),
        ("scribe-tree", "[+1 Search, -Attack]", "“-Attack” is not a term"),
        ("scribe-tree", "[+1 or]", "is not a term"),
        ("scribe-tree", "[another d10, amount 3]", "“amount 3” is not a term"),
        ("scribe-tree", "[Search]", "does not say what it gives"),
        ("scribe-tree", "[1 Stress, 1 Stress]", "cannot both be kept. Take one"),
        ("scribe-tree", "[once a scene, once a day]", "cannot both"),
        ("foes", "[armor 1, armour 2]", "cannot both"),
        ("foes", "[damage d6, damage d4]", "cannot both"),
        ("foes", "[damage 6]", "a die is wanted"),
        ("foes", "[attack 6]", "a die is wanted"),
        ("scribe-kit-1", "[Staves, Blades]", "cannot both"),
        ("spells", "[target Area, target Self]", "cannot both"),
    ],
)
def test_terms_that_cannot_all_be_kept_are_refused(key, terms, reason):
    with pytest.raises(Refusal, match=f"Line 2: .*{reason}"):
        paste(f"First\nSecond {terms}", key)


def test_one_power_may_be_written_once_for_each_kind_of_test():
    assert tree("Wick [+1 Search, +1 Attack]") == tree("Wick [+1 Search or Attack]")
