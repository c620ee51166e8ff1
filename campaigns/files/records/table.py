"""Export records for the Table, its Seats and its log, in either game."""

from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, Field

from campaigns import models as campaigns
from campaigns.files.records.fields import (
    Count,
    Name,
    Record,
    Reference,
    RowRecord,
    SmallCount,
    StoredState,
    Uid,
    between,
    one_of,
    up_to,
)
from campaigns.games.interface import all_games
from rules import models as rules
from rules.terms import TERMS

MAX_SESSIONS = 5000


def _check_house_rules(chosen: dict[str, str]) -> dict[str, str]:
    """Accept either game's house rules, since a field is checked without its Table's `game`."""
    known = [game.switches for game in all_games().values()]
    for key, answer in chosen.items():
        if not any(key in switches and answer in switches[key].answers for switches in known):
            raise ValueError(f"there is no house rule {key}: {answer}")
    return chosen


class TableRecord(Record):
    stored_in = rules.Table

    game: Annotated[str, one_of(*TERMS)]
    revision: Count
    setup_revision: Annotated[Count, Field(alias="rearranged")]
    house_rules: Annotated[dict[str, str], AfterValidator(_check_house_rules)]
    paused: bool
    session: Annotated[int, between(0, MAX_SESSIONS)]
    in_session: bool
    day: Count
    hours: Count
    scene: Count
    scene_name: Name
    elsewhere: list[Uid] = Field(default_factory=list)
    earlier_scenes: dict[Uid, Count] = Field(default_factory=dict)
    closed_at: Count
    on_show: Reference
    shown_at: Count


class CampaignRecord(Record):
    stored_in = campaigns.Campaign

    name: Name
    kind: Annotated[str, one_of(*campaigns.Campaign.Kind)]
    archived: bool


class PackVersionRecord(Record):
    stored_in = rules.PackVersion

    content: str
    summary: str


class SeatRecord(RowRecord):
    stored_in = rules.Seat

    role: Annotated[str, one_of(*rules.Seat.Role)]
    name: Name
    # An older file has none, and the importer then takes everything as read.
    read_to: Count | None = None


class CardRecord(RowRecord):
    stored_in = rules.Card

    kind: Annotated[str, up_to(20)]
    # The importer checks it against the card's kind.
    state: StoredState
    position: Count
    spotlit: Count | None
    subject: Reference
    parent: Uid | None
    sealed: bool
    confidants: Annotated[str, Field(pattern=r"^([a-z0-9]{12}( |$))*$")]
    words: str
    session: Count
    scene_name: Name
    kept: bool


class OfferRecord(RowRecord):
    stored_in = rules.Offer

    card: Uid
    subject: Reference
    kind: Annotated[str, up_to(12)]
    about: Reference


class EditConflictRecord(RowRecord):
    stored_in = rules.EditConflict

    row: Reference
    field: Annotated[str, up_to(30)]
    text: str
    base: str | None = None
    writer: Uid | None = None


class CharacterImportRequestRecord(RowRecord):
    stored_in = campaigns.CharacterImportRequest

    seat: Uid
    content: str


class EntryRecord(Record):
    stored_in = rules.Entry

    revision: Count
    card: Uid
    seat: Uid | None
    subject: Reference
    summary: str
    # Not validated, since nothing reads it.
    payload: Any
    version: SmallCount
    undo: Annotated[str, one_of(*rules.Undo)]
    at: AwareDatetime
    undoes: list[Count]


class ChangeRecord(Record):
    stored_in = rules.Change

    entry: Count
    kind: Annotated[str, one_of(*rules.Change.Kind)]
    model: Annotated[str, up_to(40)]
    row: Reference
    field: Annotated[str, up_to(30)]
    # The importer checks both against the changed field.
    before: Any
    after: Any
