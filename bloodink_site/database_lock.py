"""Only one process may serve, migrate or replace a SQLite database.

Screens hear of an action from the process that made it, so two servers would each miss the other's.
The operating system holds the lock, and frees it however the process ends.
"""

import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.core.files import locks
from django.core.management import CommandError
from django.utils import timezone

from bloodink_site import sqlite_file

_held: dict[Path, IO[bytes]] = {}


def take(holder: str) -> None:
    """Hold it until this process ends. Taking it again only changes what others are told."""
    if not sqlite_file.in_use():
        return
    database = sqlite_file.path()
    # A file of its own, because Windows lets nobody else read a locked one.
    note = sqlite_file.beside(database, ".holder")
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
    # The lock holds without it, as on a full disk.
    with suppress(OSError):
        text = f"{holder} (process {os.getpid()} on {socket.gethostname()}, since {since})"
        note.write_text(text, encoding="utf-8")


def path() -> Path:
    return sqlite_file.beside(sqlite_file.path(), ".lock")


def _holder_in(note: Path) -> str:
    text = note.read_text(encoding="utf-8", errors="replace") if note.exists() else ""
    return text or "another Blood & Ink process"
