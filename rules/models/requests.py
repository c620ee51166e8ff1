"""What the server remembers of requests. None of it is part of the game."""

from django.db import models

from rules.models.log import Card
from rules.models.table import Table


class Receipt(models.Model):
    """A tap that has been acted on, whether or not it made an entry."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    tap = models.CharField(max_length=64)
    card = models.ForeignKey(Card, models.CASCADE, null=True, blank=True, related_name="+")
    # That of its entry, if it made one.
    revision = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "tap"], name="receipt_tap")]

    def __str__(self) -> str:
        return self.tap


class Pace(models.Model):
    """How often someone has done a thing, in a window that began with the first time."""

    who = models.CharField(max_length=80, primary_key=True)
    times = models.PositiveIntegerField()
    # In Unix time.
    until = models.BigIntegerField()

    def __str__(self) -> str:
        return self.who
