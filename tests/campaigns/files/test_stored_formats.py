"""Both demos as each format wrote them. Never write these afresh: migrate, and add new ones."""

import gzip
import json
from pathlib import Path

import pytest

from campaigns.files import character_imports
from campaigns.files.records.all_types import record_types
from campaigns.games.interface import game_of
from campaigns.improvise.ideas import IdeaKind, draw_idea
from campaigns.inquiries.actions import prepare_mystery
from campaigns.models import Attachment, DeanNotes, ImportedNote, MapOnTv, Pin, PlanItem, UsedIdea
from campaigns.models.inquiries import Inquiry
from campaigns.plan.actions import prepared_scenes
from rules.engine.dice import ScriptedDice
from rules.log.history import visible_cards
from rules.models import Card, Seat
from rules.packs.improv import starter_tables
from rules.packs.ink.loading import starter
from tests.browser.harness.server import Server
from tests.support.cast import client_for
from tests.support.processes.live_client import Screen, client
from tests.support.processes.servers import async_test
from tests.support.setups.campaign_files import exported, imported, records_in

HERE = Path(__file__).parents[2]
FORMATS = [1, 2, 3, 4, 5]
GAMES = ["ink", "salt"]
NAMES = {"ink": "Ysolde", "salt": "Maren Tull"}


def with_present_names(record):
    """Before format 4, a card had one confidant at most."""
    if "confidant" in record:
        record = dict(record)
        record["confidants"] = record.pop("confidant") or ""
    return record


def assert_holds(new, old):
    """A later format may add fields and types, but loses none."""
    kinds = {each.get("type") for each in old[1:-1]}
    kept = [each for each in new[1:-1] if each["type"] in kinds]
    records = [with_present_names(each) for each in old[1:-1]]
    assert [
        {key: now[key] for key in was} for now, was in zip(kept, records, strict=True)
    ] == records


def assert_whispers_and_marks_survive(new, old):
    """Each whisper keeps its player. A Seat that had no unread mark has read everything."""
    whispers = {each["uid"]: each["confidant"] for each in old if each.get("confidant")}
    seats = {each["uid"]: each for each in new if each.get("type") == "seat"}
    for card in (each for each in new if each.get("uid") in whispers):
        assert card["sealed"]
        assert seats[card["confidants"]]["role"] == "player"
    if not any("read_to" in each for each in old):
        assert {each["read_to"] for each in seats.values()} == {new[1]["revision"]}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_old_whisper_reaches_its_own_player_alone(db, version):
    dean = imported((HERE / f"format_{version}" / "ink.bloodink").read_bytes())
    whisper = Card.objects.get(table=dean.table, kind="remark", sealed=True)
    players = dean.table.members().filter(role=Seat.Role.PLAYER)
    hearers = [each.title for each in players if whisper in visible_cards(each)]
    assert hearers == [whisper.state["speaker"]]


@pytest.mark.parametrize("version", FORMATS)
@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_imports_whole(db, game, version):
    data = (HERE / f"format_{version}" / f"{game}.bloodink").read_bytes()
    dean = imported(data)
    new, old = records_in(exported(dean)), records_in(data)
    assert_holds(new, old)
    assert_whispers_and_marks_survive(new, old)
    assert NAMES[game] in client_for(dean).get(f"/c/{dean.table.uid}/table/").text


def test_the_newest_samples_hold_the_plan_maps_and_imports():
    for game in GAMES:
        records = records_in((HERE / f"format_{FORMATS[-1]}" / f"{game}.bloodink").read_bytes())
        types = {record_types()[each["type"]].stored_in for each in records[1:-1]}
        assert types >= {PlanItem, DeanNotes, UsedIdea, Attachment, Pin, MapOnTv, ImportedNote}


@pytest.mark.parametrize("game", GAMES)
def test_an_older_campaign_gets_the_improvising_tables(db, game):
    dean = imported((HERE / "format_3" / f"{game}.bloodink").read_bytes())
    idea = draw_idea(dean.table, IdeaKind.RUMOUR, ScriptedDice(1))
    assert idea.text == starter_tables(game).rumours[0].name


def test_an_older_campaigns_ready_made_mystery_arrives_as_a_plan(db):
    dean, mystery = (
        imported((HERE / "format_1" / "ink.bloodink").read_bytes()),
        starter().mysteries[0],
    )
    Inquiry.objects.filter(table=dean.table).update(closed=True)
    prepare_mystery(dean, mystery.key)
    assert [each.title for each in prepared_scenes(dean.table)] == [s.name for s in mystery.scenes]


@pytest.mark.parametrize("game", GAMES)
def test_a_character_arrives_whole(cast, ship, game):
    here, data = (
        {"ink": cast, "salt": ship}[game],
        (HERE / "format_1" / f"{game}.json").read_bytes(),
    )
    character_imports.import_character(here.dean, data)
    *_, newest = game_of(here.table).characters_in_play(here.table)
    again, old = (
        client_for(here.dean).get(here.url("character_file", newest.uid)).json(),
        json.loads(data),
    )
    assert old["character"].pop("notes") in again["character"]["notes"]
    assert old["character"].items() <= again["character"].items()
    assert len(again["lines"]) == len(old["lines"]) > 3


@pytest.mark.slow
@pytest.mark.parametrize("version", FORMATS)
@async_test
async def test_a_database_opens_whole_and_its_deans_are_still_signed_in(tmp_path, version):
    samples = HERE / f"format_{version}"
    (tmp_path / "bloodink.db").write_bytes(
        gzip.decompress((samples / "bloodink.db.gz").read_bytes())
    )
    server = Server(tmp_path, DATABASE_URL="", BLOODINK_SECRET_KEY=f"the key of format {version}")
    try:
        async with client() as http:
            for game, (table, session) in json.loads((samples / "deans.json").read_text()).items():
                dean = await Screen(http, f"http://127.0.0.1:{server.port}", table, session).open()
                async with http.get(dean.address("export/whole/"), headers=dean.headers) as file:
                    old = records_in((samples / f"{game}.bloodink").read_bytes())
                    new = records_in(await file.read())
                assert_holds(new, old)
                assert_whispers_and_marks_survive(new, old)
                assert (await dean.tap("say/", text="Still here"))[0] == 200
    finally:
        server.stop()
