"""Whatever becomes of the pack, the table plays on and every sheet stays whole."""

import random
import re
from dataclasses import replace

import pytest

from campaigns.actions import answering, content, inquiries
from campaigns.actions.seating import members
from campaigns.games import GAMES, game_of
from campaigns.live.scene import Scene
from rules import packs
from rules.engine.advancing import Buy
from rules.engine.dice import ScriptedDice
from rules.engine.inquiries import Kind
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.packs.editing import Draft
from rules.packs.files import write_pack
from sheets.actions import ink, making, spells
from sheets.bestiary import bestiary_entries
from sheets.build import STEPS
from sheets.models import Encounter, Flaw, Pick, Scholar, Skill, Talent
from sheets.salt.actions import making as sailors
from sheets.salt.actions import ties
from sheets.tree import tree_of
from tests import dice
from tests.cast import UserFactory, browser_of
from tests.packs import INK, SALT
from tests.routes import campaign_routes, requests_about_corvin

EMPTY = {
    "ink": b"{version: 1, name: Nothing, end: true}",
    "salt": b"{version: 1, game: salt, name: Nothing, end: true,"
    b" lists: [{title: A}, {title: B}, {title: C}, {title: D}]}",
}
OTHER = {"ink": INK, "salt": SALT}


def all_hidden(table):
    draft = Draft(packs.whole_pack_of(table))
    for chapter in game_of(table).chapters(table):
        for section in (each for each in chapter.sections if each.can_hide):
            for entry in draft.entries(section):
                entry["hidden"] = True
    return write_pack(draft.validated()).encode()


def swap(dean, how):
    table = dean.table
    data = (
        all_hidden(table) if how == "hidden" else (EMPTY if how == "empty" else OTHER)[table.game]
    )
    content.upload_pack(dean, data)


def sheets(dean):
    """Of a tree, only what has been taken belongs to the sheet."""
    game, found = game_of(dean.table), []
    for character in game.company(dean.table):
        sheet = game.sheet(Scene(dean.table_id), dean, character)
        if tree := getattr(sheet, "tree", None):
            taken = {replace(node, needs=()) for row in tree.levels for node in row if node.taken}
            sheet = replace(sheet, tree=taken, pack="")
        found.append(sheet)
    return found


@pytest.mark.parametrize("how", ["empty", "other", "hidden"])
@pytest.mark.parametrize("game", GAMES)
def test_the_demo_keeps_every_sheet_and_every_page_opens(db, game, how):
    dice.load()
    dean = GAMES[game].build_demo()
    Seat.objects.filter(pk=dean.pk).update(user=UserFactory())
    dean.refresh_from_db()
    before = sheets(dean)
    swap(dean, how)
    assert sheets(dean) == before
    assert len(before) >= len(list(members(dean.table))) - 1

    browser, table = browser_of(dean), dean.table
    paths = {
        "/" + pattern.replace("<uid:table>", table.uid).replace("<uid:scholar>", each.uid)
        for pattern in campaign_routes(["", game]).values()
        for each in game_of(table).company(table)
    }
    opened = [browser.get(path) for path in paths if "<" not in path]
    assert all(page.getvalue() for page in opened if page.status_code == 200)
    for chapter in game_of(table).chapters(table):
        asked = {"section": chapter.sections[0].key}
        assert browser.get(f"/c/{table.uid}/content/", asked).status_code == 200


def test_no_action_crashes_with_an_empty_pack(cast):
    requests, dean = requests_about_corvin(cast), browser_of(cast.dean)
    swap(cast.dean, "empty")
    for route, (path, body) in requests.items():
        if route not in ("leave", "delete_campaign", "restore_pack", "other_chair"):
            assert {dean.get(path, body).status_code, dean.post(path, body).status_code} <= {
                *(200, 302, 400, 404, 405, 422)
            }


@pytest.mark.parametrize("how", ["empty", "other", "hidden"])
def test_a_scholar_is_made_from_whatever_the_pack_still_offers(cast, how):
    making.choose(cast.player, cast.margot, "class", "orator")
    swap(cast.dean, how)
    for seed in range(4):
        made = making.surprise_scholar(cast.dean, random.Random(seed), f"Number {seed}")
        flaws = {each.name for each in Flaw.objects.filter(scholar=made)}
        assert (made.class_key, flaws, made.xp) == (
            ("occultist", {"No", "Pedant"}, 0) if how == "other" else ("", set(), 0)
        )
    making.surprise(cast.player, cast.margot, random.Random(1))
    for scholar in (cast.margot, cast.corvin):
        for step in (*STEPS, "Finish"):
            page = browser_of(cast.dean).get(cast.url("make", scholar), {"step": step})
            assert page.status_code == 200
            assert not re.search(r"Chapel Foundling|Gambler|\bVain\b", page.text)


