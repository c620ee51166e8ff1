"""Writing and reading as one, the same way on both databases."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

POSTGRES_DISK_FULL = "53100"

# SQLite's own lock is polled, so threads that queue here wait far less than they would there.
_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at one moment, without the lock that `atomic` takes on SQLite."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        level = "" if connection.vendor == "sqlite" else " ISOLATION LEVEL REPEATABLE READ"
        cursor.execute(f"BEGIN{level}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error.__cause__, sqlite3.Error):
        return getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return getattr(error.__cause__, "sqlstate", "") == POSTGRES_DISK_FULL
