from itertools import pairwise

import pytest
from django.utils import timezone

from campaigns.autosave import actions as autosave
from rules.log.cards import Note
from rules.models import Entry
from sheets.ink.making import actions as making
from sheets.ink.sheet import actions as sheet
from sheets.rename_log import MERGE_WINDOW
from tests.support.cast import client_for

pytestmark = pytest.mark.postgres


def types(seat, uid, field, *texts):
    for seen, text in pairwise(texts):
        autosave.save_text(seat, uid, field, text, seen=seen)


def logged(cast, since):
    entries = Entry.objects.filter(table=cast.table, revision__gt=since).order_by("revision")
    notes = (Note.of(each.card) for each in entries if each.card.kind == Note.kind)
    return [(each.title, *each.details) for each in notes]


@pytest.fixture
def finished(cast):
    making.set_draft(cast.player, cast.margot, draft=False)
    return cast.revision


@pytest.mark.parametrize(
    ("row", "field", "was", "what"),
    [
        ("rhetoric", "name", "Rhetoric", "Margot’s Skill"),
        ("pride", "name", "Too Proud to Beg", "Margot’s Flaw"),
        ("margot", "background", "Old Money", "Margot’s Background"),
        ("margot", "name", "Margot", "a Scholar"),
    ],
)
def test_one_rename_is_one_entry_however_many_saves_it_takes(cast, finished, row, field, was, what):
    types(cast.player, getattr(cast, row), field, was, "L", "Luc")
    cast.corvin_rolls(5)
    types(cast.player, getattr(cast, row), field, "Luc", "Lucky")
    assert logged(cast, finished) == [(f"Pat renames {what}", f"Was {was}", "Now Lucky")]
    assert "Now Lucky" in client_for(cast.other_player).get(cast.url("play", cast.corvin)).text


def test_a_name_that_was_rolled_under_stays_in_the_log(cast, finished):
    types(cast.player, cast.rhetoric, "name", "Rhetoric", "Climbing")
    cast.roll(5)
    types(cast.player, cast.rhetoric, "name", "Climbing", "Rhetoric")
    assert [each[2] for each in logged(cast, finished)] == ["Now Climbing", "Now Rhetoric"]


def test_a_later_rename_is_another_entry(cast, finished):
    types(cast.player, cast.rhetoric, "name", "Rhetoric", "Oratory")
    Entry.objects.update(at=timezone.now() - MERGE_WINDOW)
    types(cast.player, cast.rhetoric, "name", "Oratory", "Bluster")
    assert [each[1] for each in logged(cast, finished)] == ["Was Rhetoric", "Was Oratory"]


def test_two_items_that_pass_through_one_name_are_logged_apart(cast, finished):
    first, second = (sheet.add_item(cast.player, cast.margot, name) for name in ("Cord", "Rope"))
    types(cast.player, first.uid, "name", "Cord", "Rope")
    types(cast.player, second.uid, "name", "Rope", "Chain")
    renames = [each[1:] for each in logged(cast, finished)[-2:]]
    assert renames == [("Was Cord", "Now Rope"), ("Was Rope", "Now Chain")]


def test_a_rename_after_a_note_stored_without_a_merge_key_is_a_new_note(cast, finished):
    types(cast.player, cast.rhetoric, "name", "Rhetoric", "Oratory")
    card = Entry.objects.latest("pk").card
    del card.state["merge_key"]
    card.save()
    types(cast.player, cast.rhetoric, "name", "Oratory", "Bluster")
    assert [each[2] for each in logged(cast, finished)] == ["Now Oratory", "Now Bluster"]


def test_drafts_and_notes_are_written_in_silence(cast, finished):
    types(cast.other_player, cast.duelling, "name", "Duelling", "Fencing")
    types(cast.player, cast.margot, "notes", "", "I did it.")
    assert logged(cast, finished) == []


def test_gaining_an_item_can_be_undone_after_its_name_is_mended(cast, finished):
    item = sheet.add_item(cast.player, cast.margot, "Rpoe")
    gained = Entry.objects.latest("pk").card
    types(cast.player, item.uid, "name", "Rpoe", "Rope")
    assert logged(cast, finished)[-1] == ("Pat renames Margot’s item", "Was Rpoe", "Now Rope")
    cast.undo(gained, cast.player)
    item.refresh_from_db()
    assert item.removed


def test_a_sailor_who_has_rolled_is_renamed_in_the_log(ship):
    ship.roll(2)
    since = ship.revision
    types(ship.player, ship.maren, "name", "Maren", "Mad", "Mad Maren")
    assert logged(ship, since) == [("Pat renames a sailor", "Was Maren", "Now Mad Maren")]
