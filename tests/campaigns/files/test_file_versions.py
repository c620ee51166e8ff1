"""Files and card states from an earlier version reach the code in today's shape."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from django.db import models
from pydantic import ValidationError

from campaigns.files.characters import read_character
from campaigns.files.formats import CAMPAIGN, FileFormat
from campaigns.files.records import table
from campaigns.files.records.all_types import record_types
from rules.engine.refusal import Refusal
from rules.log import cards
from rules.models import Card
from tests.support.setups.campaign_files import exported, file_of, imported, records_in

SEAT = {"type": "seat", "uid": "a" * 12, "removed": False, "revision": 0, "role": "dean"}


def test_a_new_field_takes_one_line_and_an_old_record_still_reads():
    class Seat(table.SeatRecord):
        last_read: int = 0

    seat = CAMPAIGN.read(SEAT | {"name": "Dee"}, 1, {"seat": Seat}, "Line 5")
    assert (seat.name, seat.last_read) == ("Dee", 0)


def test_a_record_passes_through_each_upgrader_from_its_own_version_on():
    def renamed(old, new):
        return lambda values: {new: values.pop(old), **values}

    later = FileFormat("later", 4, {1: renamed("who", "title"), 3: renamed("title", "name")})
    for version, key in ((1, "who"), (2, "title"), (3, "title"), (4, "name")):
        assert later.read(SEAT | {key: "Dee"}, version, record_types(), "Line 5").name == "Dee"
    with pytest.raises(Refusal, match="Line 5: it is not a record of version 1"):
        later.read(SEAT | {"name": "Dee"}, 1, record_types(), "Line 5")


def test_a_card_is_upgraded_as_it_is_read_and_written_with_its_version(monkeypatch):
    monkeypatch.setattr(cards, "_KINDS", {})

    @dataclass(frozen=True)
    class Poem(cards.CardState, kind="versioned_poem"):
        upgraders = (lambda stored: {"lines": stored.pop("text").split("/")},)

        lines: tuple[str, ...]

    old = Card(kind=Poem.kind, state={"text": "one/two"})
    assert (Poem.of(old), old.state) == (Poem(("one", "two")), {"text": "one/two"})
    assert Poem.of(old).dump() == {"lines": ["one", "two"], "version": 2}
    assert Poem.of(Card(kind=Poem.kind, state=Poem.of(old).dump())) == Poem.of(old)
    for state, message in (({"version": 3}, "no such version"), ({}, "not a card of version 1")):
        with pytest.raises(Refusal, match=message):
            cards.validate_imported_state(Poem.kind, state, "Line 9")


def test_no_record_takes_more_text_than_its_column_holds():
    for record in record_types().values():
        for name in record.model_fields:
            column = record.stored_in._meta.get_field(name)
            if isinstance(column, models.CharField):
                with pytest.raises(ValidationError):
                    record.check_value(name, "a" * (column.max_length + 1))


def test_a_campaign_holds_only_its_own_games_records(cast):
    records = records_in(exported(cast.dean))
    records[1]["game"] = "salt"
    records = [each for each in records if each.get("type") != "packcopy"]
    with pytest.raises(Refusal, match="this game has no scholar"):
        imported(file_of(records))


def test_a_characters_lines_still_name_each_other_under_their_new_uids(cast):
    data = (Path(__file__).parents[2] / "format_1" / "ink.json").read_bytes()
    old, new = json.loads(data)["lines"], read_character(data, cast.table).lines
    uids = {was["uid"]: now.uid for was, now in zip(old, new, strict=True)}
    assert not uids.keys() & uids.values()
    assert any(each["key"] in uids for each in old)
    assert [each.key for each in new] == [uids.get(each["key"], each["key"]) for each in old]
