"""Preparing scenes, putting them in order, beginning them, and the Dean's notes."""

import re

import pytest

from campaigns.autosave.actions import save_text
from campaigns.files import markdown_export
from campaigns.improvise.actions import bring_in
from campaigns.improvise.ideas import Idea, IdeaKind
from campaigns.models import DeanNotes, Scene
from campaigns.plan import actions as plan
from campaigns.plan.notes import notes_on
from campaigns.sessions import actions as sessions
from campaigns.story.clocks.actions import start_clock
from campaigns.story.scenes import actions as scenes
from campaigns.story.scenes.cutting import begin_scene, cut_to, end_scene
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from tests.support.cast import in_private, picture
from tests.support.setups.campaign_files import assert_survives_export
from tests.support.setups.plan import add_item, begin_prepared, prepare, titles, write_notes
from tests.support.setups.story import (
    begin,
    fetch,
    newest_card,
    news,
    on_screen,
    page,
    stages,
    tap,
    undo_last,
)


def test_a_prepared_scene_begins_with_its_own_words_and_ends_the_last(either):
    begin(either, "The quad")
    crypt = prepare(either, place="Below", words="It *drips*.")
    assert on_screen(either).title == "The quad"
    since = either.revision
    tap(either, either.dean, "begin_planned", crypt)
    assert stages(either) == {"The quad": "over", "The crypt": "on screen"}
    for seat in (either.player, either.screen):
        assert all(each in news(either, seat, since) for each in ("Below", "<em>drips</em>"))


def test_a_second_tap_begins_nothing_and_an_undo_puts_it_back_in_its_place(either):
    begin(either, "The quad")
    _, crypt, _ = (prepare(either, title) for title in ("A", "B", "C"))
    card = begin_prepared(either, crypt)
    with pytest.raises(AlreadyDone):
        begin_prepared(either, crypt)
    assert titles(either) == ["A", "C"]
    either.undo(card)
    assert (titles(either), on_screen(either).title) == (["A", "B", "C"], "The quad")


def test_a_covered_scene_keeps_its_number_when_an_earlier_one_begins(either):
    first, *_ = (prepare(either, title) for title in "ABC")
    begin_prepared(either, first)
    assert re.findall(r"<b>Prepared scene (\d)", page(either, either.dean)) == ["2", "3"]


def test_scenes_are_moved_and_dropped_and_each_can_be_undone(either):
    first, second, third = (prepare(either, title) for title in "ABC")
    plan.move_prepared(either.dean, third, -1)
    moved = newest_card(either)
    plan.drop_prepared(either.dean, first)
    dropped = newest_card(either)
    assert titles(either) == ["C", "B"]
    for uid, by in ((third, -1), (second, 1)):
        with pytest.raises(AlreadyDone):
            plan.move_prepared(either.dean, uid, by)
    prepare(either, "D")
    either.undo(moved), either.undo(dropped)
    assert titles(either) == ["A", "B", "C", "D"]


def test_what_is_not_played_carries_over_and_what_was_leaves_the_plan(either):
    sessions.start_session(either.dean)
    played, _ = prepare(either, "The crypt"), prepare(either, "The tower")
    begin_prepared(either, played)
    begin(either, "The quad")
    assert f'id="planned-{played}"' in page(either, either.dean)
    sessions.end_session(either.dean), sessions.start_session(either.dean)
    shown = page(either, in_private(either.dean))
    assert f'id="planned-{played}"' not in shown
    assert "<b>The tower</b>" in shown


def test_a_prepared_scene_is_not_an_open_one(either):
    crypt = prepare(either)
    for act in (cut_to, end_scene, lambda seat, uid: scenes.add_person(seat, uid, "Hale")):
        with pytest.raises(Refusal, match="has ended"):
            act(either.dean, crypt)
    begin_prepared(either, crypt)
    for act in (plan.drop_prepared, lambda seat, uid: plan.change_prepared(seat, uid, title="No")):
        with pytest.raises(Refusal, match="has begun"):
            act(either.dean, crypt)


def test_a_prepared_scene_takes_only_those_who_are_on_screen(either):
    begin(either, "The quad")
    begin_scene(either.dean, "The tower", absent=[either.friend])
    begin_prepared(either, prepare(either))
    assert on_screen(either).absent == [either.friend]
    assert stages(either)["The quad"] == "paused"


