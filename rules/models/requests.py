"""Models for repeated requests and rate limits. They are not part of a campaign."""

from django.db import models

from rules.models.log import Card
from rules.models.table import Table


class TapReceipt(models.Model):
    """The idempotency key of a request that has been served, so that a repeat does nothing."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    tap = models.CharField(max_length=64)
    card = models.ForeignKey(Card, models.CASCADE, null=True, blank=True, related_name="+")
    # The revision of its entry, if it made one.
    revision = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "tap"], name="receipt_tap")]

    def __str__(self) -> str:
        return self.tap


class RateLimitCounter(models.Model):
    """How often someone has done a thing, in a window that began with the first time."""

    who = models.CharField(max_length=80, primary_key=True)
    times = models.PositiveIntegerField()
    # In Unix time.
    until = models.BigIntegerField()

    def __str__(self) -> str:
        return self.who
