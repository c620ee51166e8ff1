import re
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.refusal import Refusal
from rules.packs import salt_starter, starter
from rules.packs.chapters import find_section, ink_chapters, kin_of, salt_chapters
from rules.packs.editing import Draft
from rules.packs.examples import example_of
from sheets.powers import terms_of

CHAPTERS = ink_chapters(starter())
TREE = """\
Wick: It smoulders, slowly. [+2 Search, Stealth]
  Salt and Iron: A ward (of sorts)
  No: You refuse. [another d10 on Resist, 1 Stress, once a scene]
    Flare: All at once. [needs Salt and Iron, 2 Rest]
"""


def paste(text, key="occultist-tree", *, replace=True, together=False):
    pack, chapters = starter(), CHAPTERS
    if key.startswith("list-"):
        pack, chapters = salt_starter(), salt_chapters(salt_starter())
    _, section = find_section(chapters, key)
    kin = kin_of(chapters, section)
    return Draft(pack).paste(text, section, kin, replace=replace, together=together)[0]


def tree(text, **how):
    return paste(text, **how).scholar_class("occultist").pigmentations


def marked(*markers):
    numbers = count(1)
    return re.sub(
        "(?m)^( *)(?=.)",
        lambda found: found[1] + markers[len(found[1]) // 2 % len(markers)].format(next(numbers)),
        TREE,
    )


def test_a_tree_takes_its_shape_from_the_indents_and_its_powers_from_the_brackets():
    assert [(n.name, n.text, n.needs, terms_of(n.as_power(""))) for n in tree(TREE)] == [
        ("Wick", "It smoulders, slowly.", (), "+2 on Search or Stealth tests"),
        ("Salt and Iron", "A ward (of sorts)", ("wick",), ""),
        ("No", "You refuse.", ("wick",), "Another d10 on Resist tests, for 1 Stress, once a scene"),
        ("Flare", "All at once.", ("no", "salt-and-iron"), "for 2 Rest"),
    ]


PASTED = {
    "a byte-order mark and CRLF": "\ufeff" + TREE.replace("\n", "\r\n"),
    "tabs": TREE.replace("  ", "\t"),
    "tabs and spaces": TREE.replace("  ", "    ").replace("    No", "\tNo"),
    "no-break spaces": TREE.replace("  ", "\xa0\xa0"),
    "all indented": re.sub("(?m)^", "   ", TREE),
    "blank lines": "\n" + TREE.replace("\n", "  \n\n\t\n"),
    "Markdown": marked("- ", "* ", "+ "),
    "Word": marked("\uf0b7\t", "o\t", "\uf0a7\t"),
    "bullets": marked("• ", "◦", "– "),
    "numbers": marked("{}. ", "{}) ", "({}) "),
    "bare numbers": marked("{} "),
    "letters": marked("1. ", "a. ", "ii. "),
    "dotted numbers, unindented": re.sub("(?m)^ +", "", marked("1. ", "1.{} ", "1.2.{}. ")),
    "smart quotes": re.sub(r"(\w[\w ]*): ([^\[\n]*[^\[\n ])", r"“\1”: “\2”", TREE),
    "bold names": re.sub(r"(\w[\w ]*):", r"**\1:**", TREE),
    "dashes": TREE.replace(": ", " — "),
    "hyphens": TREE.replace(": ", " - "),
    "columns": TREE.replace(": ", "\t"),
    "round brackets": TREE.replace("[", "(").replace("]", ")"),
    "capitals": re.sub(r"\[.*\]", lambda found: found[0].upper(), TREE),
    "its heading": "The Occultist:\n" + TREE,
    "a title and a heading": "# Pigmentation trees\n\n## OCCULTIST\n" + marked("- "),
}


@pytest.mark.parametrize("how", PASTED)
def test_a_tree_as_people_paste_it_is_the_same_tree(how):
    assert tree(PASTED[how]) == tree(TREE)


def test_all_seven_trees_go_in_one_paste():
    lines = []
    for calling in starter().classes:
        lines.append(calling.name)
        names = {each.key: each.name for each in calling.pigmentations}
        for each in calling.pigmentations:
            needs = "".join(f", needs {names[key]}" for key in each.needs)
            lines.append(f"\t{each.name}: {each.text} [{terms_of(each.as_power(''))}{needs}]")
    assert paste("\n".join(lines), together=True).model_dump() == starter().model_dump()


def test_adding_keeps_the_rest_and_updates_an_entry_of_the_same_name():
    before = starter().scholar_class("occultist").pigmentations
    after = tree("MARGINALIA: New words\n  Squint [needs evil eye]", replace=False)
    assert (after[0].key, after[0].text, after[0].power) == (
        "marginalia",
        "New words",
        before[0].power,
    )
    assert (after[1:-1], after[-1].needs) == (before[1:], ("marginalia", "evil-eye"))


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


def test_a_list_may_have_a_title_and_descriptions_on_lines_of_their_own():
    flaws = paste("Flaws:\n- No\n    You refuse.\n- Yes: You agree.", "flaws").flaws
    assert [(each.name, each.note) for each in flaws] == [
        ("No", "You refuse."),
        ("Yes", "You agree."),
    ]


def test_a_name_keeps_what_only_looks_like_a_marker():
    names = ["J. Harper", "3 Sisters", "Note: a clerk", "Half-Pay Tom", "Rene", "René"]
    assert [each.name for each in paste("\n".join(names), "people").people] == names


def test_the_lists_of_blood_and_salt_go_in_one_paste():
    lists = paste("Once\n1. A\n2. B\nhaunted by:\n1. C", "list-1", together=True).lists
    assert [each.faces[0] for each in lists] == [
        "A",
        "The ship’s surgeon",
        "A drowned man’s ring",
        "C",
    ]


@pytest.mark.parametrize(
    "section", [s for each in CHAPTERS for s in each.sections if s.one], ids=lambda each: each.key
)
def test_every_example_can_be_pasted(section):
    assert len(Draft(paste(example_of(section, []), section.key)).entries(section)) in (1, 2, 4)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A [needs B]\n  B", "Line 1, Occultist › A › needs: .* A needs B needs A"),
        ("A\n\n  B [needs Z]", "Line 3, Occultist › B › needs: .* called “Z”"),
        ("A\nB\n  a", "Line 3, .* twice"),
        ("A [+1 Cooking]", "Line 1, .*“Cooking” is not one of"),
        ("A [sparkles]", "Line 1: “sparkles” is not a term"),
        ("A\n  B [+1 Sea", "Line 2: a bracket is never closed"),
        ("Crafter\n  A\nWizard\n  B", "Line 3: “Wizard” should be one of Bloodbound"),
        ("Crafter\nA\nOcultist\nB", "Line 3: “Ocultist” should be one of"),
        ("Crafter\n  A\nScribe", "Nothing stands under “Scribe”"),
        ("A" * 61, "Line 1, .* 61 characters"),
        (" \n", "Paste or type"),
        ("A\n" * 3001, "3,000 lines"),
        ("A" * 200_001, "200,000 characters"),
        ("".join(f"{' ' * n}A{n}\n" for n in range(60)), "Line 51: .* nested"),
        ("".join(f"A{n}\n" for n in range(101)), "room for 100"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_outline_is_refused_with_the_place_and_the_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        paste(text)


PIECES = [*'\n\t []():,"“”*#-\0A1', "\n  ", "needs ", "+1", "d6", "Scribe", "hidden", " and "]


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(["scribe-tree", "foes", "people"]))
def test_any_paste_gives_a_sound_pack_or_a_refusal(pieces, key):
    with suppress(Refusal):
        pack = paste("".join(pieces), key)
        assert Draft(pack).checked().model_dump() == pack.model_dump()
