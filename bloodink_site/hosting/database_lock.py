"""A file lock, so that only one process serves, migrates or replaces a SQLite database.

On SQLite, live updates stay within one process, so two servers would miss each other's actions. The
operating system frees the lock however the process ends.
"""

import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.core.files import locks
from django.core.management import CommandError
from django.utils import timezone

from bloodink_site.hosting import sqlite_file

_held: dict[Path, IO[bytes]] = {}


def acquire(holder: str) -> None:
    """Lock until this process ends. `holder` describes it to any process that is refused."""
    if not sqlite_file.is_configured():
        return
    database = sqlite_file.path()
    # The description has its own file, because Windows lets nobody else read a locked one.
    note = sqlite_file.with_suffix_added(database, ".holder")
    if database not in _held:
        file = path().open("ab")
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            file.close()
            raise CommandError(
                f"{database} is in use by {_holder_in(note)}. Stop the server first, or set "
                "BLOODINK_DATA to another folder for separate campaigns."
            )
        _held[database] = file
    since = f"{timezone.now():%Y-%m-%d %H:%M} UTC"
    # The lock works even if the description cannot be written, as on a full disk.
    with suppress(OSError):
        text = f"{holder} (process {os.getpid()} on {socket.gethostname()}, since {since})"
        note.write_text(text, encoding="utf-8")


def path() -> Path:
    return sqlite_file.with_suffix_added(sqlite_file.path(), ".lock")


def _holder_in(note: Path) -> str:
    text = note.read_text(encoding="utf-8", errors="replace") if note.exists() else ""
    return text or "another Blood & Ink process"
