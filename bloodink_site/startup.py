"""Opening the database. Anything that would lose data or sign-ins in silence stops the command."""

import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from bloodink_site import advice, backups, database_lock, restoring, secret_key, sqlite_file

# Any number will do, so long as every machine uses the same.
MIGRATION_LOCK = 0xB100D


def open_database() -> None:
    """Check it and bring it up to date, or make it if there never was one."""
    if sqlite_file.in_use():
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
    """A signal, so that `manage.py migrate` takes the same care. An empty plan sends it too."""
    if connection.vendor == "sqlite" and not sqlite_file.in_use():
        return
    if plan:
        database_lock.take("a migration")
    recorder = MigrationRecorder(connection)
    is_new = not recorder.applied_migrations()
    if is_new:
        # First, because a key beside an empty database means that the database was lost.
        recorder.ensure_schema()
        if not stored_key():
            secret_key.write(settings.SECRET_KEY_FILE, settings.SECRET_KEY)
    load_key()
    if plan and not is_new and sqlite_file.in_use():
        with backups.new_folder("migration") as folder:
            backups.back_up(folder / "bloodink.db")


def stored_key() -> str:
    return os.environ.get("BLOODINK_SECRET_KEY") or secret_key.read(settings.SECRET_KEY_FILE)


def load_key() -> None:
    """The file may have been written since the settings read it."""
    if not (key := stored_key()):
        raise advice.key_lost()
    settings.SECRET_KEY = key


def check_writable() -> None:
    """Before SQLite opens it, which would give its -wal and -shm files the same permissions."""
    if not sqlite_file.in_use():
        return
    file = sqlite_file.path()
    paths = {settings.DATA.resolve(), file.parent, database_lock.path(), *sqlite_file.parts(file)}
    refused = [each for each in paths if each.exists() and not os.access(each, os.R_OK | os.W_OK)]
    if refused:
        raise advice.read_only(sorted(refused))


def check_database() -> bool:
    """Return whether there is one yet."""
    file = sqlite_file.path()
    if not file.exists():
        _refuse_if_there_was_one("is missing", *sqlite_file.parts(file))
        return False
    # Before SQLite opens it, which would take it for a new one and discard its -wal file.
    if not file.stat().st_size:
        raise advice.database_lost("is empty (0 bytes)")
    with sqlite_file.connect(file) as database:
        if damage := sqlite_file.damage_in(database):
            raise advice.database_lost(f"is damaged ({damage})")
        if not (tables := sqlite_file.tables_in(database)):
            _refuse_if_there_was_one("is empty")
            return False
        if "django_migrations" not in tables:
            raise advice.database_lost("belongs to another program")
        if sqlite_file.is_from_newer_version(database):
            raise advice.database_lost("is from a newer version, which you could install again")
    return True


def is_sound() -> bool:
    try:
        return check_database()
    except CommandError:
        return False


def _refuse_if_there_was_one(state: str, *leftovers: Path) -> None:
    key = [settings.SECRET_KEY_FILE] if secret_key.read(settings.SECRET_KEY_FILE) else []
    if signs := [*key, *leftovers, *backups.known(), *backups.folder().glob("before-*")]:
        raise advice.database_lost(f"{state}, though {signs[0]} shows that there was one")
