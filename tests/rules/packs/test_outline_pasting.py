"""What a pasted outline does to the pack, and when it is refused."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.refusal import Refusal
from rules.packs.chapters import example_of
from rules.packs.editing import PackDraft
from rules.packs.ink.loading import starter
from tests.support.setups.outlines import CHAPTERS, paste, tree


def test_adding_keeps_the_rest_and_updates_an_entry_of_the_same_name():
    before = starter().scholar_class("occultist").pigmentations
    after = tree("MARGINALIA: New words\n  Squint [needs evil eye]", replace=False)
    assert (after[0].key, after[0].text, after[0].power) == (
        "marginalia",
        "New words",
        before[0].power,
    )
    assert (after[1:-1], after[-1].needs) == (before[1:], ("marginalia", "evil-eye"))


@pytest.mark.parametrize(
    "section",
    [s for each in CHAPTERS for s in each.sections if s.singular],
    ids=lambda each: each.key,
)
def test_every_example_can_be_pasted(section):
    assert len(PackDraft(paste(example_of(section, []), section.key)).entries(section)) in (1, 2, 4)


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


def test_names_that_differ_by_a_mark_a_digit_or_a_sign_are_different_entries():
    names = ["मीरा", "मोर", "Rene", "René", "Oar 1", "Oar +1", "Oar -1", "C", "C#", "Ox", "The Ox"]
    section = PackDraft(starter()).section("occultist-tree")
    pack = paste("Root")
    for name in names:
        pack = PackDraft(pack).paste(name, section, [], replace=False, together=False).pack
    needing = "\n".join(f"After {at} [needs {name}]" for at, name in enumerate(names))
    pack = PackDraft(pack).paste(needing, section, [], replace=False, together=False).pack
    nodes = pack.scholar_class("occultist").pigmentations
    called = {each.key: each.name for each in nodes}
    assert [called[key] for each in nodes for key in each.needs] == names


def test_a_pasted_name_is_not_taken_for_the_key_of_a_renamed_entry():
    section = PackDraft(starter()).section("occultist-tree")
    pack = PackDraft(paste("मोर")).write(section, "मोर", {"name": "Peacock"})
    pack = PackDraft(pack).paste("मोर\n  Fan", section, [], replace=False, together=False).pack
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
        assert PackDraft(pack).validated().model_dump() == pack.model_dump()
