import gzip
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bloodink_site.command import main
from rules.engine.refusal import Refusal
from rules.packs.files import read_pack, write_pack
from rules.packs.ink.loading import starter
from rules.packs.salt.loading import salt_starter
from rules.packs.validation import validate_pack
from tests.packs import INK, INK_2, SALT, SALT_2

TEXT = INK.decode()
HEAD = "version: 1\nname: Ours\n"


def tabbed(width):
    return re.sub(f"(?m)^(?: {{{width}}})+", lambda found: "\t" * (len(found[0]) // width), TEXT)


def refusal_of(text):
    with pytest.raises(Refusal) as refused:
        read_pack(text.encode() if isinstance(text, str) else text)
    return refused.value.reason


def test_a_version_1_pack_of_blood_and_ink_opens():
    pack = read_pack(INK)
    occultist, figures = pack.scholar_class("occultist"), pack.foes[0].figures
    assert [(each.name, each.hidden) for each in pack.flaws] == [
        ("No", False),
        ("Pedant", False),
        ("Vain", True),
    ]
    assert (pack.open_classes, pack.family_names[0].name) == ((occultist,), "Null")
    assert [each.family for each in occultist.equipment[0]] == ["poles", ""]
    assert (occultist.pigmentations[1].needs, occultist.pigmentations[1].limit) == (
        ("wick",),
        "scene",
    )
    assert (figures.folk, figures.attack_die, figures.damage_dice) == (False, 6, (4, 4))
    assert pack.mysteries[0].fight.foes == ("moth-king", "moth-king")
    assert pack.harms(pack.spells[0].effect)


def test_a_version_1_pack_of_blood_and_salt_opens():
    pack = read_pack(SALT)
    assert pack.lists[1].faces == ("Harpooner", "Lookout", "Cook", "Mate", "Boy", "Smith")
    assert pack.lists[2].faces == ("A tooth", "A letter", "", "", "", "")
    assert pack.questions == ("Which of you cut the line?",)


def test_a_version_2_pack_of_blood_and_ink_has_a_mysterys_scenes():
    shop, lamp = read_pack(INK_2).mysteries[0].scenes
    assert (shop.words, shop.notes) == ("Every wick is new.", "He has heard wings.")
    assert (shop.people, shop.test, shop.tags) == (
        ("The Chandler",),
        "Count the candles",
        ("Search",),
    )
    assert (shop.has_fight, lamp.has_fight, lamp.clock) == (False, True, "The flame gutters")


@pytest.mark.parametrize("data", [INK_2, SALT_2], ids=["ink", "salt"])
def test_a_version_2_pack_has_its_own_improvising_tables_and_no_others(data):
    tables = read_pack(data).improv
    assert [each.hidden for each in tables.names] == [False, True]
    assert tables.places[0].text == "It smells of oil."
    assert tables.rumours[0].name == "One thing is sure: the oil is watered."
    assert tables.complications == ()


@pytest.mark.parametrize(
    "pack",
    [starter(), salt_starter(), *map(read_pack, (INK, SALT, INK_2, SALT_2))],
    ids=lambda each: each.name,
)
def test_what_is_downloaded_uploads_as_the_same_pack(pack):
    assert read_pack(write_pack(pack).encode()).model_dump() == pack.model_dump()


@given(
    st.lists(st.sampled_from([*"“”\u2018’'\"[]{}:,#-*&~|\t\n\xa0 é𝔄", "No", "null", ": ", "- "]))
)
def test_any_words_survive_a_download(pieces):
    words = "".join(pieces)[:50]
    mystery = {"title": words.strip() or "x", "crux": words, "notes": words}
    pack = validate_pack("ink", {"version": 1, "name": "Ours", "mysteries": [mystery]})
    assert read_pack(write_pack(pack).encode()).model_dump() == pack.model_dump()


SAVED = {
    "a byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    **{f"tabs of {width}": tabbed(width).encode() for width in (2, 4, 8)},
    "no-break spaces": re.sub("(?m)^ +", lambda found: "\xa0" * len(found[0]), TEXT).encode(),
    "a no-break space after a colon": TEXT.replace(": ", ":\xa0").encode(),
    "a Markdown fence": f"```yaml\n{TEXT}```\n".encode(),
    "smart quotes": re.sub('"(.*?)"', r"“\1”", TEXT).encode(),
    "single smart quotes": re.sub('"(.*?)"', "\u2018\\1’", TEXT).encode(),
    "blank lines": ("\n\n" + TEXT.replace("\n  - ", "  \n\t\n  - ")).encode(),
    "capital fields": re.sub(
        r"\w+(?=: |:\n)(?<!dark)", lambda found: found[0].upper(), TEXT
    ).encode(),
    "capital values": re.sub(
        r"d6|2d4|bonus|scene|false$|true|Search|\[Wick|Occultist|: ink",
        lambda found: found[0].upper(),
        TEXT,
    ).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_pack_as_people_save_it_is_the_same_pack(how):
    assert read_pack(SAVED[how]) == read_pack(INK)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (
            "text: Your pupils smoulder.",
            "needs: Flare",
            "Line 24, Occultist › Wick › needs: .* Wick needs Flare needs Wick",
        ),
        ("[Wick]", "[Wock]", "Line 27, Occultist › Flare › needs: .* called “Wock”"),
        ("family: Lamp Poles", "family: Axes", "Line 20, .*snuffer › family: .* called “Axes”"),
        ("[Moth King, Moth King]", "[Moth Queen]", "Line 61, .* no Foe called “Moth Queen”"),
        ("name: Occultist", "name: Wizard", "Line 15, Wizard.*the Classes are Bloodbound"),
        ("attack_die: d6", "attack_die: d7", "Line 39, Foes › Moth King › figures › attack die"),
        ("  feature:", "  featur:", "Line 7, .*Lamplighter › featur: a pack has no such field"),
        ("name: Vain", "name: PEDANT", "Line 11, Flaws › PEDANT: .* twice"),
        ("given_names", "flaws", "Line 31, Flaws: this is given twice, here and on line 8"),
        ("version: 1", "version: 3\nnovelty: yes", "Line 1: .* version 3 .* newer"),
        ("game: ink", "game: chess", "Line 2: .* “chess”"),
        ("version: 1", "", "not a pack"),
        ("  - No", "  - No: a: b", "Line 9: this is not YAML"),
        ("  - No", '  - "N\\0o"', "Line 9, .* control character"),
    ],
)
def test_a_wrong_pack_is_refused_with_the_place_and_the_cause(old, new, reason):
    assert re.search(reason, refusal_of(TEXT.replace(old, new)))


def test_a_file_that_is_cut_off_anywhere_is_refused():
    for length in range(len("version: 1\n"), len(INK) - len(": true\n"), 3):
        assert re.match(r"Line \d+.*cut off", refusal_of(INK[:length])), INK[:length]
    assert "cut off" in refusal_of(f"{HEAD}flaws: é".encode()[:-1])


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
TOO_MUCH = {
    "too large": HEAD + "#" * 1_000_000,
    "aliases written out": HEAD + BOMB,
    "nested more than 20": HEAD + "flaws: " + "[" * 100_000,
    "nothing earlier is marked": HEAD + "flaws: &me [*me]",
    "room for 1000": f"{HEAD}flaws: {list(range(1001))}\nend: true",
    "no use for %TAG": "".join(f"%TAG !{n}! a\n" for n in range(60_000)) + "---\n" + HEAD,
    "Unzip": gzip.compress(b"a" * 10_000_000),
}


@pytest.mark.parametrize("reason", TOO_MUCH)
def test_a_pack_past_a_limit_is_refused(reason):
    assert reason in refusal_of(TOO_MUCH[reason])


def test_an_alias_in_honest_use_works():
    foes = "foes:\n- {name: A, figures: &big {armor: 5}}\n- {name: B, figures: *big}\nend: true"
    assert [each.figures.armor for each in read_pack((HEAD + foes).encode()).foes] == [5, 5]


def test_pack_check_passes_a_sound_pack_and_fails_a_wrong_one(tmp_path, capsys):
    file = tmp_path / "ours.yaml"
    file.write_bytes(SALT)
    main(["pack", "check", str(file)])
    assert "ours.yaml is a sound pack for Blood & Salt" in capsys.readouterr().out
    file.write_bytes(INK.replace(b"[Wick]", b"[Wock]"))
    with pytest.raises(SystemExit, match=r"ours\.yaml: Line 27.*Wock"):
        main(["pack", "check", str(file)])
