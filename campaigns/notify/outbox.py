"""Queueing messages for outside services, so that no action waits on another host."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, ClassVar

from django.utils import timezone

from campaigns.live import bus
from campaigns.models import OutboxMessage
from rules.log.recording import Recording
from rules.models import Table

# A kind of message on the bus. It wakes the senders.
QUEUED = "queued"


@dataclass
class TryLater(Exception):
    """The service is slow, down or limiting. With no `seconds`, the wait doubles each time.

    With no `problem`, nothing has failed: the message is unfinished, or not yet due.
    """

    problem: str
    seconds: float | None = None


class MessageRefused(Exception):
    """The service will never take this message, though it may take others."""


class Service:
    """A subclass registers itself by its `key`. Its methods run outside any transaction."""

    key: ClassVar[str]
    # An older message is dropped unsent.
    lifetime: ClassVar[timedelta]

    def __init_subclass__(cls) -> None:
        SERVICES[cls.key] = cls()

    def send(self, message: OutboxMessage) -> float | None:
        """Raise TryLater to keep it. Return the seconds that its queue must then wait, if any."""
        raise NotImplementedError

    def report_delay(self, message: OutboxMessage, problem: str) -> None:
        """It is called after each failure."""

    def report_dropped(self, message: OutboxMessage) -> None:
        """It is called when a message outlives its `lifetime`."""


SERVICES: dict[str, Service] = {}


def start_using_outbox(action: Recording) -> None:
    """Call it when someone turns a service on. The Table's actions then send `action_written`."""
    action.table.uses_outbox = True
    Table.objects.filter(pk=action.table.pk).update(uses_outbox=True)


def enqueue(
    table: int, service: str, queue: str, payload: dict[str, Any], *, after_seconds: float = 0
) -> None:
    """Call it within the action, so that a refusal takes the message back too."""
    due_at = timezone.now() + timedelta(seconds=after_seconds)
    OutboxMessage.objects.create(
        table_id=table, service=service, queue=f"{service} {queue}", payload=payload, due_at=due_at
    )
    bus.publish(QUEUED)
