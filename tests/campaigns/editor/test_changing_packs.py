"""Whatever becomes of the pack, the table plays on and every sheet stays whole."""

import random
import re
from dataclasses import replace

import pytest

from campaigns.editor import actions as editor
from campaigns.games.interface import all_games, game_of
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import slot_answers
from campaigns.live.snapshot import TableSnapshot
from rules import packs
from rules.engine.dice import ScriptedDice
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.inquiries import InquiryKind
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.packs.editing import PackDraft
from rules.packs.files import write_pack
from rules.packs.ink import loading
from sheets.ink.fights.bestiary import bestiary_entries
from sheets.ink.magic import actions as magic
from sheets.ink.making import actions as making
from sheets.ink.making.holdings import MakingStep
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.pigmentations.tree import tree_of
from sheets.models import Encounter, Flaw, Scholar, Skill, Talent
from sheets.models.salt import SailorPick
from sheets.salt.sailors import making as sailors
from sheets.salt.sailors import ties
from tests.packs import INK, SALT
from tests.support import dice
from tests.support.cast import UserFactory, client_for
from tests.support.routes import campaign_routes, requests_about_corvin

EMPTY = {
    "ink": b"{version: 1, name: Nothing, end: true}",
    "salt": b"{version: 1, game: salt, name: Nothing, end: true,"
    b" lists: [{title: A}, {title: B}, {title: C}, {title: D}]}",
}
OTHER = {"ink": INK, "salt": SALT}


def all_hidden(table):
    draft = PackDraft(packs.whole_pack_of(table))
    for chapter in packs.whole_pack_of(table).chapters():
        for section in (each for each in chapter.sections if each.can_hide):
            for entry in draft.entries(section):
                entry["hidden"] = True
    return write_pack(draft.validated()).encode()


def swap(dean, how):
    table = dean.table
    data = (
        all_hidden(table) if how == "hidden" else (EMPTY if how == "empty" else OTHER)[table.game]
    )
    editor.upload_pack(dean, data)


def sheets(dean):
    """Of a tree, only what has been taken belongs to the sheet."""
    game, found = game_of(dean.table), []
    for character in game.characters_in_play(dean.table):
        sheet = game.sheet(TableSnapshot(dean.table_id), dean, character)
        if tree := getattr(sheet, "tree", None):
            taken = {replace(node, needs=()) for row in tree.levels for node in row if node.taken}
            sheet = replace(sheet, tree=taken, pack="")
        found.append(sheet)
    return found


@pytest.mark.parametrize("how", ["empty", "other", "hidden"])
@pytest.mark.parametrize("game", all_games())
@pytest.mark.slow
def test_the_demo_keeps_every_sheet_and_every_page_opens(db, game, how):
    dice.load()
    dean = all_games()[game].build_demo()
    Seat.objects.filter(pk=dean.pk).update(user=UserFactory())
    dean.refresh_from_db()
    before = sheets(dean)
    swap(dean, how)
    assert sheets(dean) == before
    assert len(before) >= len(list(dean.table.members())) - 1

    browser, table = client_for(dean), dean.table
    paths = {
        "/" + pattern.replace("<uid:table>", table.uid).replace("<uid:scholar>", each.uid)
        for pattern in campaign_routes(["", game]).values()
        for each in game_of(table).characters_in_play(table)
    }
    opened = [browser.get(path) for path in paths if "<" not in path]
    assert all(page.getvalue() for page in opened if page.status_code == 200)
    for chapter in packs.whole_pack_of(table).chapters():
        asked = {"section": chapter.sections[0].key}
        assert browser.get(f"/c/{table.uid}/content/", asked).status_code == 200


@pytest.mark.slow
def test_no_action_crashes_with_an_empty_pack(cast):
    requests, dean = requests_about_corvin(cast), client_for(cast.dean)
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
        made = making.make_random_scholar(cast.dean, random.Random(seed), f"Number {seed}")
        flaws = {each.name for each in Flaw.objects.filter(scholar=made)}
        assert (made.class_key, flaws, made.xp) == (
            ("occultist", {"No", "Pedant"}, 0) if how == "other" else ("", set(), 0)
        )
    making.fill_at_random(cast.player, cast.margot, random.Random(1))
    for scholar in (cast.margot, cast.corvin):
        for step in (*MakingStep, "Finish"):
            page = client_for(cast.dean).get(cast.url("make", scholar), {"step": step})
            assert page.status_code == 200
            assert not re.search(r"Chapel Foundling|Gambler|\bVain\b", page.text)


