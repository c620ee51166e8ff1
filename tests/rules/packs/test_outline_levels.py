"""How the indents, bullets, numbers and headings of a pasted outline give its levels."""

import re
from itertools import count
from textwrap import wrap

import pytest

from rules.packs.ink.loading import starter
from sheets.ink.pigmentations.power_text import describe_power
from tests.support.setups.outlines import TREE, paste, tree


def marked(*markers):
    numbers = count(1)
    return re.sub(
        "(?m)^( *)(?=.)",
        lambda found: found[1] + markers[len(found[1]) // 2 % len(markers)].format(next(numbers)),
        TREE,
    )


def flush(text):
    return re.sub("(?m)^ +", "", text)


def numbered(*numbers):
    return "\n".join(map(" ".join, zip(numbers, flush(TREE).splitlines(), strict=True)))


def test_a_tree_takes_its_shape_from_the_indents_and_its_powers_from_the_brackets():
    assert [(n.name, n.text, n.needs, describe_power(n.as_power(""))) for n in tree(TREE)] == [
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
    "dotted numbers, unindented": flush(marked("1. ", "1.{} ", "1.2.{}. ")),
    "bullets, unindented": flush(marked("• ", "◦ ", "▪ ")),
    "Word, unindented": flush(marked("\uf0b7\t", "o\t", "\uf0a7\t")),
    "letters, unindented": numbered("1.", "a.", "b.", "i."),
    "capitals and numerals, unindented": numbered("I.", "A.", "B.", "1."),
    "round-bracketed letters, unindented": numbered("1)", "(a)", "(b)", "(i)"),
    "bare and dotted numbers": numbered("1", "1.1", "1.2", "1.2.1"),
    "wrapped bullets": marked("- ").replace(", ", ",\n      ").replace("You ", "You\n      "),
    "wrapped at the margin": flush(marked("• ", "◦ ", "▪ ")).replace(" at ", "\nat "),
    "terms on a line of their own": TREE.replace(" [", "\n["),
    "descriptions under the names": marked("- ").replace("No: ", "No\n    "),
    "full stops": TREE.replace(": ", ". "),
    "italic names": re.sub(r"(\w[\w ]*):", r"*\1*:", TREE),
    "italic names with no colon": re.sub(r"(\w[\w ]*):", r"_\1._", TREE),
    "a prerequisite in a sentence": TREE.replace(
        "[needs Salt and Iron, ", "Requires Salt and Iron. ["
    ),
    "a prerequisite on its own line": TREE.replace("needs Salt and Iron, ", "")
    + "    Prerequisite: Salt and Iron",
    "smart quotes": re.sub(r"(\w[\w ]*): ([^\[\n]*[^\[\n ])", r"“\1”: “\2”", TREE),
    "bold names": re.sub(r"(\w[\w ]*):", r"**\1:**", TREE),
    "dashes": TREE.replace(": ", " — "),
    "hyphens": TREE.replace(": ", " - "),
    "columns": TREE.replace(": ", "\t"),
    "round brackets": TREE.replace("[", "(").replace("]", ")"),
    "capitals": re.sub(r"\[.*\]", lambda found: found[0].upper(), TREE),
    "a column for the terms": re.sub(r" \[(.*)\]", r"\t\1", TREE.replace(": ", "\t")),
    "marks of direction": re.sub("(?m)^", "\u200f", marked("• ")),
    "full-width punctuation": TREE.replace(": ", "\uff1a").translate({91: "【", 93: "】"}),
    "its heading": "The Occultist:\n" + TREE,
    "a title and a heading": "# Pigmentation trees\n\n## OCCULTIST\n" + marked("- "),
}


@pytest.mark.parametrize("how", PASTED)
def test_a_tree_as_people_paste_it_is_the_same_tree(how):
    assert tree(PASTED[how]) == tree(TREE)


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("• A\n◦ B\n▪ C\n◦ D\n• E", "-aba-"),
        ("1. A\na. B\ni. C\nii. D\nb. E\n2. F", "-abba-"),
        ("1. A\na. B\ni. C\n1. D", "-ab-"),
        ("1. A\n1) B\n(1) C", "---"),
        ("A\n• B\n• C", "-aa"),
        ("◦ A\n• B", "--"),
        ("- A\n* B\n+ C", "---"),
        ("1. A\n2) B\n3 C", "---"),
        ("1. A\n1. B", "--"),
        ("A: x\n• B\nC: y\n• D", "-a-c"),
        ("1. A\n   B: x\n   C: y", "-aa"),
        ("• A\n◦ B\n  • C", "--b"),
        ("1. A\ng. B\nh. C\ni. D\nj. E", "-aaaa"),
        ("1. A\ng. B\ni. C\nii. D", "-abb"),
    ],
)
def test_markers_give_the_levels_only_where_indents_do_not(text, needs):
    assert "".join("".join(each.needs) or "-" for each in tree(text)) == needs


