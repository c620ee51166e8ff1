"""Export records for Blood & Salt. A `Portable…` class has the fields of a character's file."""

from typing import Annotated

from campaigns.files.records.chronicle import PersonRecord
from campaigns.files.records.fields import (
    Count,
    Name,
    Record,
    Reference,
    RowRecord,
    SmallCount,
    Uid,
    between,
    one_of,
    up_to,
)
from rules.engine import salt
from rules.terms import SALT
from sheets.models import salt as models

Question = Annotated[str, up_to(models.QUESTION_LENGTH)]


class SaltRow(RowRecord):
    game_key = SALT.key


class PortableSailor(Record):
    stored_in = models.Sailor

    name: Name
    number: Annotated[int | None, one_of(None, *salt.NUMBERS)]
    notes: str


class SailorRecord(SaltRow, PortableSailor):
    player: Uid | None
    portrait: Reference = ""
    fate: Annotated[str, one_of("", *models.Sailor.Fate)]
    list_dice: list[Annotated[int, between(1, salt.SIDES)]]
    helped_by: list[str]
    conditions: dict[Name, bool] = {}
    has_rolled: bool
    rolled_at: Count
    own_dice: bool


class PortablePick(Record):
    stored_in = models.SailorPick

    place: SmallCount
    title: Name
    text: Name
    question: Question
    answer: str


class PickRecord(SaltRow, PortablePick):
    sailor: Uid


class TieRecord(SaltRow):
    stored_in = models.Tie

    sailor: Uid
    other: Uid
    question: Question
    answer: str


class BloodsaltAnswerRecord(SaltRow):
    stored_in = models.BloodsaltAnswer

    card: Uid
    session: Count


CAMPAIGN_RECORDS: dict[type[Record], tuple[type[Record], ...]] = {
    PersonRecord: (SailorRecord, PickRecord, TieRecord, BloodsaltAnswerRecord)
}
CHARACTER_RECORDS = (PortableSailor, PortablePick)
