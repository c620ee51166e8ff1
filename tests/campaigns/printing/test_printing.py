"""What each Seat may put on paper."""

import re

import pytest
from django.test import Client

from campaigns.autosave import actions as autosave
from campaigns.editor import actions as editor
from rules.packs.salt.loading import salt_starter
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import actions as sheet
from sheets.models import Scholar
from sheets.models.salt import Sailor
from sheets.salt.sailors import actions as sailors
from sheets.salt.sailors import ties
from tests.support.cast import client_for
from tests.support.routes import SECRET


def printed(here, seat, name, *args):
    response = client_for(seat).get(here.url(name, *args))
    assert response.status_code == 200
    return response.text.split("<main")[1]


def on_the_bar(here, seat):
    page = client_for(seat).get(here.url("print_blank")).text
    return re.findall(r'class="chip"[^>]*><span>([^<]*)', page)


def marks(page, track):
    boxes = re.search(rf'aria-label="{track}">(.*?)</div>', page, re.DOTALL)[1]
    return [" marked" in each for each in re.findall(r'<i class="([^"]*)"', boxes)]


@pytest.mark.parametrize("fate", ["", Scholar.Fate.DEAD])
def test_a_scholar_is_printed_by_their_player_and_the_dean_alone(cast, fate):
    autosave.save_text(cast.player, cast.margot, "notes", SECRET, seen="")
    if fate:
        roster.set_scholar_fate(cast.dean, cast.margot, fate)
    for seat in (cast.player, cast.dean):
        page = printed(cast, seat, "print_sheet", cast.margot)
        assert all(each in page for each in ("Margot", "Rhetoric", "Too Proud to Beg", SECRET))
        assert ("In memoriam" in page) == bool(fate)
    path = cast.url("print_sheet", cast.margot)
    assert client_for(cast.other_player).get(path).status_code == 404
    assert on_the_bar(cast, cast.player) == ["The rules", "Blank sheet", "Margot"]
    assert set(on_the_bar(cast, cast.dean)[2:]) == {"Margot", "Corvin"}


def test_a_borrower_prints_the_sheet_without_its_notes(cast):
    autosave.save_text(cast.player, cast.margot, "notes", SECRET, seen="")
    Scholar.objects.filter(uid=cast.margot).update(borrower=cast.other_player)
    page = printed(cast, cast.other_player, "print_sheet", cast.margot)
    assert "Rhetoric" in page
    assert SECRET not in page


def test_stress_is_marked_as_taken_and_rest_and_serendipity_as_spent(cast):
    cast.set(cast.margot, stress=3, rest=8, serendipity=3)
    page = printed(cast, cast.player, "print_sheet", cast.margot)
    assert marks(page, "Stress 3 of 10") == [True] * 3 + [False] * 9
    assert marks(page, "8 Rest left") == [False] * 8 + [True] * 2
    assert marks(page, "3 Serendipity left") == [False] * 3 + [True]


def test_the_tree_says_what_is_taken_and_what_the_rest_would_do(cast):
    cast.choose("class", "occultist")
    pigmentations.take_pigmentation(cast.dean, cast.margot, "marginalia", ruling=True)
    page = printed(cast, cast.player, "print_sheet", cast.margot)
    assert re.findall(r"<b>([^<]*)</b> <small><b>Taken", page) == ["Marginalia"]
    assert "Another d10 on Spellcasting tests" in page
    assert "Read what was erased" in page


def test_a_blank_scholar_has_no_marks_and_every_class(cast):
    page = printed(cast, cast.player, "print_blank")
    assert not re.search(r"marked|shaded|\bNone\b|Margot", page)
    assert set(re.findall(r'class="tally">([^<]*)', page)) == {""}
    assert page.count("#stain-0") == 7


@pytest.mark.parametrize("fate", [None, Sailor.Fate.LOST])
def test_a_shipmate_prints_all_of_a_sailor_but_the_notes(ship, fate):
    autosave.save_text(ship.player, ship.maren, "notes", SECRET, seen="")
    tie = ties.make_tie(ship.player, ship.maren, ship.joss)
    autosave.save_text(ship.player, tie.uid, "answer", "He cut the rope", seen="")
    sailors.set_sailor_fate(ship.dean, ship.maren, fate)
    for seat, reads_notes in ((ship.player, True), (ship.dean, True), (ship.other_player, False)):
        page = printed(ship, seat, "print_sheet", ship.maren)
        assert all(each in page for each in ("Maren", "roll under 4", "He cut the rope"))
        assert (SECRET in page) == reads_notes
        assert ("lost at sea" in page) == bool(fate)


def test_a_blank_sailor_has_the_four_lists_and_every_page_the_credit(ship):
    blank = printed(ship, ship.player, "print_blank")
    assert all(entry in blank for each in salt_starter().lists for entry in each.faces)
    assert not re.search(r"\bNone\b", blank)
    filled = printed(ship, ship.player, "print_sheet", ship.maren)
    for page in (blank, filled, printed(ship, ship.player, "print_rules")):
        assert "Antonios Liapis" in page


def test_nobody_prints_a_character_from_another_table_or_from_the_tv(cast, ship):
    for here, elsewhere in ((cast, ship.maren), (ship, cast.margot)):
        assert client_for(here.dean).get(here.url("print_sheet", elsewhere)).status_code == 404
    assert Client().get(f"/tv/{cast.campaign.screen_key}/print/sheet/").status_code == 404


def test_the_summary_lists_only_the_house_rules_that_were_changed(cast):
    assert "House rules" not in printed(cast, cast.player, "print_rules")
    set_switch(cast.dean, "helpers", "any")
    changed = printed(cast, cast.player, "print_rules").split("House rules")[1]
    assert re.findall(r"<p>(.*?)</p>", changed) == [
        "Helpers on one test: <b>Any number</b> <cite>H1</cite>"
    ]


def test_the_four_lists_are_unofficial_until_the_pack_says_otherwise(ship):
    def labels():
        pages = [("print_blank",), ("print_rules",), ("print_sheet", ship.maren)]
        return {"unofficial" in printed(ship, ship.player, *each) for each in pages}

    assert labels() == {True}
    editor.write_entry(ship.dean, "pack", "", {"official": True})
    assert labels() == {False}
    assert "unofficial" not in client_for(ship.player).get(ship.url("door"), follow=True).text


def test_flaws_that_outgrow_their_column_go_across_the_page(cast):
    def headings():
        return re.findall(r"<h2>(\w+)", printed(cast, cast.player, "print_sheet", cast.margot))

    assert headings()[:3] == ["Skills", "Flaws", "Affinity"]
    for number in range(4):
        sheet.add_flaw(cast.dean, cast.margot, f"Habit {number}", "It will not stop. " * 5)
    assert headings()[:7] == ["Skills", "Affinity", "Spells", "Blood", "Debts", "Flaws", "Ink"]
