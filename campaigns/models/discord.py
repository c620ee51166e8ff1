"""A Table's Discord webhook, what it has mirrored, and who has asked to be mentioned."""

from django.db import models

from rules.models import UID_LENGTH, Row, Seat

# Of the id of a webhook, a thread, a message or a user.
ID_LENGTH = 20
TOKEN_LENGTH = 200


class DiscordWebhook(Row):
    """A Table has at most one. It is really deleted, so that its token goes too."""

    class Topic(models.TextChoices):
        STORY = "story"
        ROLLS = "rolls"
        RECAPS = "recaps"

    webhook_id = models.CharField(max_length=ID_LENGTH)
    # Blank once Discord has said that the webhook is gone.
    token = models.CharField(max_length=TOKEN_LENGTH, blank=True)
    thread_id = models.CharField(max_length=ID_LENGTH, blank=True)
    topics = models.JSONField(default=list)
    # What is wrong at present, in words for the Dean.
    problem = models.TextField(blank=True)
    # How many messages Discord has refused, or has not taken in time.
    lost = models.PositiveIntegerField(default=0)
    # Discord's rate limit allows no request before this.
    rests_until = models.DateTimeField(null=True, blank=True)
    is_testing = models.BooleanField(default=False)
    tested_at = models.DateTimeField(null=True, blank=True)


class DiscordCopy(models.Model):
    """A card or a recap that is mirrored. Only a new one gets a copy, so no history goes out."""

    webhook = models.ForeignKey(DiscordWebhook, models.CASCADE, related_name="+", db_index=False)
    # The uid of a Card or a Page.
    row = models.CharField(max_length=UID_LENGTH)
    # Those of its topics that were ticked when it was new.
    topics = models.JSONField()
    # The id and the digest of each of its messages in the channel, in order.
    messages = models.JSONField(default=list)
    is_queued = models.BooleanField(default=False)
    # While someone types in it, the time at which they count as having finished.
    settles_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "row"], name="one_discord_copy")]

    def __str__(self) -> str:
        return self.row


class DiscordMention(models.Model):
    """A player's request to be mentioned when something waits for them."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    user_id = models.CharField(max_length=ID_LENGTH)
    # The reason and the card's uid of each alert since they were last mentioned.
    alerts = models.JSONField(default=list)
    mentioned_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Mentions for {self.seat}"