def test_a_hidden_class_is_closed_to_newcomers_and_still_serves_whoever_has_it(cast):
    making.choose(cast.player, cast.margot, "class", "bloodbound")
    editor.hide_entry(cast.dean, "bloodbound", "", hidden=True)
    with pytest.raises(Refusal, match="no such Class"):
        making.choose(cast.other_player, cast.corvin, "class", "bloodbound")
    making.choose(cast.player, cast.margot, "class_skill", "athletics")
    assert Skill.objects.get(key="athletics").tags == ["Mobility"]


def test_a_draft_can_give_up_a_skill_that_has_since_been_hidden(cast):
    making.choose(cast.player, cast.margot, "class", "bloodbound")
    making.choose(cast.player, cast.margot, "class_skill", "athletics")
    editor.hide_entry(cast.dean, "bloodbound-skills", "Athletics", hidden=True)
    page = client_for(cast.player).get(cast.url("make", cast.margot), {"step": "Skills"})
    assert "Athletics <small>No longer offered" in page.text
    making.choose(cast.player, cast.margot, "class_skill", "athletics")
    with pytest.raises(Refusal):
        making.choose(cast.player, cast.margot, "class_skill", "athletics")


def test_a_tree_closes_up_around_a_hidden_pigmentation(cast):
    making.choose(cast.player, cast.margot, "class", "occultist")
    pigmentations.take_pigmentation(cast.dean, cast.margot, "marginalia", ruling=True)
    for name in ("Marginalia", "Night Reading"):
        editor.hide_entry(cast.dean, "occultist-tree", name, hidden=True)
    tree = tree_of(Scholar.objects.get(uid=cast.margot), loading.pack_of(cast.table), cast.table)
    assert (tree.node("marginalia").state, tree.node("evil-eye").state) == ("taken", "open")
    with pytest.raises(Refusal, match="not in this Scholar’s tree"):
        tree.node("night-reading")


def test_a_mastery_of_a_hidden_family_can_be_raised_but_not_begun(cast):
    making.spend_xp(cast.player, cast.margot, PurchaseKind.MASTERY, "blades")
    editor.hide_entry(cast.dean, "weapon_families", "Blades", hidden=True)
    making.spend_xp(cast.player, cast.margot, PurchaseKind.MASTERY, "blades")
    assert Talent.objects.get(key="blades").die == 6
    with pytest.raises(Refusal, match="not on offer"):
        making.spend_xp(cast.other_player, cast.corvin, PurchaseKind.MASTERY, "blades")


def test_with_no_table_to_roll_on_the_dean_is_asked_instead(cast):
    spell = magic.grant_spell(cast.dean, cast.corvin, "Inkfall").uid
    swap(cast.dean, "hidden")
    assert bestiary_entries(cast.table) == []
    with pytest.raises(Refusal, match="table is empty"):
        magic.misspell(cast.dean, cast.corvin_rolls(8, spell=spell).uid, ScriptedDice(1))
    cast.set(cast.corvin, spell_slots=2)
    study = inquiries.open_inquiry(cast.dean, InquiryKind.SPELL, "Hush", scholar_uid=cast.corvin)
    slot = study.slots.get(number=2)
    slot_answers.set_rolled(cast.dean, slot.uid, rolled=True)
    slot_answers.answer_slot(cast.dean, slot.uid, "At leisure")
    assert study.slots.get(number=2).text == "At leisure"


def test_a_mystery_with_only_a_title_can_be_prepared(cast):
    editor.write_entry(cast.dean, "mysteries", "", {"title": "Who?"})
    assert inquiries.prepare_mystery(cast.dean, "who").slots.count() == 5
    assert not Encounter.objects.exists()


def test_z7_a_hidden_line_gives_up_its_face_and_a_blank_face_takes_nothing(ship):
    editor.upload_pack(ship.dean, SALT)
    editor.hide_entry(ship.dean, "ties", "Which of you cut the line?", hidden=True)
    uid = sailors.make_sailor(ship.player, "Tam").uid
    sailors.roll_for_lists(ship.player, uid, ScriptedDice(6, 2, 3, 1))
    assert [each.text for each in SailorPick.objects.filter(sailor__uid=uid)] == [
        "Twice",
        "Lookout",
        "",
        "",
    ]
    assert ties.make_tie(ship.player, uid, ship.joss).question == "What lies between you?"