def test_unindented_bullets_go_under_their_headings():
    text = "Orator\n• Wick: It hides the\nscribe.\n◦ Flare\nScribe\n• Quill\n◦ Nib"
    pack = paste(text, together=True)
    nodes = pack.scholar_class("orator").pigmentations + pack.scholar_class("scribe").pigmentations
    assert [(each.name, each.text, each.needs) for each in nodes] == [
        ("Wick", "It hides the scribe.", ()),
        ("Flare", "", ("wick",)),
        ("Quill", "", ()),
        ("Nib", "", ("quill",)),
    ]


def test_a_misspelt_heading_that_is_not_set_apart_is_an_entry():
    nodes = paste("Crafter\nA\nOcultist\nB").scholar_class("crafter").pigmentations
    assert [each.name for each in nodes] == ["A", "Ocultist", "B"]


@pytest.mark.parametrize("width", [45, 62, 80])
@pytest.mark.parametrize(("apart", "hanging"), [(": ", "  "), (". ", "")])
def test_the_starter_trees_survive_wrapping(width, apart, hanging):
    lines = []
    for calling in starter().classes:
        lines.append(calling.name)
        names = {each.key: each.name for each in calling.pigmentations}
        for each in calling.pigmentations:
            needs = f"Requires {' and '.join(map(names.get, each.needs))}. " if each.needs else ""
            entry = f"• {each.name}{apart}{each.text} {needs}[{describe_power(each.as_power(''))}]"
            lines += wrap(entry, width, subsequent_indent=hanging)
    assert paste("\n".join(lines), together=True).model_dump() == starter().model_dump()


def test_all_seven_trees_go_in_one_paste():
    lines = []
    for calling in starter().classes:
        lines.append(calling.name)
        names = {each.key: each.name for each in calling.pigmentations}
        for each in calling.pigmentations:
            needs = "".join(f", needs {names[key]}" for key in each.needs)
            lines.append(f"\t{each.name}: {each.text} [{describe_power(each.as_power(''))}{needs}]")
    assert paste("\n".join(lines), together=True).model_dump() == starter().model_dump()


def test_the_lists_of_blood_and_salt_go_in_one_paste():
    lists = paste("Once\n1. A\n2. B\nhaunted by:\n1. C", "list-1", together=True).lists
    assert [each.faces[0] for each in lists] == [
        "A",
        "The ship’s surgeon",
        "A drowned man’s ring",
        "C",
    ]


@pytest.mark.parametrize("how", PASTED)
@pytest.mark.parametrize("recased", [str.lower, str.upper])
def test_letter_case_decides_nothing(how, recased):
    # Word's bullet is a small o.
    text = recased(PASTED[how]).replace("O\t", "o\t") if how[:4] == "Word" else recased(PASTED[how])
    assert [(n.key, n.text.lower(), n.needs, n.power, n.cost) for n in tree(text)] == [
        (n.key, n.text.lower(), n.needs, n.power, n.cost) for n in tree(TREE)
    ]
