"""The SQLite database as a file: its path, its side files, and checks for corruption."""

import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

# The database and its side files, which must stay together. The latest writes are in -wal.
SUFFIXES = ("", "-wal", "-shm", "-journal")
CORRUPTION_ERRORS = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def is_configured() -> bool:
    """False on PostgreSQL, and for the tests' database in memory."""
    return connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]


def path() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("on PostgreSQL, use pg_dump and pg_restore. See docs/running.md.")
    return Path(connection.settings_dict["NAME"]).resolve()


def with_suffix_added(file: Path, ending: str) -> Path:
    return file.with_name(file.name + ending)


def existing_files(file: Path) -> list[Path]:
    return [part for end in SUFFIXES if (part := with_suffix_added(file, end)).exists()]


def connect(file: Path, options: str = "mode=rw") -> "closing[sqlite3.Connection]":
    """Unlike Django's connection, this never creates the file."""
    # Not `as_uri`, which would name a Windows share as a host, and SQLite refuses those.
    uri = f"file:{quote(bytes(file.resolve()))}?{options}"
    return closing(sqlite3.connect(uri, uri=True, timeout=20))


def is_corruption_error(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(CORRUPTION_ERRORS)


def find_corruption(database: sqlite3.Connection) -> str:
    """SQLite's first complaint, or "" if the database is intact. It reads every page."""
    try:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if not is_corruption_error(error):
            raise
        return str(error)
    return "" if verdict == "ok" else str(verdict.splitlines()[-1])


def tables_in(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


def is_from_newer_version(database: sqlite3.Connection) -> bool:
    applied = set(database.execute("SELECT app, name FROM django_migrations"))
    return bool(applied - set(MigrationLoader(None).graph.nodes))
