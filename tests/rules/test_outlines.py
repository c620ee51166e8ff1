import re
from contextlib import suppress
from itertools import count
from textwrap import wrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.refusal import Refusal
from rules.packs import salt_starter, starter
from rules.packs.chapters import find_section, ink_chapters, kin_of, salt_chapters
from rules.packs.editing import Draft
from rules.packs.outline.examples import example_of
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


def flush(text):
    return re.sub("(?m)^ +", "", text)


def numbered(*numbers):
    return "\n".join(map(" ".join, zip(numbers, flush(TREE).splitlines(), strict=True)))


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


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        ("Second Blot. It itches near a lie.", "Second Blot", "It itches near a lie."),
        ("Hand of St. Gall. It heals — slowly.", "Hand of St. Gall", "It heals — slowly."),
        ("St. Gall’s little finger", "St. Gall’s little finger", ""),
        ("Col. Sam Hart: Loud.", "Col. Sam Hart", "Loud."),
        ("Insp. Vane: Nosy.", "Insp. Vane", "Nosy."),
        ("Who Goes There? You ask first.", "Who Goes There?", "You ask first."),
        ("Second Blot.", "Second Blot", ""),
        ('"Mad" Tom: Raves.', '"Mad" Tom', "Raves."),
        ("*Dry* Wit: You are *very* dry, 2 * 3.", "Dry Wit", "You are very dry, 2 * 3."),
        ("Wick: Hot. Requires a free hand.", "Wick", "Hot. Requires a free hand."),
        ("Wick: Hot. Requires Competence 3.", "Wick", "Hot. Requires Competence 3."),
        ("Wick\n  It smoulders slowly.", "Wick", "It smoulders slowly."),
        ("Wick: It smoulders\nfor a while.", "Wick", "It smoulders for a while."),
        ("• Wick: It burns.\n  Then it stops.", "Wick", "It burns. Then it stops."),
        (
            "• Wick: Whenever it is lit, you must mark 1\nStress. Then rest.",
            "Wick",
            "Whenever it is lit, you must mark 1 Stress. Then rest.",
        ),
    ],
)
def test_a_name_is_told_from_its_description(text, name, words):
    assert [(each.name, each.text) for each in tree(text)] == [(name, words)]


def pasted(text, key="occultist-tree"):
    _, section = find_section(CHAPTERS, key)
    kin = kin_of(CHAPTERS, section)
    return Draft(starter()).paste(text, section, kin, replace=True, together=False).parts[section]


@pytest.mark.parametrize("wanted", ["Wock", "wock", "Wick or Nib"])
def test_a_prerequisite_that_names_nothing_stays_as_words_and_is_marked(wanted):
    flare = pasted(f"Wick\nNib\nFlare: Hot. Requires {wanted}.")[-1]
    assert flare.values == {"name": "Flare", "text": f"Hot. Requires {wanted}."}
    assert flare.unread == [wanted]


def test_a_misspelt_heading_that_is_not_set_apart_is_an_entry():
    nodes = paste("Crafter\nA\nOcultist\nB").scholar_class("crafter").pigmentations
    assert [each.name for each in nodes] == ["A", "Ocultist", "B"]


def test_a_long_name_with_terms_is_an_entry():
    nodes = tree("Wick\n  Ink runs in the blood and the bone [+2 Defense]\n  Flare: Hot.")
    assert [each.needs for each in nodes] == [(), ("wick",), ("wick",)]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "  ", "• ", "  ◦ ", "1. "]),
            st.sampled_from(["", ": Hot", ". Hot", " goes on and on for a good long time"]),
            st.sampled_from(["", ".", ","]),
        ),
        min_size=1,
        max_size=8,
    ),
    st.sampled_from(["occultist-tree", "flaws"]),
)
def test_every_line_is_an_entry_or_is_marked_as_joined(parts, key):
    lines = [f"{start}N{at}{words}{end}" for at, (start, words, end) in enumerate(parts, 1)]
    entries = pasted("\n".join(lines), key)
    read = [(line, each) for each in entries for line in (each.line, *each.line.joined)]
    assert [line.number for line, _ in read] == list(range(1, len(lines) + 1))
    assert all(f"N{line.number}" in str(each.values) for line, each in read)


def test_a_sentence_names_several_prerequisites():
    last = tree("St. Gall\nWick\nNib\nEnd: Requires St. Gall, Wick and the Nib. It ends.")[-1]
    assert (last.text, last.needs) == ("It ends.", ("st-gall", "wick", "nib"))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1. A cook\n2) A priest\n3 A smuggler", ("A cook", "A priest", "A smuggler")),
        ("3 A smuggler\n4 A cook\n5 A priest", ("A smuggler", "A cook", "A priest")),
        ("1 A cook who\n  never eats\n2 A priest", ("A cook who never eats", "A priest", "")),
        ("1 lamp\n50 nails\n3 oars", ("1 lamp", "50 nails", "3 oars")),
    ],
)
def test_a_bare_number_goes_only_if_it_counts_up(text, names):
    assert paste(text, "list-1").lists[0].faces[:3] == names


