"""Transactions and disk-full detection that work alike on SQLite and PostgreSQL."""

import errno
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

from rules import scheduling

# No space, over a quota, and past the largest file allowed.
FILE_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports the second when its -shm file cannot grow.
SQLITE_DISK_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
POSTGRES_DISK_FULL = "53100"

# SQLite polls for its own lock, so queueing our threads here makes them wait far less.
_sqlite_writer = threading.RLock()


@contextmanager
def write_transaction() -> Iterator[None]:
    lock = _sqlite_writer if connection.vendor == "sqlite" else nullcontext()
    # The lock is not fair, so a loop of batches would otherwise keep it from waiting actions.
    scheduling.give_way()
    with scheduling.without_pauses(), lock, transaction.atomic():
        yield


@contextmanager
def read_snapshot() -> Iterator[None]:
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


def is_disk_full(error: BaseException | None) -> bool:
    """Whether this error, or any that led to it, is a full disk under a file or a database."""
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in FILE_DISK_FULL
        or getattr(error, "sqlite_errorcode", None) in SQLITE_DISK_FULL
        or getattr(error, "sqlstate", None) == POSTGRES_DISK_FULL
        or is_disk_full(error.__cause__ or error.__context__)
    )
