"""The search box marks its matches, pages through them, and finds tags and rules."""

import re

import pytest

from campaigns.chronicle.finding.marks import marked
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import slot_answers
from campaigns.reference import own_rules
from rules.engine.ink.inquiries import InquiryKind
from sheets.ink.debts import actions as debts
from tests.support.cast import client_for
from tests.support.setups.chronicle_pages import (
    NOTE,
    address_of,
    entry_titles,
    file_page,
    jot,
    write,
)


def find(seat, query, **fields):
    address = f"/c/{seat.table.uid}/chronicle/find/"
    return client_for(seat).get(address, {"q": query, **fields}).text


def test_every_list_that_is_cut_short_can_be_paged_through(cast):
    for number in range(30):
        file_page(cast, f"Knell page {number}")
    jot(cast.dean, NOTE, "Knell page in prep")
    for number in range(5):
        debts.record_debt(cast.player, cast.margot, "Hale", f"Knell debt {number}", owes=True)
        mystery = inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, f"Knell case {number}")
        slot_answers.answer_slot(cast.dean, mystery.slots.get(number=2).uid, f"Knell clue {number}")

    more = re.findall(r"More ([\w ]+ · \d+)<", find(cast.player, "knell", peek="on"))
    assert more == ["pages · 18", "clues · 1", "Debts · 1"]
    dee, first = client_for(cast.dean), find(cast.dean, "knell", peek="on")
    for noun, start, count in (
        ("pages", "Knell page", 31),
        ("prep", "Knell case", 5),
        ("clues", "Knell clue", 5),
        ("Debts", "Margot", 5),
    ):
        titles = [t for t in entry_titles(first.partition("In the log")[0]) if t.startswith(start)]
        address = address_of(first, f"More {noun}")
        while address:
            shown = dee.get(address).text
            assert "data-covers-itself" in shown
            titles += entry_titles(shown)
            address = address_of(shown, "Next")
        assert len(titles) == count
        assert noun == "Debts" or len(set(titles)) == count
    assert len(entry_titles(find(cast.player, "knell", whole="pages"))) == 30
    assert len(entry_titles(find(cast.player, "knell", skip=24))) == 6
    assert len(entry_titles(find(cast.player, "knell", skip=999))) == 6


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("The Café Noir", "cafe NO", "The <mark>Café</mark> <mark>No</mark>ir"),
        ("Cafe\u0301s", "café", "<mark>Cafe\u0301</mark>s"),
        ("Straße Ørsted", "ss orst", "Stra<mark>ß</mark>e <mark>Ørst</mark>ed"),
        ("lantern", "lant tern", "<mark>lantern</mark>"),
        ("<b>&amp;", "b amp", "&lt;<mark>b</mark>&gt;&amp;<mark>amp</mark>;"),
        ("a < b & 'c'", "lt amp x27 mark", "a &lt; b &amp; &#x27;c&#x27;"),
    ],
)
def test_matches_are_marked_and_text_stays_text(text, query, expected):
    assert marked(text, query) == expected


def test_a_result_shows_its_match_however_late_in_the_page(cast):
    jot(cast.player, NOTE, "<i>Zéphyr</i>", "First\n" + "Straße… " * 400 + "the ZEPHYR blows")
    shown = find(cast.player, "zephyr")
    assert "&lt;i&gt;<mark>Zéphyr</mark>&lt;/i&gt;" in shown
    assert "the <mark>ZEPHYR</mark> blows" in shown


def test_a_page_found_by_its_alias_shows_only_the_labels_that_are_shown(cast):
    file_page(cast, "Hale", aliases={"The Widower": True, "Zqxsecret widower": False})
    shown = find(cast.player, "widower")
    assert "Also called The <mark>Widower</mark>" in shown
    assert "Zqxsecret" not in shown + find(cast.dean, "widower")


def test_the_rules_of_each_game_are_found(cast, ship):
    assert entry_titles(find(cast.player, "t1"))[0] == "T1 · Tests"
    rule = client_for(cast.player).get(address_of(find(cast.player, "t1"), "Tests")).text
    assert 'id="tray-rule"' in rule
    assert address_of(find(cast.player, "stress"), "More rules")
    assert "In the rules" in find(ship.player, "bloodsalt")
    assert "In the rules" not in find(ship.player, "pigmentation")


def test_the_tables_house_rules_are_found(cast):
    write(cast.dean, own_rules.get_or_create_page(cast.dean), "Cocked dice are rethrown")
    assert "House rules · <mark>Cocked</mark> dice" in find(cast.player, "cocked")


def test_a_hash_finds_by_tag(cast):
    file_page(cast, "Hale", tags=["café", "faction/choir"], text="A lantern")
    file_page(cast, "Ida", tags=["faction"])
    file_page(cast, "Joss", tags=["factional"])
    file_page(cast, "Room #3", text="The faction meets by a lantern")
    file_page(cast, "Vane", tags=["faction"], shown=False)
    for query, expected in {
        "#Faction": ["faction", "Hale", "Ida"],
        "#factiona": ["factional", "Joss"],
        "#faction #cafe": ["café", "faction", "Hale"],
        "lantern #faction": ["faction", "Hale"],
        "room #3": ["Room #3"],
        "#lantern": [],
    }.items():
        assert entry_titles(find(cast.player, query).partition("In the rules")[0]) == expected
    assert "Vane" not in find(cast.dean, "#faction")
    assert "Vane" in find(cast.dean, "#faction", peek="on")