def test_a_hidden_class_is_closed_to_newcomers_and_still_serves_whoever_has_it(cast):
    making.choose(cast.player, cast.margot, "class", "bloodbound")
    content.hide_entry(cast.dean, "bloodbound", "", hidden=True)
    with pytest.raises(Refusal, match="no such Class"):
        making.choose(cast.other_player, cast.corvin, "class", "bloodbound")
    making.choose(cast.player, cast.margot, "class_skill", "athletics")
    assert Skill.objects.get(key="athletics").tags == ["Mobility"]


def test_a_draft_can_give_up_a_skill_that_has_since_been_hidden(cast):
    making.choose(cast.player, cast.margot, "class", "bloodbound")
    making.choose(cast.player, cast.margot, "class_skill", "athletics")
    content.hide_entry(cast.dean, "bloodbound-skills", "Athletics", hidden=True)
    page = browser_of(cast.player).get(cast.url("make", cast.margot), {"step": "Skills"})
    assert "Athletics <small>No longer offered" in page.text
    making.choose(cast.player, cast.margot, "class_skill", "athletics")
    with pytest.raises(Refusal):
        making.choose(cast.player, cast.margot, "class_skill", "athletics")


def test_a_tree_closes_up_around_a_hidden_pigmentation(cast):
    making.choose(cast.player, cast.margot, "class", "occultist")
    ink.take_pigmentation(cast.dean, cast.margot, "marginalia", ruling=True)
    for name in ("Marginalia", "Night Reading"):
        content.hide_entry(cast.dean, "occultist-tree", name, hidden=True)
    tree = tree_of(Scholar.objects.get(uid=cast.margot), packs.pack_of(cast.table), cast.table)
    assert (tree.node("marginalia").state, tree.node("evil-eye").state) == ("taken", "open")
    with pytest.raises(Refusal, match="not in this Scholar’s tree"):
        tree.node("night-reading")


def test_a_mastery_of_a_hidden_family_can_be_raised_but_not_begun(cast):
    making.spend_xp(cast.player, cast.margot, Buy.MASTERY, "blades")
    content.hide_entry(cast.dean, "weapon_families", "Blades", hidden=True)
    making.spend_xp(cast.player, cast.margot, Buy.MASTERY, "blades")
    assert Talent.objects.get(key="blades").die == 6
    with pytest.raises(Refusal, match="not on offer"):
        making.spend_xp(cast.other_player, cast.corvin, Buy.MASTERY, "blades")


def test_with_no_table_to_roll_on_the_dean_is_asked_instead(cast):
    spell = spells.grant(cast.dean, cast.corvin, "Inkfall").uid
    swap(cast.dean, "hidden")
    assert bestiary_entries(cast.table) == []
    with pytest.raises(Refusal, match="table is empty"):
        spells.misspell(cast.dean, cast.corvin_rolls(8, spell=spell).uid, ScriptedDice(1))
    cast.set(cast.corvin, spell_slots=2)
    study = inquiries.open_inquiry(cast.dean, Kind.SPELL, "Hush", scholar_uid=cast.corvin)
    slot = study.slots.get(number=2)
    answering.set_rolled(cast.dean, slot.uid, rolled=True)
    answering.answer(cast.dean, slot.uid, "At leisure")
    assert study.slots.get(number=2).text == "At leisure"


def test_a_mystery_with_only_a_title_can_be_prepared(cast):
    content.write_entry(cast.dean, "mysteries", "", {"title": "Who?"})
    assert inquiries.prepare_mystery(cast.dean, "who").slots.count() == 5
    assert not Encounter.objects.exists()


def test_z7_a_hidden_line_gives_up_its_face_and_a_blank_face_takes_nothing(ship):
    content.upload_pack(ship.dean, SALT)
    content.hide_entry(ship.dean, "ties", "Which of you cut the line?", hidden=True)
    uid = sailors.sign_on(ship.player, "Tam").uid
    sailors.roll_for_lists(ship.player, uid, ScriptedDice(6, 2, 3, 1))
    assert [each.text for each in Pick.objects.filter(sailor__uid=uid)] == [
        "Twice",
        "Lookout",
        "",
        "",
    ]
    assert ties.tie(ship.player, uid, ship.joss).question == "What lies between you?"