LATER = {
    "a person": lambda cast, uid: scenes.add_person(cast.dean, uid, "Hale"),
    "a clock": lambda cast, uid: start_clock(cast.dean, "Dawn", 4, in_scene=True),
    "a place": lambda cast, uid: bring_in(cast.dean, Idea(IdeaKind.PLACE, "Damp.", "The well")),
    "a move": lambda cast, uid: scenes.move_character(cast.dean, uid, cast.hero, is_here=False),
}


@pytest.mark.parametrize("later", LATER)
def test_a_beginning_is_not_undone_from_under_what_happened_in_the_scene(either, later):
    crypt = prepare(either)
    card = begin_prepared(either, crypt)
    LATER[later](either, crypt)
    with pytest.raises(Refusal, match="later entry"):
        either.undo(card)
    undo_last(either), either.undo(card)
    assert titles(either) == ["The crypt"]


def test_no_sealed_undo_changes_a_scene_that_has_begun(either):
    crypt = prepare(either)
    made = newest_card(either)
    plan.change_prepared(either.dean, crypt, words="It drips.")
    changed = newest_card(either)
    scenes.set_scene_picture(either.dean, crypt, picture((30, 20)))
    pictured = newest_card(either)
    begin_prepared(either, crypt)
    for card in (pictured, changed, made):
        with pytest.raises(Refusal, match="later entry"):
            either.undo(card)


def test_the_plan_and_each_scene_have_a_limit(cast, monkeypatch):
    monkeypatch.setattr(plan, "MAX_PREPARED", 2)
    monkeypatch.setattr(plan, "MAX_ITEMS", 1)
    crypt, tower = prepare(cast), prepare(cast)
    add_item(cast.dean, crypt, "clock", name="Dawn", segments=4)
    with pytest.raises(Refusal, match="At most 2 scenes"):
        prepare(cast)
    with pytest.raises(Refusal, match="at most 1 things"):
        add_item(cast.dean, crypt, "clock", name="Dusk", segments=4)
    begin_prepared(cast, tower), prepare(cast)
    assert len(titles(cast)) == 2


def test_notes_are_made_once_and_only_a_dean_writes_in_them(either):
    uid = write_notes(either.dean, either.hero, "Fears the dark.")
    assert "Fears the dark." in fetch(either, either.dean, f"scholars/{either.hero}/sealed/").text
    assert DeanNotes.objects.filter(table=either.table).count() == 1
    for text in ("Mine", ""):
        with pytest.raises(Refusal):
            save_text(either.player, uid, "text", text, seen="")
    with pytest.raises(Refusal):
        save_text(either.dean, uid, "subject", either.friend, seen=either.hero)


def test_a_private_screen_keeps_the_notes_of_the_scene_in_view_as_they_are_typed(either):
    crypt = prepare(either)
    begin_prepared(either, crypt)
    since = either.revision
    write_notes(either.dean, crypt, "He *lies*.")
    assert "He <em>lies</em>." in news(either, in_private(either.dean), since)
    assert news(either, either.dean, since) == news(either, either.player, since) == ""


def test_the_dean_finds_and_exports_the_plan_and_the_notes(either):
    crypt = prepare(either, words="Quince jam.")
    (
        write_notes(either.dean, crypt, "Quince paste."),
        write_notes(either.dean, either.hero, "Quince!"),
    )
    found = fetch(either, either.dean, either.url("find").split("/", 3)[3], q="quince", peek="on")
    for address in (either.url("planned", crypt), either.url("dean_notes", either.hero)):
        assert f'hx-get="{address}"' in found.text
    assert "".join(markdown_export.markdown_for(either.dean)).count("Quince") == 3


def test_a_plan_comes_back_from_a_file_and_plays_on(either):
    crypt, _ = prepare(either), prepare(either, "The tower")
    scenes.set_scene_picture(either.dean, crypt, picture((30, 20)))
    write_notes(either.dean, crypt, "He lies.")
    item = add_item(either.dean, crypt, "person", name="Hale")
    copy = assert_survives_export(either.dean)
    begin_scene(copy, prepared=crypt)
    plan.use_item(copy, item)
    assert len(Scene.objects.get(table=copy.table, uid=crypt).people) == 1
    assert notes_on(copy, crypt).text == "He lies."
    assert titles(either) == ["The crypt", "The tower"]
