"""Messages that wait to be sent to an outside service."""

from django.db import models
from django.utils import timezone

from rules.models import Table


class OutboxMessage(models.Model):
    """It is deleted once it has been sent, or given up."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    # The `key` of a `Service`.
    service = models.CharField(max_length=20)
    # A queue's messages are sent one at a time, in order. Backing off holds up no other.
    queue = models.CharField(max_length=60)
    payload = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now)
    # A sender moves it into the future while it sends, so that no other process sends it too.
    due_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["queue", "id"])]

    def __str__(self) -> str:
        return self.queue
