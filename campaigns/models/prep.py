"""What the Dean has prepared for a scene, the Dean's sealed notes, and ideas that were used."""

from django.db import models

from campaigns.models.chronicle import TEXT_LENGTH
from campaigns.models.story import Scene
from rules.models import UID_LENGTH, Row

ITEM_NAME_LENGTH = 200


class PlanItem(Row):
    """Something ready for use in a scene. Each `kind` is an `ItemKind` in `campaigns.plan`."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12)
    name = models.CharField(max_length=ITEM_NAME_LENGTH)
    # The uid of the page, encounter or inquiry that it stands for, if any.
    target = models.CharField(max_length=UID_LENGTH, blank=True)
    # The fields of its kind's form, as a query string. They are checked again when it is used.
    terms = models.TextField(blank=True)


class DeanNotes(Row):
    """Sealed notes on a character or a scene."""

    autosaved_fields = ("text",)

    subject = models.CharField(max_length=UID_LENGTH)
    text = models.TextField(max_length=TEXT_LENGTH, blank=True)


class UsedIdea(Row):
    """A line of the improvising tables that has come into play, and so is not offered again."""

    # The CRC-32 of its words, without the top bit.
    checksum = models.PositiveIntegerField()
