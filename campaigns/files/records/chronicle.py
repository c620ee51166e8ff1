"""Export records for the Chronicle, in either game."""

from typing import Annotated

from pydantic import AwareDatetime, Field

from campaigns import models as campaigns
from campaigns.files.records.fields import (
    Base64Image,
    Count,
    Name,
    Record,
    Reference,
    RowRecord,
    Uid,
    between,
    one_of,
    up_to,
)
from campaigns.models.chronicle import BOUNDARY_LENGTH
from sheets.models.people import Person

_Readings = Annotated[list[Annotated[int, between(0, 9999)]], Field(min_length=3, max_length=3)]


class PersonRecord(RowRecord):
    stored_in = Person

    name: Name
    former_names: list[str]
    is_beast: bool = False


class PageRecord(RowRecord):
    stored_in = campaigns.Page

    kind: Annotated[str, one_of(*campaigns.Page.Kind)]
    title: Name
    former_titles: list[str]
    text: str
    picture: Reference
    person: Uid | None
    session: Count
    author: Uid | None
    private: bool
    hidden: bool
    confidants: list[str]
    named_at: dict[Name, Annotated[list[Count], Field(min_length=1)]] = Field(default_factory=dict)
    joined_to: Reference = ""


class SealedHalfRecord(RowRecord):
    stored_in = campaigns.SealedHalf

    page: Uid
    text: str


class PictureRecord(RowRecord):
    stored_in = campaigns.Picture

    image: Base64Image


class PageVersionRecord(Record):
    stored_in = campaigns.PageVersion

    row: Reference
    text: str
    changed_by: Uid | None
    at: AwareDatetime
    picture: Reference = ""


class SessionEndRecord(RowRecord):
    stored_in = campaigns.SessionEnd

    number: Count
    tracks: dict[str, _Readings]


class BoundaryRecord(RowRecord):
    stored_in = campaigns.Boundary

    kind: Annotated[str, one_of(*campaigns.Boundary.Kind)]
    text: Annotated[str, up_to(BOUNDARY_LENGTH)]
