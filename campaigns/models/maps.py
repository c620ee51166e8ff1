"""Pins on the Chronicle's pictures, and the map that is left on the TV."""

from django.db import models

from campaigns.models.chronicle import Page
from rules.models import UID_LENGTH, Row

# A spot on a picture runs from 0, at its left or top edge, to this, at the other.
FULL_SPAN = 10_000


class Pin(Row):
    # The uid of a Picture. Every page that shows the picture shows its pins.
    picture = models.CharField(max_length=UID_LENGTH)
    x = models.PositiveSmallIntegerField()
    y = models.PositiveSmallIntegerField()
    place = models.ForeignKey(Page, models.CASCADE, related_name="+")

    class Meta(Row.Meta):
        indexes = [models.Index(fields=["table", "picture"])]


class MapOnTv(Row):
    """A Table has at most one. It is `removed` while the TV shows no map."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    # The uid of one of the page's Pictures.
    picture = models.CharField(max_length=UID_LENGTH)
