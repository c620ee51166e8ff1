"""Publish and subscribe between server processes, by PostgreSQL's NOTIFY. SQLite has only one."""

import json
import secrets
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.dispatch import receiver

from rules.log.recording import table_changed

CHANNEL = "bloodink"
THIS_PROCESS = secrets.token_hex(6)

# The kinds of message. This one carries a Table's primary key.
TABLE_CHANGED = "changed"
# Carries a user's primary key.
SIGNED_OUT = "signed out"
# Carries the primary keys of a Table and a Seat, and a message for that Seat's open pages.
TO_SEAT = "to seat"
# Carries the arguments of `presence.record_report`.
PRESENCE = "here"
# A process has begun to listen, and needs the others to publish who is connected.
PROCESS_STARTED = "hello"
# Local only. Carries a message for the open pages of every Dean.
TO_DEANS = "to deans"
# Local only. Carries whether this process is receiving the others' messages.
LISTENING = "hearing"

_callbacks: dict[str, list[Callable[..., None]]] = defaultdict(list)


def subscribe(kind: str, callback: Callable[..., None]) -> None:
    """The callback may run on any thread."""
    _callbacks[kind].append(callback)


def publish(kind: str, *values: Any) -> None:
    """In a transaction, the message is delivered on commit, even if this process then dies."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            payload = json.dumps([THIS_PROCESS, kind, *values])
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])
    transaction.on_commit(partial(deliver_locally, kind, *values))


def deliver_locally(kind: str, *values: Any) -> None:
    for callback in _callbacks[kind]:
        callback(*values)


@receiver(table_changed)
def _publish_table_changed(table: int, **signal: Any) -> None:
    publish(TABLE_CHANGED, table)
