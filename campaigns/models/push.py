"""The browsers that have asked for Web Push notifications."""

from django.db import models

from rules.models import Seat

ENDPOINT_LENGTH = 2000


class PushSubscription(models.Model):
    """One browser's, for one Seat. It is no part of the game, so it is never logged or exported."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    # It lasts only while this session is signed in.
    session_key = models.CharField(max_length=40, db_index=True)
    # The browser's address at its push service, and its keys in base64url (RFC 8291).
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    # The name by which the browser reached this server. A push service asks who is sending.
    site = models.CharField(max_length=255)
    # The values of each `Reason` that the player has ticked.
    reasons = models.JSONField(default=list)
    sent_at = models.DateTimeField(null=True, blank=True)
    # Why the last message did not go, if it did not.
    problem = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "session_key"], name="one_push_subscription")
        ]

    def __str__(self) -> str:
        return f"Notifications for Seat {self.seat_id}"
