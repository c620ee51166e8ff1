"""Export records for the Dean's plan and notes, in either game."""

from typing import Annotated

from campaigns import models as campaigns
from campaigns.files.records.fields import Count, Reference, RowRecord, Uid, up_to
from campaigns.models.prep import ITEM_NAME_LENGTH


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
