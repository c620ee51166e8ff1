"""What a campaign may hold, and that what it holds can be imported."""

import io
import random
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.versions import erasure
from campaigns.files import character_imports, importing, quota, unpacking
from campaigns.games.interface import all_games
from campaigns.models import Campaign, CharacterImportRequest, Page, PageVersion, Picture
from campaigns.sessions import actions as sessions
from campaigns.story.faces.actions import set_portrait
from campaigns.story.posts import actions as posts
from rules.engine.refusal import Refusal
from rules.models import Entry, Table
from sheets.models import Portrait
from tests.support.cast import client_for, picture
from tests.support.setups.campaign_files import (
    assert_survives_export,
    exported,
    file_of,
    imported,
    records_in,
)
from tests.support.setups.chronicle_pages import HANDOUT, NOTE, jot, write


def fill(cast, monkeypatch):
    monkeypatch.setattr(quota, "MAX_STORED_BYTES", quota.bytes_stored(cast.table))


def test_pictures_words_and_the_log_are_counted_in_bytes_for_their_own_table(cast):
    page, elsewhere = jot(cast.dean, HANDOUT, "Map"), quota.bytes_stored(cast.stranger.table)
    before, entries = quota.bytes_stored(cast.table), Entry.objects.count()
    write(cast.dean, page, "図" * 100)
    write(cast.dean, page, "")
    write(cast.dean, page.sealed, "x" * 50)
    chronicle.set_picture(cast.dean, page.uid, picture())
    set_portrait(cast.player, cast.margot, picture())
    cast.roll(5)
    pictures = len(Picture.objects.get().image) + len(Portrait.objects.get().image)
    log = (Entry.objects.count() - entries) * quota.ENTRY_BYTES
    assert quota.bytes_stored(cast.table) - before == 300 + 50 + pictures + log
    assert quota.bytes_stored(cast.stranger.table) == elsewhere


def test_the_dean_is_told_how_full_the_campaign_is(cast):
    Picture.objects.create(table=cast.table, image=bytes(2 * quota.MB))
    page = client_for(cast.dean).get(cast.url("keeping")).text
    assert re.search(r"take 2\.\d\sMB of the 300\.0\sMB", page)


def test_a_full_campaign_takes_no_portrait_or_character(cast, monkeypatch):
    data = client_for(cast.player).get(cast.url("character_file", cast.margot)).content
    fill(cast, monkeypatch)
    with pytest.raises(Refusal, match=r"full.*To make room"):
        set_portrait(cast.player, cast.margot, picture())
    with pytest.raises(Refusal, match="full"):
        character_imports.import_character(cast.player, data)
    assert (Portrait.objects.count(), CharacterImportRequest.objects.count()) == (0, 0)


def test_a_full_campaign_takes_no_picture_or_page_until_room_is_made(cast, monkeypatch):
    old, new = (jot(cast.dean, HANDOUT, title).uid for title in ("Old map", "New map"))
    chronicle.set_picture(cast.dean, old, picture())
    fill(cast, monkeypatch)
    with pytest.raises(Refusal, match="full"):
        chronicle.set_picture(cast.dean, new, picture((9, 9)))
    posts.say(cast.player, "The log counts too")
    with pytest.raises(Refusal, match="full"):
        chronicle.get_or_create_page(cast.player, NOTE, "One more")
    assert (Picture.objects.count(), Page.objects.filter(title="One more").count()) == (1, 0)
    chronicle.set_picture(cast.dean, old, None)
    erasure.erase_version(cast.dean, old, PageVersion.objects.get().pk)
    chronicle.set_picture(cast.dean, new, picture((9, 9)))
    assert jot(cast.player, NOTE, "One more", "Words").text == "Words"


def test_a_full_campaigns_pages_can_be_written_on_until_the_reserve_is_gone(cast, monkeypatch):
    page = jot(cast.player, NOTE, "Suspects", "a" * 100)
    fill(cast, monkeypatch)
    monkeypatch.setattr(quota, "WRITING_RESERVE", 250)
    for letter in "bc":
        write(cast.player, page, letter * 100)
    with pytest.raises(Refusal, match="full"):
        write(cast.player, page, "d" * 100)
    assert Page.objects.get(pk=page.pk).text == "c" * 100


