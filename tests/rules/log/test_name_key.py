from random import Random

import pytest

from rules.log.search_index import matches, name_key, normalize_for_search


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Lady Ash", "  lady   ASH "),
        ("Ren\u00e9", "RENE\u0301"),
        ("The Proctor", "Proctor"),
        ("Mr. O’Neil", "mr o'neil"),
        ("Straße", "STRASSE"),
        ("\uff21sh", "Ash"),
        ("A\u200bsh\u200f", "Ash"),
        ("\u2764\ufe0f", "\u2764"),
        ("???", " ??? "),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("मीरा", "मोर"),
        ("Rene", "René"),
        ("Søren", "Soren"),
        ("かき", "かぎ"),
        ("ป่า", "ป้า"),
        ("Guard 1", "Guard 2"),
        ("Ash 🔥", "Ash 🌙"),
        ("???", "!!!"),
    ],
)
def test_different_names_have_different_keys(one, other):
    assert name_key(one) != name_key(other)


def test_a_search_finds_just_what_folding_the_whole_text_would():
    random = Random(1)
    letters = "aAeéÉßsøØ_-. \u0301मीोर\u2122\u0130\u0345ᴬ"
    for _ in range(3000):
        text, query = ("".join(random.choices(letters, k=length)) for length in (12, 2))
        assert matches(text, query) == all(
            word in normalize_for_search(text) for word in normalize_for_search(query).split()
        )
