"""A pack's mystery arrives as a plan."""

from campaigns.editor import actions as editor
from campaigns.inquiries import actions as inquiries
from campaigns.models import Page
from campaigns.plan.actions import prepared_scenes, use_item
from campaigns.story.scenes.actions import add_person
from rules import packs
from rules.packs.ink.loading import pack_of, starter
from rules.packs.validation import validate_pack
from sheets.ink.fights.encounters import end_encounter
from sheets.ink.party import Party
from sheets.models import Person
from tests.packs import INK, INK_2
from tests.support.cast import client_for
from tests.support.setups.plan import begin_prepared, items_in, prepare, titles
from tests.support.setups.story import on_screen, table_of, undo_last

MYSTERY = starter().mysteries[0]
SCENES = [each.name for each in MYSTERY.scenes]


def prepare_mystery(cast):
    return inquiries.prepare_mystery(cast.dean, pack_of(cast.table).mysteries[0].key)


def verbs(cast):
    return [[item.kind.verb for item in items_in(cast, s.uid)] for s in prepared_scenes(cast.table)]


def test_the_ready_made_mystery_plays_through_by_its_items_alone(cast):
    inquiry = prepare_mystery(cast)
    assert titles(cast) == SCENES
    fought = 0
    for scene, written in zip(list(prepared_scenes(cast.table)), MYSTERY.scenes, strict=True):
        begin_prepared(cast, scene.uid)
        for item in items_in(cast, scene.uid):
            use_item(cast.dean, item.uid)
        assert len(on_screen(cast).people) == len(written.people)
        if foes := Party(table_of(cast)).foes:
            fought += len(foes)
            end_encounter(cast.dean)
    inquiry.refresh_from_db()
    assert (inquiry.hidden, fought) == (False, len(MYSTERY.fight.foes))
    people = Person.objects.filter(table=cast.table, is_beast=False)
    assert {each.name for each in people} == {each.name for each in MYSTERY.people}
    assert Page.objects.filter(kind=Page.Kind.PERSON, removed=False).count() == len(people)


def test_undoing_or_discarding_a_mystery_takes_only_its_own_scenes(cast):
    prepare(cast, "Ours")
    prepare_mystery(cast), undo_last(cast)
    assert titles(cast) == ["Ours"]
    inquiries.set_closed(cast.dean, prepare_mystery(cast).uid, closed=True)
    assert titles(cast) == ["Ours"]
    undo_last(cast)
    assert titles(cast) == ["Ours", *SCENES]


def test_an_older_starter_pack_gets_todays_scenes(cast):
    old = starter().model_dump(mode="json", exclude={"improv"}) | {"version": 1}
    del old["mysteries"][0]["scenes"]
    packs.install(cast.table, validate_pack("ink", old))
    prepare_mystery(cast)
    assert titles(cast) == SCENES


def test_any_other_mystery_without_scenes_gets_one_that_holds_everything(cast):
    editor.upload_pack(cast.dean, INK)
    prepare_mystery(cast)
    assert titles(cast) == ["Who Put Out the Lamps?"]
    assert verbs(cast) == [["Open", "Bring in", "Begin"]]


def test_a_scene_that_is_written_in_the_editor_joins_the_plan(cast):
    editor.upload_pack(cast.dean, INK_2)
    section = f"scenes-of-{pack_of(cast.table).mysteries[0].key}"
    fields = {"name": "Dawn", "people": "the chandler\r\nNobody", "test": "Hide", "tags": "Stealth"}
    reply = client_for(cast.dean).post(cast.url("write_entry"), {"section": section, **fields})
    assert reply.status_code == 302
    editor.paste_outline(cast.dean, section, "Noon: It is hot.", replace=False, together=False)
    prepare_mystery(cast)
    assert titles(cast) == ["The shop", "The last lamp", "Dawn", "Noon"]
    assert verbs(cast) == [["Open", "Bring in", "Ask"], ["Begin", "Start"], ["Bring in", "Ask"], []]


def test_a_suspect_who_is_met_first_is_described_when_the_mystery_opens(cast):
    inquiry, suspect = prepare_mystery(cast), MYSTERY.people[0]
    add_person(cast.dean, "", suspect.name)
    assert Page.objects.get(title=suspect.name).text == ""
    inquiries.publish_inquiry(cast.dean, inquiry.uid)
    page = Page.objects.get(title=suspect.name)
    assert (page.text, page.sealed.text) == (suspect.about, suspect.secret)
