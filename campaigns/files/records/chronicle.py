"""Export records for the Chronicle, in either game."""

from typing import Annotated

from pydantic import AwareDatetime, Field

from campaigns import models as campaigns
from campaigns.files.records.fields import (
    Base64Map,
    Count,
    Description,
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
from campaigns.models.chronicle import BOUNDARY_LENGTH, FILE_NAME_LENGTH
from campaigns.models.maps import FULL_SPAN
from campaigns.vaults.contents import ImportReport, NoteContent, PageState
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
    folder: Description = ""
    folder_shown: bool = False
    tags: dict[Description, bool] = Field(default_factory=dict)
    aliases: dict[Description, bool] = Field(default_factory=dict)


class SealedHalfRecord(RowRecord):
    stored_in = campaigns.SealedHalf

    page: Uid
    text: str


class PictureRecord(RowRecord):
    stored_in = campaigns.Picture

    image: Base64Map
    digest: Annotated[str, up_to(32)] = ""


class AttachmentRecord(RowRecord):
    stored_in = campaigns.Attachment

    row: Reference
    name: Annotated[str, up_to(FILE_NAME_LENGTH)]
    picture: Reference


class PinRecord(RowRecord):
    stored_in = campaigns.Pin

    picture: Reference
    x: Annotated[int, between(0, FULL_SPAN)]
    y: Annotated[int, between(0, FULL_SPAN)]
    place: Uid


class MapOnTvRecord(RowRecord):
    stored_in = campaigns.MapOnTv

    page: Uid
    picture: Reference


class VaultImportRecord(RowRecord):
    stored_in = campaigns.VaultImport

    name: Name
    stage: Annotated[str, one_of(*campaigns.VaultImport.STANDING)]
    at: AwareDatetime
    percent: Annotated[int, between(0, 100)]
    report: ImportReport
    problem: Description


class ImportedNoteRecord(RowRecord):
    stored_in = campaigns.ImportedNote

    vault_import: Uid
    page: Uid
    path: Description
    part: SmallCount
    is_new: bool
    in_vault: NoteContent | None
    before: PageState | None
    after: Annotated[str, up_to(32)]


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
