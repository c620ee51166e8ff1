"""Drawing ideas from a pack's tables, and bringing them into play."""

import random
from dataclasses import asdict

import pytest

from campaigns.chronicle import actions as chronicle
from campaigns.editor import actions as editor
from campaigns.improvise.actions import bring_in
from campaigns.improvise.ideas import ANSWERS, Idea, IdeaKind, draw_idea
from campaigns.improvise.views import IdeaForm
from campaigns.models import Page, UsedIdea
from campaigns.story.scenes import actions as scenes
from rules import packs
from rules.engine.dice import ScriptedDice
from rules.engine.refusal import Refusal
from rules.models import PackVersion
from rules.packs.improv import starter_tables
from sheets.models import Person
from tests.packs import INK, SALT
from tests.support.cast import client_for
from tests.support.forms import Form
from tests.support.setups.campaign_files import assert_survives_export
from tests.support.setups.chronicle_pages import NOTE, PERSON, jot
from tests.support.setups.story import begin, newest_card, on_screen, page, state_now, undo_last

SOMEONE, PLACE, RUMOUR, COMPLICATION, ANSWER = IdeaKind
HALE = Idea(SOMEONE, "Tall and *damp*.", "Hale", "a drink.", "He is in debt.")


class SeededDice:
    def __init__(self):
        self.rng = random.Random(1)

    def roll(self, sides, label):
        return self.rng.randint(1, sides)


def first(cast, kind):
    return draw_idea(cast.table, kind, ScriptedDice(1, 1, 1, 1))


def paste(cast, table, outline):
    editor.paste_outline(cast.dean, f"improv-{table}", outline, replace=True, together=False)


def public_pages(cast):
    pages = Page.objects.filter(table=cast.table, removed=False, hidden=False)
    return pages.exclude(kind=Page.Kind.PREMISE)


@pytest.mark.parametrize("kind", IdeaKind)
def test_drawing_writes_nothing_and_one_more_tap_tells_the_table(either, kind):
    dean, before = client_for(either.dean), either.revision
    fields = Form(dean.get(either.url("improvise"), {"kind": kind})).fields
    assert either.revision == before
    assert dean.post(either.url("improvise"), fields).status_code == 200
    assert fields["text"][0][:-1] in state_now(newest_card(either)).search_text
    assert public_pages(either).count() == (kind is not ANSWER)
    undo_last(either)
    assert not public_pages(either).exists()
    assert not UsedIdea.objects.filter(removed=False).exists()


def test_a_stranger_joins_the_scene_with_their_want_and_secret_under_seal(either):
    begin(either), bring_in(either.dean, HALE)
    (own,) = public_pages(either)
    assert on_screen(either).people == [own.person.uid]
    assert own.sealed.text == "Wants a drink.\n\nHe is in debt."
    assert "Tall and *damp*." in page(either, either.player)
    assert_survives_export(either.dean)


def test_a_place_becomes_the_scenes_place_until_it_is_undone(either):
    begin(either, place="Below")
    bring_in(either.dean, Idea(PLACE, "Deep.", "The well"))
    assert on_screen(either).place == "The well"
    undo_last(either)
    assert on_screen(either).place == "Below"


def test_a_stranger_who_was_undone_can_come_in_again_as_one_record(cast):
    bring_in(cast.dean, HALE), undo_last(cast), bring_in(cast.dean, HALE)
    (own,) = public_pages(cast)
    assert list(Person.objects.filter(removed=False)) == [own.person]
    assert own.sealed.text.count("in debt") == 1


def test_a_stranger_is_not_undone_from_under_a_fight(cast):
    card = bring_in(cast.dean, HALE)
    cast.foe("Hale")
    with pytest.raises(Refusal, match="later entry"):
        cast.undo(card)


@pytest.mark.parametrize("whose", ["player", "dean"])
def test_a_name_that_is_taken_is_refused_and_uses_nothing_up(cast, whose):
    jot(getattr(cast, whose), PERSON, "hale")
    for idea in (HALE, Idea(PLACE, "Deep.", "Hale")):
        with pytest.raises(Refusal, match="has Hale already"):
            bring_in(cast.dean, idea)
    assert not UsedIdea.objects.exists()


