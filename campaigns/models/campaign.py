"""The Campaign, and the links and requests by which people and characters join it."""

from django.conf import settings
from django.db import models

from campaigns.access.single_use_links import SingleUseLink, new_key
from rules.models import NAME_LENGTH, Row, Seat, Table


class Campaign(models.Model):
    class Kind(models.TextChoices):
        TABLE = "table"
        # Holds a Scholar who was made alone.
        PRIVATE = "private"
        DEMO = "demo"
        # One learner, and a Dean's Seat that the app plays.
        LESSON = "lesson"

    table = models.OneToOneField(Table, models.CASCADE, related_name="campaign")
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TABLE)
    # Listed apart on everyone's front page. It can still be played.
    archived = models.BooleanField(default=False)
    invite_key = models.CharField(max_length=32, unique=True, default=new_key)
    screen_key = models.CharField(max_length=32, unique=True, default=new_key)

    def __str__(self) -> str:
        return self.name

    @property
    def is_demo(self) -> bool:
        return self.kind == self.Kind.DEMO

    @property
    def is_lesson(self) -> bool:
        return self.kind == self.Kind.LESSON


class SeatLink(SingleUseLink):
    """A link that gives one Seat to whoever redeems it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")


class RejoinRequest(Row):
    """A request to take over a Seat, from "I already play here". `removed` once answered."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    @property
    def confirmation_code(self) -> str:
        """Both screens show it, so that the Dean knows whose phone is asking."""
        return self.uid[:4].upper()


class CharacterImportRequest(Row):
    """A character file that waits for the Dean's approval. `removed` once answered."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    content = models.TextField()
