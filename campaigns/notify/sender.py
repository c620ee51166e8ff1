"""Sending the outbox: in order within each queue, backing off, and once across all processes."""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.db import DatabaseError, connection
from django.db.models import Min, QuerySet
from django.utils import timezone

from campaigns.live import bus
from campaigns.models import OutboxMessage
from campaigns.notify.outbox import QUEUED, SERVICES, TryLater
from rules import scheduling
from rules.db.transactions import write_transaction

# Every request to a service has this time limit, for each of connecting, writing and reading.
TIMEOUT_SECONDS = 10
# After this long, the process that took a message is thought to have died.
LEASE = timedelta(seconds=90)
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 2, 300
# It finds what a command queued, since on SQLite another process cannot wake this one.
IDLE_SECONDS = 30
THREADS = 8
# Messages that have failed before get only so many, so that hung hosts cannot keep them all.
RETRY_THREADS = 4
# With the server's own three seconds, this fits the ten that Docker allows before it kills.
STOP_SECONDS = 5

logger = logging.getLogger(__name__)
_wake, _stopping = threading.Event(), threading.Event()
_free_threads = threading.Semaphore(THREADS)
bus.subscribe(QUEUED, _wake.set)


def start() -> None:
    threading.Thread(target=_run, name="outbox", daemon=True).start()


def stop() -> None:
    """Take no more, and wait for those on their way, which the next start would send again."""
    _stopping.set()
    deadline = time.monotonic() + STOP_SECONDS
    for _ in range(THREADS):
        _free_threads.acquire(timeout=max(0, deadline - time.monotonic()))


def _run() -> None:
    retrying: set[int] = set()

    def send_and_wake(message: OutboxMessage) -> None:
        try:
            _send(message)
        except DatabaseError:
            logger.exception("A message was sent, and that could not be recorded")
        finally:
            connection.close()
            retrying.discard(message.pk)
            _free_threads.release()
            _wake.set()

    while _free_threads.acquire() and not _stopping.is_set():
        _wake.clear()
        message, seconds = None, float(IDLE_SECONDS)
        retries = len(retrying) < RETRY_THREADS
        try:
            if not (message := _take_next(retries=retries)):
                seconds = _seconds_until_due(retries=retries)
        except DatabaseError:
            # The requests of whoever is playing report that the database is away.
            connection.close()
        release_connection()
        if message:
            if message.failures:
                retrying.add(message.pk)
            # A daemon, since at exit Python would wait for a pool's thread until it timed out.
            threading.Thread(target=send_and_wake, args=[message], daemon=True).start()
        else:
            _free_threads.release()
            _wake.wait(seconds)
    _free_threads.release()


def release_connection() -> None:
    """Call it before waiting on another host, since requests can need the whole pool."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


def _heads(*, retries: bool = True) -> QuerySet[OutboxMessage]:
    firsts = OutboxMessage.objects.values("queue").annotate(first=Min("pk")).values("first")
    heads = OutboxMessage.objects.filter(pk__in=firsts).order_by("due_at", "pk")
    return heads if retries else heads.filter(failures=0)


def _seconds_until_due(*, retries: bool) -> float:
    due_at: datetime | None = _heads(retries=retries).values_list("due_at", flat=True).first()
    return min(IDLE_SECONDS, (due_at - timezone.now()).total_seconds()) if due_at else IDLE_SECONDS


def _take_next(*, retries: bool = True) -> OutboxMessage | None:
    while message := _heads(retries=retries).filter(due_at__lte=timezone.now()).first():
        untaken = OutboxMessage.objects.filter(pk=message.pk, due_at=message.due_at)
        with write_transaction():
            if untaken.update(due_at=timezone.now() + LEASE):
                return message
    return None


def _send(message: OutboxMessage) -> None:
    service, pause = SERVICES[message.service], None
    try:
        if timezone.now() - message.made_at > service.lifetime:
            service.report_dropped(message)
        else:
            with scheduling.job(is_slow=True):
                pause = service.send(message)
    except Exception as error:
        if not isinstance(error, TryLater):
            logger.exception("A message for %s failed", service.key)
            error = TryLater("The server could not make the message.")
        _postpone(message, error.seconds, has_failed=bool(error.problem))
        if error.problem:
            service.report_delay(message, error.problem)
        return
    with write_transaction():
        OutboxMessage.objects.filter(pk=message.pk).delete()
        if pause and (following := _heads().filter(queue=message.queue).first()):
            due_at = max(following.due_at, timezone.now() + timedelta(seconds=pause))
            OutboxMessage.objects.filter(pk=following.pk).update(due_at=due_at)


def _postpone(message: OutboxMessage, seconds: float | None, *, has_failed: bool) -> None:
    doubled = min(FIRST_RETRY_SECONDS * 2 ** min(message.failures, 20), LONGEST_RETRY_SECONDS)
    due_at = timezone.now() + timedelta(seconds=doubled if seconds is None else seconds)
    if has_failed:
        message.failures += 1
    with write_transaction():
        stored = OutboxMessage.objects.filter(pk=message.pk)
        stored.update(due_at=due_at, failures=message.failures)