def test_earlier_pictures_travel_but_not_those_of_another_persons_private_note(cast):
    public, private = jot(cast.player, NOTE, "Map"), jot(cast.player, NOTE, "Mine", private=True)
    for page in (public, private):
        chronicle.set_picture(cast.player, page.uid, picture((9, 9)))
        chronicle.set_picture(cast.player, page.uid, None)
    copy = imported(exported(cast.dean))
    pictures = Picture.objects.filter(table=copy.table).values_list("uid", flat=True)
    assert list(pictures) == [PageVersion.objects.get(table=cast.table, row=public.uid).picture]


def test_play_goes_on_in_a_full_campaign_and_never_measures_it(cast, monkeypatch):
    monkeypatch.setattr(quota, "MAX_STORED_BYTES", 0)
    monkeypatch.setattr(quota, "WRITING_RESERVE", 0)
    before = cast.revision
    with CaptureQueriesContext(connection) as queries:
        sessions.start_session(cast.dean)
        cast.undo(cast.roll(5))
        cast.foe("Someone new")
        posts.say(cast.player, "Onward")
        assert client_for(cast.player).post(cast.url("x_card")).status_code == 200
        sessions.end_session(cast.dean)
    assert cast.revision >= before + 7
    assert not [each for each in queries if "LENGTH" in each["sql"]]


@pytest.mark.parametrize("game", all_games())
def test_the_import_page_fits_a_full_campaign_with_a_log_of_half_a_million(db, game):
    dean = all_games()[game].build_demo()
    entries = Entry.objects.filter(table=dean.table).count()
    records = records_in(exported(dean))
    log = [each for each in records if each.get("type") in ("card", "offer", "entry", "change")]
    times, pictures = 500_000 / entries, quota.MAX_STORED_BYTES + quota.WRITING_RESERVE
    assert len(file_of(log)) * times + pictures * 1.05 < unpacking.MAX_BYTES
    assert len(str(log)) * times + pictures * 4 / 3 < unpacking.MAX_UNPACKED_BYTES
    assert len(log) * times < unpacking.MAX_LINES
    assert sum(each["type"] != "change" for each in log) * times < importing.MAX_KEYS_IN_MEMORY


@pytest.mark.slow
@pytest.mark.postgres
def test_the_largest_picture_that_can_be_stored_comes_back(cast):
    noise, file = random.Random(1).randbytes(1600 * 1600 * 4), io.BytesIO()
    Image.frombytes("RGBA", (1600, 1600), noise).save(file, "PNG", compress_level=0)
    chronicle.set_picture(cast.player, jot(cast.player, NOTE, "Static").uid, file)
    assert len(Picture.objects.get().image) > 3 * quota.MB
    assert_survives_export(cast.dean)


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (unpacking, "MAX_UNPACKED_BYTES"),
        (unpacking, "MAX_LINES"),
        (importing, "MAX_KEYS_IN_MEMORY"),
    ],
)
def test_a_file_past_the_pages_limits_is_left_to_the_command(
    cast, monkeypatch, tmp_path, module, limit
):
    cast.undo(cast.roll(5))
    data, path = exported(cast.dean), tmp_path / "old.bloodink"
    path.write_bytes(data)
    monkeypatch.setattr(module, limit, 5)
    monkeypatch.setattr(importing, "BATCH_ROWS", 1)
    with pytest.raises(Refusal, match="bloodink import FILE"):
        imported(data)
    assert Table.objects.count() == Campaign.objects.count() == 2
    dean = importing.import_any_size(path)
    assert (dean.user, records_in(exported(dean))) == (None, records_in(data))


def test_long_lines_are_written_a_few_at_a_time(cast):
    records = records_in(exported(cast.dean))
    entries = [each for each in records if each.get("type") == "entry"]
    for entry in entries:
        entry["summary"] = "x" * quota.MB
    with CaptureQueriesContext(connection) as queries:
        imported(file_of(records))
    assert sum('INTO "rules_entry" ' in each["sql"] for each in queries) == len(entries)
