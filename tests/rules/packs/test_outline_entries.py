"""How the lines of a pasted outline become entries, each with a name and a description."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.ink.pigmentations.power_text import describe_power
from tests.support.setups.outlines import paste, pasted, tree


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


def test_each_game_has_its_own_units_and_heading_words():
    text = "1 Rest for all\n2 Stress for one\n3 less Stress"
    assert [each.name for each in paste(text, "concepts").concepts] == text.splitlines()
    assert paste(text, "list-1").lists[0].faces[0] == "Rest for all"
    assert [each.name for each in paste("Trees\nA cook", "concepts").concepts] == ["A cook"]
    assert paste("Trees\nA cook", "list-1").lists[0].faces[:2] == ("Trees", "A cook")


def test_a_list_may_have_a_title_and_descriptions_on_lines_of_their_own():
    flaws = paste("Flaws:\n- No\n    You refuse.\n- Yes: You agree.", "flaws").flaws
    assert [(each.name, each.note) for each in flaws] == [
        ("No", "You refuse."),
        ("Yes", "You agree."),
    ]


def test_a_name_keeps_what_only_looks_like_a_marker():
    names = ["J. Harper", "3 Sisters", "Note: a clerk", "Half-Pay Tom", "Rene", "René"]
    assert [each.name for each in paste("\n".join(names), "people").people] == names


def test_a_name_that_reads_like_a_sentence_is_still_an_entry():
    nodes = tree(
        "First Blot: It itches near a lie. [+1 Search]\n"
        "  Ink runs in the blood: You shrug off a blow. [+2 Defense, 1 Stress]\n"
        "    Last Word: The dead finish a sentence."
    )
    assert [(n.name, n.needs, describe_power(n.as_power(""))) for n in nodes] == [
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
