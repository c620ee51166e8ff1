"""Backups of the SQLite database. Each includes the secret key, which sign-ins depend on."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from bloodink_site.hosting import atomic_files, sqlite_file

KEY_TABLE = "backup_secret_key"
DAILY_BACKUPS_KEPT = 7
TEMP_PREFIX = ".draft-"


def back_up(file: Path) -> None:
    """Copy a consistent snapshot of the database to `file`, without blocking play."""
    if file.exists():
        raise CommandError(f"{file} already exists. Pick another name, or remove it first.")
    if not file.parent.is_dir():
        raise CommandError(f"there is no folder {file.parent}.")
    # Write a draft and rename it, so that `file` is never half written.
    with TemporaryDirectory(prefix=TEMP_PREFIX, dir=file.parent) as drafts:
        draft = Path(drafts).resolve() / "draft.db"
        with sqlite_file.connect(sqlite_file.path()) as source:
            source.execute("VACUUM INTO ?", [str(draft)])
        with sqlite_file.connect(draft) as copy:
            store_key(copy, settings.SECRET_KEY)
        draft.chmod(0o600)
        atomic_files.replace(draft, file)


def store_key(database: sqlite3.Connection, key: str) -> None:
    database.execute(f"DROP TABLE IF EXISTS {KEY_TABLE}")
    database.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS key", [key])


def read_key(database: sqlite3.Connection) -> str:
    """The secret key in a backup. A database that was copied by hand has none."""
    if KEY_TABLE not in sqlite_file.tables_in(database):
        return ""
    return str(database.execute(f"SELECT key FROM {KEY_TABLE}").fetchone()[0])


def back_up_daily() -> None:
    """Make today's backup if it is missing, and only then delete the oldest."""
    today = folder() / f"automatic-{timezone.now():%Y-%m-%d}.db"
    if today.exists():
        return
    folder().mkdir(exist_ok=True)
    size = sum(part.stat().st_size for part in sqlite_file.existing_files(sqlite_file.path()))
    if shutil.disk_usage(folder()).free < 2 * size:
        raise OSError(f"the disk that holds {folder()} is too full for a backup and for play")
    back_up(today)
    earlier = sorted(set(folder().glob("automatic-????-??-??.db")) - {today}, reverse=True)
    for old in earlier[DAILY_BACKUPS_KEPT - 1 :]:
        old.unlink()


def delete_old_temp_folders() -> None:
    """Clean up after killed backups and restores. A folder under a day old may still be in use."""
    old = (timezone.now() - timedelta(days=1)).timestamp()
    for draft in (*settings.DATA.glob(f"{TEMP_PREFIX}*"), *folder().glob(f"{TEMP_PREFIX}*")):
        if draft.stat().st_mtime < old:
            shutil.rmtree(draft)


@contextmanager
def new_folder(reason: str) -> Iterator[Path]:
    """A folder under backups/, which is removed again if it cannot be filled."""
    folder().mkdir(exist_ok=True)
    made = Path(mkdtemp(prefix=f"before-{reason}-{timezone.now():%Y%m%d-%H%M%S}-", dir=folder()))
    try:
        yield made
    except BaseException:
        shutil.rmtree(made)
        raise


def remember_location(file: Path) -> None:
    """Record where the host put a backup, so that error messages can point to it."""
    # The reason for the backup may be that the data folder is full or read-only.
    with suppress(OSError):
        _last_backup_record().write_bytes(os.fsencode(file.resolve()))


def known_backups() -> list[Path]:
    """Backups, newest first, leaving out databases that a restore or a reset replaced."""
    found = [*folder().glob("*.db"), *folder().glob("before-migration-*/*.db")]
    if _last_backup_record().exists():
        found.append(Path(os.fsdecode(_last_backup_record().read_bytes())))
    return sorted(filter(Path.is_file, found), key=os.path.getmtime, reverse=True)


def newest_intact() -> Path | None:
    for file in known_backups():
        with suppress(sqlite3.Error), sqlite_file.connect(file, "immutable=1") as copy:
            if not (sqlite_file.find_corruption(copy) or sqlite_file.is_from_newer_version(copy)):
                return file
    return None


def folder() -> Path:
    return Path(settings.DATA, "backups")


def _last_backup_record() -> Path:
    return Path(settings.DATA, "last-backup")