def test_a_bare_number_that_does_not_count_up_stays_in_the_name():
    assert paste("A cook\n3 A smuggler", "list-1").lists[0].faces[1] == "3 A smuggler"
    assert paste("“3 Sisters”\n3. A smuggler", "list-1").lists[0].faces[:2] == (
        "3 Sisters",
        "A smuggler",
    )


@pytest.mark.parametrize("width", [45, 62, 80])
@pytest.mark.parametrize(("apart", "hanging"), [(": ", "  "), (". ", "")])
def test_the_starter_trees_survive_wrapping(width, apart, hanging):
    lines = []
    for calling in starter().classes:
        lines.append(calling.name)
        names = {each.key: each.name for each in calling.pigmentations}
        for each in calling.pigmentations:
            needs = f"Requires {' and '.join(map(names.get, each.needs))}. " if each.needs else ""
            entry = f"• {each.name}{apart}{each.text} {needs}[{terms_of(each.as_power(''))}]"
            lines += wrap(entry, width, subsequent_indent=hanging)
    assert paste("\n".join(lines), together=True).model_dump() == starter().model_dump()


@pytest.mark.parametrize("dice", ["2D4+1", "d6 - 1", "2 + d4", "d6 + 4", "d7", "5d6"])
def test_bad_damage_is_told_what_damage_is(dice):
    with pytest.raises(Refusal, match=r"Line 1, .*damage is up to 4 dice, each from d4 to d12"):
        paste(f"Worm [Damage {dice}]", "foes")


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
        ("A [+1 Cooking]", "Line 1: “.1 Cooking” is not a term.* The kinds of test are Social"),
        ("A [sparkles]", "Line 1: “sparkles” is not a term"),
        ("A\n  B [+1 Sea", "Line 2: a bracket is not both opened and closed"),
        ("Crafter\n  A\nWizard\n  B", "Line 3: “Wizard” should be one of Bloodbound"),
        ("Crafter\n  A\nScribe", "Nothing stands under “Scribe”"),
        ("Wick: Hot. +1 Search]", "Line 1: a bracket is not both opened and closed"),
        ("• Wick: It\n" + "goes on and on\n" * 200, "Line 1: an entry can be 2,000"),
        ("A" + " (a)" * 21, "Line 1: an entry can have 20 brackets"),
        (f"A [{'Search, ' * 121}]", "Line 1: a bracket can hold 120 terms"),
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


@pytest.mark.parametrize("how", PASTED)
@pytest.mark.parametrize("recased", [str.lower, str.upper])
def test_letter_case_decides_nothing(how, recased):
    # Word's bullet is a small o.
    text = recased(PASTED[how]).replace("O\t", "o\t") if how[:4] == "Word" else recased(PASTED[how])
    assert [(n.key, n.text.lower(), n.needs, n.power, n.cost) for n in tree(text)] == [
        (n.key, n.text.lower(), n.needs, n.power, n.cost) for n in tree(TREE)
    ]


def test_a_name_that_reads_like_a_sentence_is_still_an_entry():
    nodes = tree(
        "First Blot: It itches near a lie. [+1 Search]\n"
        "  Ink runs in the blood: You shrug off a blow. [+2 Defense, 1 Stress]\n"
        "    Last Word: The dead finish a sentence."
    )
    assert [(n.name, n.needs, terms_of(n.as_power(""))) for n in nodes] == [
        ("First Blot", (), "+1 on Search tests"),
        ("Ink runs in the blood", ("first-blot",), "+2 on Defense tests, for 1 Stress"),
        ("Last Word", ("ink-runs-in-the-blood",), ""),
    ]


NAMES = ["Mill hand", "ward of the court and of the crown", "मीरा", "मोर", "粉屋", "طحان", "René 2"]
WORDS = ["Strong", "strong from the years of hauling sacks", "It is so. It was so.", "तेज़ है।"]


