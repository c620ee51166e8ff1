"""Checking and migrating the database at start-up. It stops if data or sign-ins could be lost."""

import os
import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from bloodink_site.hosting import (
    backups,
    database_lock,
    restoring,
    secret_key,
    sqlite_file,
    startup_errors,
)

# The id of PostgreSQL's advisory lock. It is arbitrary, but must be the same on every machine.
MIGRATION_LOCK = 0xB100D
# The first version with RETURNING, which we need. Django itself accepts older ones.
MIN_SQLITE_VERSION = (3, 35)


def open_database() -> None:
    """Check and migrate the database, or create it if there never was one."""
    if sqlite_file.is_configured():
        _check_sqlite_version()
        check_writable()
        if check_database():
            restoring.unpack_key()
    migrate()


def migrate() -> None:
    """Of several machines that start together, one migrates and the others wait."""
    if connection.vendor != "postgresql":
        call_command("migrate", verbosity=0, interactive=False)
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        call_command("migrate", verbosity=0, interactive=False)
        cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def before_migrating(plan: list[Any], **signal: Any) -> None:
    """Lock, back up and check the key. It is a signal handler, so `manage.py migrate` does too."""
    if connection.vendor == "sqlite" and not sqlite_file.is_configured():
        return
    if plan:
        database_lock.acquire("a migration")
    recorder = MigrationRecorder(connection)
    is_new = not recorder.applied_migrations()
    if is_new:
        # Make a table before writing the key: a key beside an empty database means it was lost.
        recorder.ensure_schema()
        if not stored_key():
            secret_key.write(settings.SECRET_KEY_FILE, settings.SECRET_KEY)
    load_key()
    if plan and not is_new and sqlite_file.is_configured():
        with backups.new_folder("migration") as folder:
            backups.back_up(folder / "bloodink.db")


def stored_key() -> str:
    return os.environ.get("BLOODINK_SECRET_KEY") or secret_key.read(settings.SECRET_KEY_FILE)


def load_key() -> None:
    """Read the secret key again, since its file may be newer than the settings."""
    if not (key := stored_key()):
        raise startup_errors.key_lost_error()
    settings.SECRET_KEY = key


def check_writable() -> None:
    """Call it before SQLite opens the file, or -wal and -shm would be made read-only too."""
    if not sqlite_file.is_configured():
        return
    file = sqlite_file.path()
    folders = {settings.DATA.resolve(), file.parent}
    paths = {*folders, database_lock.path(), *sqlite_file.existing_files(file)}
    refused = [each for each in paths if each.exists() and not os.access(each, os.R_OK | os.W_OK)]
    if refused:
        raise startup_errors.read_only_error(sorted(refused))


def check_database() -> bool:
    """Return whether a database exists yet. Raise if it is lost or unusable."""
    file = sqlite_file.path()
    if not file.exists():
        _refuse_if_there_was_one("is missing", *sqlite_file.existing_files(file))
        return False
    # Check before opening: SQLite treats an empty file as new, and discards its -wal file.
    if not file.stat().st_size:
        raise startup_errors.database_lost_error("is empty (0 bytes)")
    with sqlite_file.connect(file) as database:
        if damage := sqlite_file.find_corruption(database):
            raise startup_errors.database_lost_error(f"is damaged ({damage})")
        if not (tables := sqlite_file.tables_in(database)):
            _refuse_if_there_was_one("is empty")
            return False
        if "django_migrations" not in tables:
            raise startup_errors.database_lost_error("belongs to another program")
        if sqlite_file.is_from_newer_version(database):
            cause = "is from a newer version, which you could install again"
            raise startup_errors.database_lost_error(cause)
    return True


def is_database_intact() -> bool:
    try:
        return check_database()
    except CommandError:
        return False


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < MIN_SQLITE_VERSION:
        needed = ".".join(map(str, MIN_SQLITE_VERSION))
        raise CommandError(
            f"SQLite {needed} or newer is needed, and this Python has {sqlite3.sqlite_version}. "
            "Nothing was changed.\n"
            "Install a newer SQLite or Python, or set DATABASE_URL to use PostgreSQL."
        )


def _refuse_if_there_was_one(state: str, *leftovers: Path) -> None:
    key = [settings.SECRET_KEY_FILE] if secret_key.read(settings.SECRET_KEY_FILE) else []
    if evidence := [*key, *leftovers, *backups.known_backups(), *backups.folder().glob("before-*")]:
        cause = f"{state}, though {evidence[0]} shows that there was one"
        raise startup_errors.database_lost_error(cause)
