"""What every message to Discord shares: the rate limit, and telling the Dean how it went."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import DiscordCopy, DiscordMention, DiscordWebhook, OutboxMessage
from campaigns.notify.discord.client import SLOW, Client, WebhookGone
from campaigns.notify.outbox import MessageRefused, Service, TryLater, enqueue
from rules.db.transactions import write_transaction
from rules.engine.refusal import Refusal
from rules.log.recording import recording
from rules.models import Seat, Table

SLOW_SECONDS = 5


def working_webhook(table: Table) -> DiscordWebhook | None:
    webhook: DiscordWebhook | None = DiscordWebhook.objects.filter(table=table).first()
    return webhook if webhook and webhook.token else None


def queued(table: int) -> QuerySet[OutboxMessage]:
    return OutboxMessage.objects.filter(table=table, service__startswith=DiscordService.key)


def drop_queued(webhook: DiscordWebhook) -> None:
    queued(webhook.table_id).delete()
    DiscordCopy.objects.filter(webhook=webhook).delete()
    DiscordMention.objects.filter(seat__table=webhook.table_id).update(alerts=[])


def report(webhook: DiscordWebhook, **values: Any) -> None:
    """Store its state, and redraw that on the Deans' pages. Nobody else is sent anything."""
    now = DiscordWebhook.objects.filter(pk=webhook.pk)
    dean = Seat.objects.filter(table=webhook.table_id, role=Seat.Role.DEAN, removed=False).first()
    if not dean or now.filter(**values).exists():
        return
    # The campaign, or that Dean, may have gone meanwhile.
    with suppress(Refusal, Table.DoesNotExist), recording(dean) as action:
        if current := now.exclude(token="").first():
            action.touch(current, **values)
            if not current.token:
                drop_queued(current)


class DiscordService(Service):
    """A subclass makes at most one request for each attempt, so that its lease is enough."""

    key = "discord"
    lifetime = timedelta(hours=24)

    @classmethod
    def enqueue(
        cls, webhook: DiscordWebhook, queue: str = "", *, after_seconds: float = 0, **payload: Any
    ) -> None:
        payload["webhook"], queue = webhook.uid, f"{webhook.uid} {queue}"
        enqueue(webhook.table_id, cls.key, queue, payload, after_seconds=after_seconds)

    def deliver(self, webhook: DiscordWebhook, client: Client, payload: dict[str, Any]) -> bool:
        """Return whether it has finished."""
        raise NotImplementedError

    def give_up(self, webhook: DiscordWebhook, payload: dict[str, Any]) -> None:
        """It is called when Discord refuses the message, or has not taken it in its lifetime."""

    def send(self, message: OutboxMessage) -> float | None:
        if not (webhook := _webhook_of(message)):
            return None
        if webhook.rests_until and webhook.rests_until > timezone.now():
            raise TryLater("", (webhook.rests_until - timezone.now()).total_seconds())
        client = Client(webhook)
        try:
            has_finished = self.deliver(webhook, client, message.payload)
        except WebhookGone as gone:
            report(webhook, problem=str(gone), token="", is_testing=False)
            return None
        except MessageRefused as refused:
            self._lose(webhook, message, str(refused))
            return None
        finally:
            _delay_queues(webhook, client.wait_seconds)
        is_last = not queued(webhook.table_id).exclude(pk=message.pk).exists()
        if client.seconds_taken is not None:
            is_slow = client.seconds_taken > SLOW_SECONDS and not is_last
            report(webhook, problem=SLOW if is_slow else "")
        elif is_last and message.failures:
            report(webhook, problem="")
        if not has_finished:
            raise TryLater("", 0)
        return None

    def report_delay(self, message: OutboxMessage, problem: str) -> None:
        if webhook := _webhook_of(message):
            report(webhook, problem=problem)

    def report_dropped(self, message: OutboxMessage) -> None:
        if webhook := _webhook_of(message):
            self._lose(webhook, message, "A message waited too long for Discord, and was dropped.")

    def _lose(self, webhook: DiscordWebhook, message: OutboxMessage, problem: str) -> None:
        with write_transaction():
            self.give_up(webhook, message.payload)
        report(webhook, problem=problem, lost=webhook.lost + 1)


def _webhook_of(message: OutboxMessage) -> DiscordWebhook | None:
    webhooks = DiscordWebhook.objects.filter(table=message.table_id, uid=message.payload["webhook"])
    return webhooks.exclude(token="").exclude(table__campaign=None).select_related("table").first()


def _delay_queues(webhook: DiscordWebhook, seconds: float) -> None:
    """The limit is the webhook's, so all of its queues must wait."""
    if seconds:
        with write_transaction():
            until = timezone.now() + timedelta(seconds=seconds)
            DiscordWebhook.objects.filter(pk=webhook.pk).update(rests_until=until)