@given(
    st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(WORDS)), min_size=1, unique_by=min),
    st.sampled_from([": ", " - ", " – ", "—", "\t", " | "]),
    st.sampled_from(["", "- ", "• ", "1. ", "\xa0\xa0"]),
    st.sampled_from(["\n", "\r\n", " \n\n"]),
)
def test_lines_with_names_of_their_own_are_never_joined(entries, separator, marker, ending):
    entries = list(dict(entries).items())
    text = ending.join(f"{marker}{name}{separator}{words}" for name, words in entries)
    found = paste(text, "backgrounds").backgrounds
    assert [(each.name, each.feature) for each in found] == entries


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (
            "Vain: Stops at each mirror in the hall\nproud",
            "Vain=Stops at each mirror in the hall;proud=",
        ),
        (
            "Vain. Stops at each mirror in the hall\nSlow. Late",
            "Vain=Stops at each mirror in the hall;Slow=Late",
        ),
        (
            "Vain: Stops at each mirror in the\nHall. Twice.",
            "Vain=Stops at each mirror in the Hall. Twice.",
        ),
        (
            "Vain\nStops at each mirror in the hall.\nSlow",
            "Vain=Stops at each mirror in the hall.;Slow=",
        ),
        ("Vain.\nNever pays back a debt to anyone.", "Vain=;Never pays back a debt to anyone="),
        ("Vain: Preens.\n Slow: Late.", "Vain=Preens.;Slow=Late."),
        ("• Vain: Preens.\nSlow\nLoud", "Vain=Preens.;Slow=;Loud="),
        ("## Vain\nPreens.\n## Slow\nLate.", "Vain=Preens.;Slow=Late."),
        ('Name\tNote\nVain\t"Says ""me""\nand: me"\nSlow\t', 'Vain=Says "me" and: me;Slow='),
        ("| Name | Note |\n|:--|---|\n| Vain | Preens |", "Vain=Preens"),
        ('"Name"\t"Note"\n"Very\nvain"\t"Preens"', "Very vain=Preens"),
        ("Vain: Fond of the\nmirror\nSlow", "Vain=Fond of the mirror;Slow="),
        ("Vain: Fond\n  of any\n  mirror\nSlow", "Vain=Fond of any mirror;Slow="),
        (
            "• Vain: Preens.\nThen stops at the mirror and looks\nagain.",
            "Vain=Preens. Then stops at the mirror and looks again.",
        ),
        ("• Vain: Preens.\nThen stops\nagain.", "Vain=Preens.;Then stops=again."),
        ("Vain\nWard of the court and of the crown", "Vain=;Ward of the court and of the crown="),
        ("Vain\n  - Preens.\n  - Stares.\nSlow", "Vain=Preens. Stares.;Slow="),
        ("Social\n  Vain: Preens\n  Slow: Late", "Social=;Vain=Preens;Slow=Late"),
        ("• Vain\n◦ Preens\n• Slow", "Vain=Preens;Slow="),
        ("Description\tName\nPreens\tVain", "Description=Name;Preens=Vain"),
        ("2 left feet\n3 chins", "2 left feet=;3 chins="),
        ("No. 9\na. smith\nj. harper", "No. 9=;a. smith=;j. harper="),
    ],
)
def test_a_line_is_an_entry_unless_it_plainly_continues_one(text, entries):
    assert ";".join(f"{each.name}={each.note}" for each in paste(text, "flaws").flaws) == entries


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


def test_names_that_differ_by_a_mark_a_digit_or_a_sign_are_different_entries():
    names = ["मीरा", "मोर", "Rene", "René", "Oar 1", "Oar +1", "Oar -1", "C", "C#", "Ox", "The Ox"]
    _, section = find_section(CHAPTERS, "occultist-tree")
    pack = paste("Root")
    for name in names:
        pack = Draft(pack).paste(name, section, [], replace=False, together=False).pack
    needing = "\n".join(f"After {at} [needs {name}]" for at, name in enumerate(names))
    pack = Draft(pack).paste(needing, section, [], replace=False, together=False).pack
    nodes = pack.scholar_class("occultist").pigmentations
    called = {each.key: each.name for each in nodes}
    assert [called[key] for each in nodes for key in each.needs] == names


def test_a_pasted_name_is_not_taken_for_the_key_of_a_renamed_entry():
    _, section = find_section(CHAPTERS, "occultist-tree")
    pack = Draft(paste("मोर")).write(section, "मोर", {"name": "Peacock"})
    pack = Draft(pack).paste("मोर\n  Fan", section, [], replace=False, together=False).pack
    peacock, new, fan = pack.scholar_class("occultist").pigmentations
    assert (peacock.key, fan.needs) == ("मोर", (new.key,))


PIECES = [*'\n\t []():,"“”*#-\0A1', "\n  ", "needs ", "+1", "d6", "Scribe", "hidden", " and "]
PIECES += [
    "\n• ",
    "\n◦ ",
    "\ni. ",
    "\n2 ",
    ". ",
    "_",
    "on",
    "Requires ",
    "|",
    "\ni) ",
    "。",
    "\n## ",
    ".\n",
]


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(["scribe-tree", "foes", "people"]))
def test_any_paste_gives_a_sound_pack_or_a_refusal(pieces, key):
    with suppress(Refusal):
        pack = paste("".join(pieces), key)
        assert Draft(pack).checked().model_dump() == pack.model_dump()
