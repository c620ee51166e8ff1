"""Replacing the SQLite database or the secret key. What is replaced is kept under backups/."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from bloodink_site.hosting import atomic_files, backups, database_lock, secret_key, sqlite_file


def restore(file: Path) -> tuple[Path | None, str]:
    """Restore a backup. Return the folder that holds what it replaced, and the backup's key.

    The key stays inside the database until `unpack_key`, so one atomic rename restores both.
    """
    live = sqlite_file.path()
    database_lock.acquire("a restore")
    with checked_copy(file) as (draft, key):
        kept = _set_aside_database(live)
        atomic_files.replace(draft, live)
    unpack_key()
    return kept, key


def restore_key(file: Path) -> tuple[Path | None, str]:
    """Like `restore`, but leave the database as it is."""
    database_lock.acquire("a restore")
    with checked_copy(file) as (_, key):
        if not key:
            raise CommandError(f"{file} holds no secret key. Nothing was changed.")
        return replace_key(key), key


def unpack_key() -> None:
    """Move a restored database's key to its file. After a crash, the next start does this."""
    with sqlite_file.connect(sqlite_file.path()) as database:
        if key := backups.read_key(database):
            secret_key.write(settings.SECRET_KEY_FILE, key)
            database.execute(f"DROP TABLE {backups.KEY_TABLE}")


def replace_key(key: str) -> Path | None:
    kept = _copy_to_backups([], "new-key")
    secret_key.write(settings.SECRET_KEY_FILE, key)
    return kept


def remove_database() -> Path | None:
    """Delete the database, and return the folder that holds a copy of it."""
    live = sqlite_file.path()
    kept = _set_aside_database(live, "reset")
    live.unlink(missing_ok=True)
    return kept


@contextmanager
def checked_copy(file: Path) -> Iterator[tuple[Path, str]]:
    """Yield a validated single-file copy of a backup, with its secret key inside, and that key."""
    if not file.is_file():
        raise CommandError(f"there is no file {file}. Nothing was changed.")
    with TemporaryDirectory(prefix=backups.TEMP_PREFIX, dir=sqlite_file.path().parent) as drafts:
        draft = Path(drafts, "draft.db")
        # A database that was copied by hand, or replaced, has its last writes and key beside it.
        for part in sqlite_file.existing_files(file):
            suffix = part.name.removeprefix(file.name)
            shutil.copyfile(part, sqlite_file.with_suffix_added(draft, suffix))
        with sqlite_file.connect(draft) as copy:
            if problem := _problem_with(copy):
                raise CommandError(f"{file} {problem}. Nothing was changed.")
            copy.execute("PRAGMA journal_mode=DELETE")
            key_beside = file.with_name(settings.SECRET_KEY_FILE.name)
            if key := backups.read_key(copy) or secret_key.read(key_beside):
                backups.store_key(copy, key)
        yield draft, key


def _problem_with(copy: sqlite3.Connection) -> str:
    if damage := sqlite_file.find_corruption(copy):
        return f"is cut off, damaged or not a backup ({damage})"
    if not {"django_migrations", "rules_table"} <= sqlite_file.tables_in(copy):
        return "is not a backup of Blood & Ink"
    if sqlite_file.is_from_newer_version(copy):
        return "is from a newer version. Upgrade first"
    return ""


def _set_aside_database(live: Path, reason: str = "restore") -> Path | None:
    """Copy the database to backups/. Delete its -wal file, which would corrupt a replacement."""
    connection.close()
    # SQLite would discard the -wal file of an empty database, which may be all that is left of it.
    if live.exists() and live.stat().st_size:
        _checkpoint(live)
    parts = sqlite_file.existing_files(live)
    kept = _copy_to_backups(parts, reason)
    for part in parts:
        if part != live:
            part.unlink()
    return kept


def _checkpoint(live: Path) -> None:
    """Closing the only connection moves the -wal file's writes into the database."""
    try:
        with sqlite_file.connect(live) as probe:
            probe.executescript(
                "PRAGMA busy_timeout=0; PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"
            )
    except sqlite3.DatabaseError as error:
        # Ignore other errors: damage is probably why the database is being restored.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError(f"{live} is in use. Stop the server first.") from error


def _copy_to_backups(files: list[Path], reason: str) -> Path | None:
    """Copy the files and the secret key to a new folder. Moving them would not be crash-safe."""
    files = [each for each in (*files, settings.SECRET_KEY_FILE) if each.exists()]
    if not files:
        return None
    with backups.new_folder(reason) as kept:
        for file in files:
            atomic_files.flush(shutil.copyfile(file, kept / file.name))
    return kept
