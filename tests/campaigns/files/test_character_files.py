import json
import random
from dataclasses import replace

import pytest

from campaigns.access import actions as access
from campaigns.autosave import actions as autosave
from campaigns.files import character_imports
from campaigns.files.characters import read_character
from campaigns.games.interface import game_of
from campaigns.home import actions as home
from campaigns.models import CharacterImportRequest
from campaigns.story.faces.actions import set_portrait
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.character.tracks import SHOWN_TRACKS
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Offer
from sheets.ink.debts import actions as debts
from sheets.ink.magic import actions as magic
from sheets.ink.making import actions as making
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.roster import actions as roster
from sheets.models import Scholar, Spell, Talent
from sheets.models.salt import Sailor
from sheets.salt.sailors import ties
from tests.support.cast import client_for, picture


def download(cast, seat, uid):
    return client_for(seat).get(cast.url("character_file", uid))


def nameless(data):
    """Without the uids, which each copy has its own of."""
    text = data.decode()
    for line in json.loads(text)["lines"]:
        text = text.replace(line["uid"], "")
    return json.loads(text)


@pytest.fixture
def margot(cast):
    making.choose(cast.player, cast.margot, "class", "occultist")
    making.fill_at_random(cast.player, cast.margot, random.Random(1))
    pigmentations.take_pigmentation(cast.dean, cast.margot, "marginalia", ruling=True)
    cast.set(cast.margot, spell_slots=2, stress=3, xp=1)
    spell = magic.grant_spell(cast.dean, cast.margot, key="cutting-remark")
    making.spend_xp(cast.dean, cast.margot, PurchaseKind.SPELL_MASTERY, spell.uid, ruling=True)
    debts.record_debt(cast.player, cast.margot, cast.corvin, "A thesis", owes=False)
    set_portrait(cast.player, cast.margot, picture())
    autosave.save_text(cast.player, cast.margot, "notes", "Élodie’s\nletter", seen="")
    return download(cast, cast.player, cast.margot).content


def test_a_scholar_comes_back_equal_and_as_often_as_wanted(cast, margot):
    elsewhere = cast.stranger
    for _ in range(2):
        character_imports.import_character(elsewhere, margot)
    for copy in Scholar.objects.filter(table=elsewhere.table):
        path = cast.url("character_file", copy.uid).replace(cast.table.uid, elsewhere.table.uid)
        assert nameless(client_for(elsewhere).get(path).content) == nameless(margot)
        mastery = Talent.objects.get(scholar=copy, kind=Talent.Kind.SPELL_MASTERY)
        assert Spell.objects.get(scholar=copy, uid=mastery.key).name == "Cutting Remark"
    assert Scholar.objects.filter(table=elsewhere.table).count() == 2


@pytest.mark.parametrize("admit", [True, False])
def test_a_copy_joins_another_campaign_only_with_its_deans_consent(cast, margot, admit):
    there = access.take_seat(cast.stranger.table, cast.player.user, "Pat")
    copy = cast.url("character_file", cast.margot), {"to": there.table.uid, "tap": "double"}
    page, _ = (client_for(cast.player).post(*copy, follow=True) for _ in range(2))
    assert "Margot is waiting for the Dean of Elsewhere" in page.text
    assert not Scholar.objects.filter(table=there.table).exists()
    assert "Margot is waiting" in client_for(there).get(f"/c/{there.table.uid}/keeping/").text
    with pytest.raises(Refusal, match="already waiting"):
        character_imports.import_character(there, margot)
    uid = CharacterImportRequest.objects.get().uid
    with pytest.raises(Refusal, match="Only the Dean"):
        character_imports.answer_import_request(there, uid, admit=True)
    review = client_for(cast.stranger).get(f"/c/{there.table.uid}/arrivals/{uid}/").text
    assert all(each in review for each in ("Stress 3", "Marginalia", "Is owed by Corvin"))
    character_imports.answer_import_request(cast.stranger, uid, admit=admit)
    assert [each.player for each in Scholar.objects.filter(table=there.table)] == [there] * admit
    story = Entry.objects.filter(table=there.table).order_by("revision")
    assert [each.summary for each in story][-2:] == [
        "Pat brings Margot from another table",
        "The Dean admits Margot" if admit else "The Dean turns Margot away",
    ]
    assert not Offer.objects.filter(table=there.table, removed=False).exists()


