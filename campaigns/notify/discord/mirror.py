"""Keeping the channel's copies of cards and recaps as the TV would now show them.

An action queues only which copy is out of date. It is drawn when it is sent.
"""

from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import DiscordCopy, DiscordWebhook, Page
from campaigns.notify.discord.client import Client
from campaigns.notify.discord.drawing import Drawn, Topic, draw, topics_of
from campaigns.notify.discord.service import DiscordService
from campaigns.notify.outbox import TryLater
from campaigns.sessions.recaps import latest_recap
from rules.db.transactions import read_snapshot, write_transaction
from rules.log.cards import CardState
from rules.log.recording import Recording
from rules.models import Card, Entry, Row, Table

# How long a text must be left alone before it goes out.
NEW_RECAP_SECONDS, TYPING_SECONDS = 120, 15


def queue_changes(
    webhook: DiscordWebhook, action: Recording, rows: list[Row], entry: Entry | None
) -> None:
    table, changed = action.table, {row.uid: row for row in rows if _may_be_mirrored(row)}
    if entry:
        changed[entry.card.uid] = card = entry.card
        if card.position == action.revision and not card.sealed:
            _start_copy(webhook, card, topics_of(table, CardState.of(card)))
    if table.closed_at == action.revision and (recap := latest_recap(table)):
        changed[recap.uid] = recap
        _start_copy(webhook, recap, {Topic.RECAPS})
    # The lock keeps the sender from drawing a queued copy until this action has committed.
    copies = DiscordCopy.objects.select_for_update().filter(webhook=webhook, row__in=changed)
    for copy in copies.order_by("pk"):
        row = changed[copy.row]
        if isinstance(row, Page) and not row.removed:
            _queue_once_settled(
                webhook, copy, TYPING_SECONDS if copy.messages else NEW_RECAP_SECONDS
            )
        elif entry or row.removed:
            _queue(webhook, copy)
        else:
            _queue_once_settled(webhook, copy, TYPING_SECONDS)


def _may_be_mirrored(row: Row) -> bool:
    return isinstance(row, Card) or (isinstance(row, Page) and row.kind == Page.Kind.RECAP)


def _start_copy(webhook: DiscordWebhook, row: Row, topics: set[str]) -> None:
    if ticked := [each for each in webhook.topics if each in topics]:
        DiscordCopy.objects.get_or_create(webhook=webhook, row=row.uid, defaults={"topics": ticked})


def forget_unsent(webhook: DiscordWebhook) -> None:
    """Call it when topics are unticked. What the channel already shows is still kept true."""
    for copy in DiscordCopy.objects.filter(webhook=webhook, messages=[]):
        if ticked := [each for each in copy.topics if each in webhook.topics]:
            _stored(copy.pk).update(topics=ticked)
        else:
            copy.delete()


def _queue(webhook: DiscordWebhook, copy: DiscordCopy) -> None:
    if not copy.is_queued:
        _stored(copy.pk).update(is_queued=True)
        Mirror.enqueue(webhook, copy=copy.pk)


def _queue_once_settled(webhook: DiscordWebhook, copy: DiscordCopy, seconds: int) -> None:
    _stored(copy.pk).update(settles_at=timezone.now() + timedelta(seconds=seconds))
    if not copy.settles_at:
        Settling.enqueue(webhook, copy.row, after_seconds=seconds, copy=copy.pk)


def _stored(pk: int) -> QuerySet[DiscordCopy]:
    return DiscordCopy.objects.filter(pk=pk)


class Settling(DiscordService):
    """Waits for typing to stop, in a queue of its own so that no roll waits behind it."""

    key = "discord typing"

    def deliver(self, webhook: DiscordWebhook, client: Client, payload: dict[str, Any]) -> bool:
        with write_transaction():
            # An action locks the Table and then the copy, so the other order could deadlock.
            Table.objects.select_for_update().filter(pk=webhook.table_id).first()
            copy = _stored(payload["copy"]).first()
            if copy and copy.settles_at:
                if (seconds := (copy.settles_at - timezone.now()).total_seconds()) > 0:
                    raise TryLater("", seconds)
                _stored(copy.pk).update(settles_at=None)
                _queue(webhook, copy)
        return True

    def give_up(self, webhook: DiscordWebhook, payload: dict[str, Any]) -> None:
        _stored(payload["copy"]).update(settles_at=None)


class Mirror(DiscordService):
    key = "discord mirror"

    def deliver(self, webhook: DiscordWebhook, client: Client, payload: dict[str, Any]) -> bool:
        stored = _stored(payload["copy"])
        with write_transaction():
            stored.update(is_queued=False)
        with read_snapshot():
            if not (copy := stored.first()):
                return True
            drawn = draw(webhook.table, copy.row, copy.topics)
        # An undo only changes what the channel has seen.
        if drawn.is_undone and not copy.messages:
            return True
        if _change_one_message(client, copy.messages, drawn):
            with write_transaction():
                _save_messages(webhook, copy)
        return [digest for _, digest in copy.messages] == list(map(_digest, drawn.messages))

    def give_up(self, webhook: DiscordWebhook, payload: dict[str, Any]) -> None:
        _stored(payload["copy"]).update(is_queued=False)


def _save_messages(webhook: DiscordWebhook, copy: DiscordCopy) -> None:
    """Its topic may have been unticked during the request, and an undo must still reach it."""
    is_stored = _stored(copy.pk).update(messages=copy.messages)
    if not is_stored and DiscordWebhook.objects.filter(pk=webhook.pk).exists():
        copy.save()


def _change_one_message(client: Client, sent: list[list[str]], drawn: Drawn) -> bool:
    """Make the next request that brings `sent` closer to `drawn`, if there is one."""
    if len(sent) > len(drawn.messages):
        client.delete(sent[-1][0])
        sent.pop()
        return True
    for at, content in enumerate(drawn.messages):
        if at == len(sent):
            sent.append([client.post(drawn.username, content), _digest(content)])
            return True
        if sent[at][1] != _digest(content):
            client.edit(sent[at][0], content)
            sent[at][1] = _digest(content)
            return True
    return False


def _digest(content: str) -> str:
    return sha256(content.encode()).hexdigest()[:16]
