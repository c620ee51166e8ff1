"""Setting a Table's webhook, and a player's mentions. None is logged, so no card holds a token."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from campaigns.models import DiscordMention, DiscordWebhook
from campaigns.notify.discord import mentions, mirror
from campaigns.notify.discord.address import ID, parse_address
from campaigns.notify.discord.client import Client
from campaigns.notify.discord.drawing import Topic, table_name
from campaigns.notify.discord.markup import escape
from campaigns.notify.discord.service import DiscordService, drop_queued, report, working_webhook
from campaigns.notify.outbox import start_using_outbox
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, action_written, recording, require_dean
from rules.models import Entry, Row, Seat


def set_webhook(seat: Seat, pasted: str, topics: Collection[str]) -> None:
    with recording(seat) as action:
        require_dean(seat)
        if action.table.campaign.is_demo:
            raise Refusal("A demo table cannot post to Discord.")
        address = parse_address(pasted)._asdict()
        if same := DiscordWebhook.objects.filter(table=action.table, **address).first():
            _set_topics(action, same, topics)
            return
        _delete_webhook(action)
        action.create_unlogged(DiscordWebhook(topics=_in_order(topics), **address))
        start_using_outbox(action)


def set_topic(seat: Seat, topic: str, *, is_on: bool) -> None:
    with recording(seat) as action:
        webhook = _deans_webhook(action)
        others = set(webhook.topics) - {topic}
        _set_topics(action, webhook, {*others, topic} if is_on else others)


def remove_webhook(seat: Seat) -> None:
    with recording(seat) as action:
        require_dean(seat)
        _delete_webhook(action)


def send_test(seat: Seat) -> None:
    with recording(seat) as action:
        webhook = _deans_webhook(action)
        if not webhook.is_testing:
            action.touch(webhook, is_testing=True, tested_at=None)
            TestMessage.enqueue(webhook)


def set_mention(seat: Seat, user_id: str) -> None:
    """With no `user_id`, stop."""
    with recording(seat) as action:
        if not user_id:
            DiscordMention.objects.filter(seat=seat).delete()
        elif seat.is_dean or not working_webhook(action.table):
            raise Refusal("Only a player at a table with a Discord channel can be mentioned.")
        elif not ID.fullmatch(user_id):
            raise Refusal("A user ID is about 18 digits. It is not your username.", "user_id")
        else:
            DiscordMention.objects.update_or_create(seat=seat, defaults={"user_id": user_id})


@receiver(action_written)
def queue_messages(action: Recording, rows: list[Row], entry: Entry | None, **_: Any) -> None:
    if webhook := working_webhook(action.table):
        mirror.queue_changes(webhook, action, rows, entry)
        mentions.queue_mentions(webhook, action, entry)


class TestMessage(DiscordService):
    """The Dean's test. It has its own queue, so that it is tried at once."""

    key = "discord test"
    lifetime = timedelta(minutes=10)

    def deliver(self, webhook: DiscordWebhook, client: Client, payload: dict[str, Any]) -> bool:
        name = escape(" ".join(webhook.table.campaign.name.split()))
        client.post(table_name(webhook.table), f"This channel follows **{name}**.")
        report(webhook, is_testing=False, tested_at=timezone.now())
        return True

    def give_up(self, webhook: DiscordWebhook, payload: dict[str, Any]) -> None:
        DiscordWebhook.objects.filter(pk=webhook.pk).update(is_testing=False)


def _deans_webhook(action: Recording) -> DiscordWebhook:
    require_dean(action.seat)
    if not (webhook := working_webhook(action.table)):
        raise Refusal("Paste a webhook’s address first.")
    return webhook


def _set_topics(action: Recording, webhook: DiscordWebhook, topics: Collection[str]) -> None:
    action.touch(webhook, topics=_in_order(topics))
    mirror.forget_unsent(webhook)


def _in_order(topics: Collection[str]) -> list[str]:
    return [each for each in Topic.values if each in topics]


def _delete_webhook(action: Recording) -> None:
    for webhook in DiscordWebhook.objects.filter(table=action.table):
        drop_queued(webhook)
        webhook.delete()
    action.touch(action.table)