def test_the_deans_review_leaves_out_the_token_whatever_the_tracks_are_called(
    cast, margot, monkeypatch
):
    for key, label in (("token", "Favour"), ("roaches", "Iron Tokens")):
        monkeypatch.setitem(SHOWN_TRACKS, key, replace(SHOWN_TRACKS[key], label=label))
    review = "\n".join(game_of(cast.table).check_and_describe(read_character(margot, cast.table)))
    assert "Iron Tokens" in review
    assert "Favour" not in review
    assert "Spells: Cutting Remark" in review


def test_nobody_copies_to_a_table_that_they_do_not_sit_at(cast):
    to = {"to": cast.stranger.table.uid}
    page = client_for(cast.player).post(cast.url("character_file", cast.margot), to)
    assert (page.status_code, "no seat at that table" in page.text) == (422, True)


def test_a_borrower_cannot_take_away_the_notes(cast):
    roster.lend_scholar(cast.dean, cast.margot, cast.other_player.uid)
    assert download(cast, cast.other_player, cast.margot).status_code == 404


def test_an_arrival_can_be_undone_whole(cast, margot):
    character_imports.import_character(cast.dean, margot)
    cast.undo(Card.objects.latest("pk"))
    assert Scholar.objects.filter(table=cast.table, removed=False).count() == 2


def test_a_sailor_keeps_their_picks_and_their_ties_become_notes(ship):
    tie = ties.make_tie(ship.player, ship.maren, ship.joss)
    autosave.save_text(ship.player, tie.uid, "answer", "My brother.", seen="")
    elsewhere = home.start_campaign(None, "Gil", "The Petrel", game="salt")
    character_imports.import_character(elsewhere, download(ship, ship.player, ship.maren).content)
    copy = Sailor.objects.get(table=elsewhere.table)
    assert (copy.number, copy.picks.all()[1].text) == (4, "The navigator")
    assert copy.notes == f"A tie to Joss: {tie.question} My brother."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_is_the_same_scholar(cast, margot, encoding):
    character_imports.import_character(
        cast.stranger, margot.decode().replace("\n", "\r\n").encode(encoding)
    )
    assert Scholar.objects.get(table=cast.stranger.table).notes == "Élodie’s\nletter"


def test_a_file_saved_in_an_older_encoding_says_so(cast):
    text = download(cast, cast.player, cast.margot).content.decode().replace("Margot", "Zoë")
    with pytest.raises(Refusal, match="Save it again as UTF-8"):
        character_imports.import_character(cast.dean, text.encode("cp1252"))


def test_a_wrong_file_names_its_cause_and_brings_nobody(cast, margot):
    for data, message in (
        (margot[:900], r"Line \d+, column \d+: the file is cut off"),
        (margot.replace(b'"version": 1', b'"version": 7'), "format version 7"),
        (margot.replace(b'"game": "ink"', b'"game": "salt"'), "for Blood & Salt"),
        (margot.replace(b'"die": 4', b'"die": 5'), "lines › 0 › skill › die"),
        (margot.replace(b'"stress": 3', b'"stress": 19'), "more Stress than slots"),
        (margot.replace(b'"kind": "pigmentation"', b'"kind": "ability"'), "no ability called"),
        (margot.replace(b"Margot", b"M\\u0000"), "null character"),
        (margot.replace(b"Margot", b"M\\ud800"), "The file"),
        (margot.replace(b'"Margot"', b'" "'), "scholar › name: it is empty"),
        (margot.replace(b"letter", b"x" * 20_000), "notes: it is over 20,000 characters"),
        (margot.replace(b'"amount": 1', b'"amount": 99'), "amount must be from 0 to 10"),
        (b"[" * 100_000, "not a character’s file"),
        (b"\x89PNG\r\n", "not a character’s file"),
        (b" " * 1_000_001, "at most 1 MB"),
    ):
        with pytest.raises(Refusal, match=message):
            character_imports.import_character(cast.stranger, data)
    assert not Scholar.objects.filter(table=cast.stranger.table).exists()
