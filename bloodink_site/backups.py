"""Copies of a SQLite database. Each also holds the secret key, which sign-ins depend on."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

KEY_TABLE = "backup_secret_key"


def back_up(file: Path) -> None:
    """It reads one moment of the database, and nobody waits for it."""
    live = _live()
    if not live.exists():
        raise CommandError(f"there is no database yet in {live.parent}.")
    if file.exists():
        raise CommandError(f"{file} already exists. Pick another name, or remove it first.")
    if not file.parent.is_dir():
        raise CommandError(f"there is no folder {file.parent}.")
    # Under its own name it is either whole or absent.
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / "draft.db"
        with closing(sqlite3.connect(live, timeout=20)) as source:
            source.execute("VACUUM INTO ?", [str(draft)])
        with closing(sqlite3.connect(draft)) as copy, copy:
            copy.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS key", [settings.SECRET_KEY])
        draft.chmod(0o600)
        draft.rename(file)


def restore(file: Path) -> tuple[Path, bool]:
    """Return the folder that holds what was replaced, and whether the file's key is in force."""
    live = _live()
    with TemporaryDirectory(dir=live.parent) as folder:
        draft = Path(shutil.copyfile(file, Path(folder) / "draft.db"))
        # A database that was copied by hand, or replaced, has its last writes and key beside it.
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{file}-wal", f"{draft}-wal")
        key, beside = _checked(draft, file), file.with_name(settings.SECRET_KEY_FILE.name)
        key = key or (beside.read_text(encoding="utf-8") if beside.exists() else "")
        connection.close()
        _refuse_if_in_use(live)
        kept = Path(mkdtemp(prefix=f"before-restore-{_now()}-", dir=_folder()))
        with suppress(FileNotFoundError):
            shutil.copy(settings.SECRET_KEY_FILE, kept)
        # Moved and not copied, since the reason to restore may be that they no longer open.
        for part in (live.with_name(live.name + end) for end in ("", "-wal", "-shm")):
            with suppress(FileNotFoundError):
                shutil.move(part, kept)
        draft.rename(live)
    if key:
        settings.SECRET_KEY_FILE.touch(0o600)
        settings.SECRET_KEY_FILE.write_text(key, encoding="utf-8")
    return kept, bool(key) and (os.environ.get("BLOODINK_SECRET_KEY") or key) == key


def before_migrating(plan: list[Any], **signal: Any) -> None:
    on_disk = connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]
    if plan and on_disk and MigrationRecorder(connection).applied_migrations():
        file = Path(mkdtemp(prefix=f"before-migration-{_now()}-", dir=_folder())) / _live().name
        back_up(file)


def _checked(draft: Path, file: Path) -> str:
    """Return its secret key. A database copied by hand has none."""
    try:
        with closing(sqlite3.connect(draft)) as copy, copy:
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("its pages do not agree")
            tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
            if not {"django_migrations", "rules_table"} <= tables:
                raise CommandError(f"{file} is not a backup of Blood & Ink. Nothing was changed.")
            applied = set(copy.execute("SELECT app, name FROM django_migrations"))
            key = ""
            if KEY_TABLE in tables:
                (key,) = copy.execute(f"SELECT key FROM {KEY_TABLE}").fetchone()
                copy.execute(f"DROP TABLE {KEY_TABLE}")
    except sqlite3.DatabaseError as error:
        cause = f"{file} is cut off, damaged or not a backup ({error})"
        raise CommandError(f"{cause}. Nothing was changed.") from error
    if applied - set(MigrationLoader(None).graph.nodes):
        raise CommandError(f"{file} is from a newer version. Upgrade first. Nothing was changed.")
    return key


def _refuse_if_in_use(live: Path) -> None:
    if not live.exists():
        return
    try:
        with closing(sqlite3.connect(live, timeout=0)) as probe:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError("the database is in use. Stop the server first.") from error


def _live() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("on PostgreSQL, use pg_dump and pg_restore. See docs/running.md.")
    return Path(connection.settings_dict["NAME"])


def _folder() -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def _now() -> str:
    return f"{timezone.now():%Y%m%d-%H%M%S}"