def test_only_names_that_would_be_refused_are_left_out_of_the_draw(cast):
    paste(cast, "names", "Hale\nQuill\nTam\nZed")
    jot(cast.dean, PERSON, "Hale")
    chronicle.delete_page(cast.dean, jot(cast.player, PERSON, "Quill").uid)
    for seat in (cast.player, cast.dean):
        jot(seat, NOTE, "Tam", private=True)
    idea = first(cast, SOMEONE)
    assert idea.name == "Tam"
    bring_in(cast.dean, idea)
    assert first(cast, SOMEONE).name == "Zed"


def test_a_full_scene_or_chronicle_takes_no_stranger(cast, monkeypatch):
    for module, limit in ((scenes, "MAX_PEOPLE_PRESENT"), (chronicle, "MAX_PAGES")):
        with monkeypatch.context() as patch, pytest.raises(Refusal, match="at most 0"):  # noqa: PT012
            patch.setattr(module, limit, 0)
            bring_in(cast.dean, HALE)
    assert not public_pages(cast).exists()


def test_no_line_comes_again_until_its_table_is_used_up(either):
    lines = [f"Rumour {number}." for number in range(6)]
    paste(either, "rumours", "\n".join(lines))
    dice, told = SeededDice(), []
    for _ in range(len(lines) + 1):
        bring_in(either.dean, idea := draw_idea(either.table, RUMOUR, dice))
        told.append(idea.text)
    assert sorted(told[:-1]) == lines
    assert public_pages(either).count() == len(lines)


def test_an_undone_idea_is_on_offer_again(cast):
    bring_in(cast.dean, idea := first(cast, SOMEONE))
    assert not {*asdict(idea).values()} & {*asdict(first(cast, SOMEONE)).values()} - {SOMEONE}
    undo_last(cast)
    assert first(cast, SOMEONE) == idea


def test_each_face_of_the_die_has_its_own_answer(cast):
    answers = [draw_idea(cast.table, ANSWER, ScriptedDice(face)).text for face in range(1, 7)]
    assert answers == list(ANSWERS)
    assert [each.startswith("Yes") for each in answers] == [False] * 3 + [True] * 3


@pytest.mark.parametrize("game", ["ink", "salt"])
def test_the_starter_tables_are_long_and_pass_through_the_tray_unchanged(game):
    tables = starter_tables(game)
    fields = {"names": "name", "places": "name", "wants": "want", "secrets": "secret"}
    for table, entries in tables:
        assert len(entries) >= 30, table
        field = IdeaForm().fields[fields.get(table, "text")]
        assert [field.clean(each.name) for each in entries] == [each.name for each in entries]
    assert all(each.text for each in tables.places)


def test_a_pack_of_version_1_has_the_starter_tables_without_storing_them(either):
    editor.upload_pack(either.dean, INK if either.table.game == "ink" else SALT)
    assert first(either, RUMOUR).text == starter_tables(either.table.game).rumours[0].name
    assert '"improv"' not in PackVersion.objects.filter(table=either.table).latest("pk").content


def test_a_dean_pastes_edits_and_hides_lines_and_they_survive_a_file(either):
    paste(either, "places", "The well: It is deep.\nThe mill: It turns.")
    paste(either, "rumours", "Mind this: the well is dry, they say.")
    editor.hide_entry(either.dean, "improv-places", "The well", hidden=True)
    editor.write_entry(either.dean, "improv-places", "The mill", {"text": "It has stopped."})
    copy = assert_survives_export(either.dean)
    assert first(copy, PLACE) == Idea(PLACE, "It has stopped.", "The mill")
    assert first(copy, RUMOUR).text == "Mind this: the well is dry, they say."
    tables = packs.improv_tables(packs.whole_pack_of(copy.table))
    assert tables.names == starter_tables(either.table.game).names


def test_an_empty_table_says_where_to_fill_it_and_stays_empty(cast):
    paste(cast, "complications", "It rains.")
    editor.remove_entry(cast.dean, "improv-complications", "It rains.")
    with pytest.raises(Refusal, match="complications has nothing left"):
        first(cast, COMPLICATION)


@pytest.mark.parametrize("kind", IdeaKind)
def test_a_blank_idea_is_refused(cast, kind):
    with pytest.raises(Refusal, match=r"needs a name|nothing to tell"):
        bring_in(cast.dean, Idea(kind, ""))
