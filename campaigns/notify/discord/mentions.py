"""Mentioning a player in the channel when something waits for them."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from campaigns.access.reach import public_address
from campaigns.models import DiscordMention, DiscordWebhook
from campaigns.notify.alerts import Alert, Reason, alerts_for, still_waits
from campaigns.notify.discord.client import Client
from campaigns.notify.discord.drawing import table_name
from campaigns.notify.discord.service import DiscordService
from rules.db.transactions import write_transaction
from rules.log.recording import Recording, seat_changed
from rules.models import Entry, Seat

# A mention waits this long, for the rest of a burst or for an answer.
GATHERING = timedelta(seconds=20)
BETWEEN_MENTIONS = timedelta(minutes=2)
MAX_ALERTS = 30


def queue_mentions(webhook: DiscordWebhook, action: Recording, entry: Entry | None) -> None:
    asked = DiscordMention.objects.filter(seat__table=action.table)
    if not (entry and asked.exists() and (alerts := alerts_for(action, entry))):
        return
    alerted = DiscordMention.objects.filter(seat__in={each.seat for each in alerts})
    for mention in alerted.select_for_update().order_by("pk"):
        if not mention.alerts:
            now, last = timezone.now(), mention.mentioned_at
            wait = max(GATHERING, last + BETWEEN_MENTIONS - now) if last else GATHERING
            queue = f"mention {mention.pk}"
            Mention.enqueue(webhook, queue, after_seconds=wait.total_seconds(), mention=mention.pk)
        new = [[each.reason, each.card] for each in alerts if each.seat == mention.seat_id]
        mention.alerts = [*mention.alerts, *new][-MAX_ALERTS:]
        mention.save(update_fields=["alerts"])


@receiver(seat_changed)
def end_mentions_with_seat(action: Recording, seat: Seat, **_: Any) -> None:
    """A Seat that moves to its player's new device keeps them."""
    if action.table.uses_outbox and (seat.removed or seat.is_dean or seat.user_id is None):
        DiscordMention.objects.filter(seat=seat).delete()


class Mention(DiscordService):
    key = "discord mention"
    lifetime = timedelta(hours=1)

    def deliver(self, webhook: DiscordWebhook, client: Client, payload: dict[str, Any]) -> bool:
        stored = DiscordMention.objects.filter(pk=payload["mention"])
        if not (mention := stored.first()):
            return True
        alerts = (Alert(mention.seat_id, Reason(reason), card) for reason, card in mention.alerts)
        if any(map(still_waits, alerts)):
            client.post(
                table_name(webhook.table), _words(webhook, mention), mention=mention.user_id
            )
            with write_transaction():
                stored.update(alerts=[], mentioned_at=timezone.now())
            return True
        with write_transaction():
            now = stored.select_for_update().first()
            if now and now.alerts != mention.alerts:
                return False
            stored.update(alerts=[])
        return True

    def give_up(self, webhook: DiscordWebhook, payload: dict[str, Any]) -> None:
        DiscordMention.objects.filter(pk=payload["mention"]).update(alerts=[])


def _words(webhook: DiscordWebhook, mention: DiscordMention) -> str:
    """Every reason reads the same, since the channel must not learn of a whisper."""
    words = f"<@{mention.user_id}> Something waits for you at the table."
    base = public_address()
    return f"{words} <{base}/c/{webhook.table.uid}/>" if base else words
