"""News for every process of the server. PostgreSQL carries it, and SQLite has only the one."""

import json
import secrets
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.dispatch import receiver

from rules.recording import table_changed

CHANNEL = "bloodink"
THIS_PROCESS = secrets.token_hex(6)

# With a Table's primary key.
CHANGED = "changed"
# With a user's primary key.
SIGNED_OUT = "signed out"
# With the arguments of `presence.note`.
HERE = "here"
# A process has begun to listen, and knows nothing of who is here.
HELLO = "hello"
# For this process alone, with whether it hears the others.
HEARING = "hearing"

_hearers: dict[str, list[Callable[..., None]]] = defaultdict(list)


def on(kind: str, hearer: Callable[..., None]) -> None:
    """It may be called on any thread."""
    _hearers[kind].append(hearer)


def send(kind: str, *values: Any) -> None:
    """Within a transaction, it is heard if and when that commits, even if this process dies."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            payload = json.dumps([THIS_PROCESS, kind, *values])
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])
    transaction.on_commit(partial(hear, kind, *values))


def hear(kind: str, *values: Any) -> None:
    for hearer in _hearers[kind]:
        hearer(*values)


@receiver(table_changed)
def _tell_of_change(table: int, **signal: Any) -> None:
    send(CHANGED, table)
