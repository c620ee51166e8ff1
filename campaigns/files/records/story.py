"""Export records for portraits, scenes, clocks and the Dean's plan, in either game."""

from typing import Annotated

from campaigns import models as campaigns
from campaigns.files.records.fields import (
    Base64Image,
    Count,
    Name,
    Reference,
    RowRecord,
    Uid,
    between,
    one_of,
    up_to,
)
from campaigns.models.prep import ITEM_NAME_LENGTH
from campaigns.models.story import SEGMENTS, WORDS_LENGTH
from sheets.models.people import Portrait


class PortraitRecord(RowRecord):
    stored_in = Portrait

    image: Base64Image


class SceneRecord(RowRecord):
    stored_in = campaigns.Scene

    stage: Annotated[str, one_of(*campaigns.Scene.Stage)]
    title: Name
    place: Name
    backdrop: Annotated[str, up_to(20)]
    picture: Reference
    words: Annotated[str, up_to(WORDS_LENGTH)]
    people: Annotated[list[Uid], up_to(100)]
    absent: list[Uid]
    announced_at: Count
    shown_at: Count
    order: Count = 0


class ScenePictureRecord(RowRecord):
    stored_in = campaigns.ScenePicture

    image: Base64Image


class ClockRecord(RowRecord):
    stored_in = campaigns.Clock

    name: Name
    segments: Annotated[int, between(SEGMENTS[0], SEGMENTS[-1])]
    filled: Annotated[int, between(0, SEGMENTS[-1])]
    sealed: bool
    scene: Uid | None


class PlanItemRecord(RowRecord):
    stored_in = campaigns.PlanItem

    scene: Uid
    kind: Annotated[str, up_to(12)]
    name: Annotated[str, up_to(ITEM_NAME_LENGTH)]
    target: Reference
    terms: Annotated[str, up_to(5000)]


class DeanNotesRecord(RowRecord):
    stored_in = campaigns.DeanNotes

    subject: Reference
    text: str


class UsedIdeaRecord(RowRecord):
    stored_in = campaigns.UsedIdea

    checksum: Count
