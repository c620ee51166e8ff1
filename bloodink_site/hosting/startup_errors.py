"""Error messages for the host when the data cannot be used: the cause, and what to run."""

import os
import shlex
import sqlite3
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError

from bloodink_site.hosting import backups, sqlite_file
from rules.db.transactions import is_disk_full


def database_lost_error(cause: str) -> CommandError:
    lines = [f"the database {sqlite_file.path()} {cause}. Nothing was changed."]
    newest = backups.newest_intact()
    advice = "To go back to it, run:" if newest else "If you have one elsewhere, run:"
    lines += [_describe(newest), advice, _bloodink("restore", newest or "FILE")]
    lines += ["To start again with no campaigns, run:", _bloodink("reset", "database")]
    lines.append(f"Either keeps what it replaces in {backups.folder()}.")
    return CommandError("\n".join(lines))


def key_lost_error() -> CommandError:
    file = settings.SECRET_KEY_FILE
    cause = "empty or damaged" if file.exists() else "missing"
    lines = [f"the secret key {file} is {cause}, and sign-ins need it. Nothing was changed."]
    if sqlite_file.is_configured():
        newest = backups.newest_intact()
        lines += [_describe(newest), "To take only the key from a backup, and lose no play, run:"]
        lines.append(_bloodink("restore", "--key-only", newest or "FILE"))
    lines += [
        "If you have the key elsewhere, put the file back or set BLOODINK_SECRET_KEY.",
        "To make a new key, which keeps every campaign but signs everyone out, run:",
        _bloodink("reset", "key"),
    ]
    return CommandError("\n".join(lines))


def read_only_error(paths: list[Path]) -> CommandError:
    if os.name == "nt":
        commands = [_shell_command("attrib", "-R", path) for path in paths]
    elif settings.DATA.resolve() in paths:
        # Whatever made the folder read-only has likely done so to its backups and static files.
        commands = [_shell_command("chmod", "-R", "u+rwX", *paths)]
    else:
        commands = [_shell_command("chmod", "u+rwX", *paths)]
    lines = [
        f"the database {sqlite_file.path()} is read-only for this user. Nothing was changed.",
        "To allow writing, run:",
        *commands,
        "If another user owns it, or its disk is read-only, copy the folder to one of your own and",
        "set BLOODINK_DATA to that.",
        _describe(backups.newest_intact()),
    ]
    return CommandError("\n".join(lines))


def explain_error(error: Exception, target: Path | None) -> str:
    """The message for an error that stops a command. `target` is the file it wrote, if any."""
    if is_disk_full(error):
        place = target or settings.DATA
        return f"the disk is full, so nothing was saved to {place}. Make room, and try again."
    if isinstance(error, DatabaseError | sqlite3.Error) and sqlite_file.is_configured():
        return f"cannot use the database {sqlite_file.path()}: {error}."
    return str(error)


def _describe(backup: Path | None) -> str:
    if backup is None:
        return f"There is no sound backup in {backups.folder()}."
    made = datetime.fromtimestamp(backup.stat().st_mtime, UTC)
    return f"The newest sound backup is {backup}, from {made:%Y-%m-%d %H:%M} UTC."


def _bloodink(*arguments: str | Path) -> str:
    return f"    {settings.COMMAND} {_shell_command(*arguments).lstrip()}"


def _shell_command(*words: str | Path) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"    {join([str(each) for each in words])}"
