"""Receives other processes' bus messages, on a PostgreSQL connection of its own."""

import json
import logging
import threading
import time
from contextlib import closing
from itertools import chain

import psycopg
from django.db import connection

from campaigns.live import bus

RETRY_SECONDS = 0.5
ECHO_SECONDS = 5
FIRST_TRY_SECONDS = 10

logger = logging.getLogger(__name__)


def start() -> None:
    """Return once it listens, so that the first sockets are not turned away."""
    listening = threading.Event()
    bus.deliver_locally(bus.LISTENING, False)
    threading.Thread(target=_keep_listening, args=[listening], name="listener", daemon=True).start()
    listening.wait(FIRST_TRY_SECONDS)


def _keep_listening(listening: threading.Event) -> None:
    was_logged = False
    while True:
        try:
            _listen(listening)
        except Exception:
            bus.deliver_locally(bus.LISTENING, False)
            if listening.is_set() or not was_logged:
                logger.exception("Cannot hear PostgreSQL's notifications. Pages poll meanwhile.")
            was_logged = True
            listening.clear()
        time.sleep(RETRY_SECONDS)


def _listen(listening: threading.Event) -> None:
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as own:
        own.execute(f"LISTEN {bus.CHANNEL}")
        # After a restart the pool is full of dead connections, and it pauses after finding each.
        connection.pool.check()  # type: ignore[attr-defined]
        with closing(connection):
            bus.publish(bus.PROCESS_STARTED)
        # Wait for our own message: a pooler in transaction mode accepts LISTEN but delivers
        # nothing.
        if not (first := list(own.notifies(timeout=ECHO_SECONDS, stop_after=1))):
            raise ConnectionError("nothing came back. Is there a pooler in transaction mode?")
        bus.deliver_locally(bus.LISTENING, True)
        listening.set()
        for notification in chain(first, own.notifies()):
            sender, kind, *values = json.loads(notification.payload)
            if sender != bus.THIS_PROCESS:
                bus.deliver_locally(kind, *values)
