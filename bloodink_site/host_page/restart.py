"""Restoring a backup from the host's page, by starting the program again.

A new process has no open connection to the old database, and nothing cached from it.
"""

import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NoReturn

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.core.management import CommandError
from django.core.management.utils import get_random_secret_key

from bloodink_site.hosting import database_lock, restoring, startup

VARIABLE = "BLOODINK_HANDOVER"
WAIT_SECONDS = 10


@dataclass(frozen=True)
class Handover:
    """What the next process needs, to go on where this one stopped."""

    backup: str
    port: int
    key: str
    is_room_open: bool
    network: str
    share: str | None
    last_host: str


def start_again(handover: Handover) -> NoReturn:
    arguments = sys.argv if getattr(sys, "frozen", False) else sys.orig_argv
    command = [sys.executable, *arguments[1:]]
    environment = os.environ | {VARIABLE: json.dumps(asdict(handover))}
    sys.stdout.flush()
    if sys.platform == "win32":
        # Its exec does not quote arguments, and is only a new process and an exit anyway.
        subprocess.Popen(command, env=environment | {"PYINSTALLER_RESET_ENVIRONMENT": "1"})
        os._exit(0)
    os.execve(sys.executable, command, environment)


def take_handover() -> Handover | None:
    """It leaves the environment, so that no child process is given the key."""
    text = os.environ.pop(VARIABLE, "")
    if not text:
        return None
    # On Windows, the former process may not have quite ended.
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        with suppress(CommandError):
            database_lock.acquire("a restore")
            break
        time.sleep(0.1)
    return Handover(**json.loads(text))


def restore(handover: Handover) -> Message:
    """What to tell the host. If it failed, the old database is served."""
    try:
        restoring.restore(Path(handover.backup))
    except (CommandError, OSError, sqlite3.Error) as error:
        return Message(messages.ERROR, f"The backup was not restored: {error}")
    if not startup.stored_key():
        restoring.replace_key(get_random_secret_key())
    says = "The backup is restored. What it replaced is kept among the backups."
    return Message(messages.SUCCESS, says)
