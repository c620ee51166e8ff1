"""The backups that the host's page lists, makes and receives."""

import sqlite3
import threading
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.uploadedfile import UploadedFile
from django.core.management import CommandError
from django.utils import timezone

from bloodink_site.hosting import atomic_files, backups, restoring, sqlite_file
from rules.engine.refusal import Refusal
from rules.web.trays import how_long_ago

# By the start of the file's or the folder's name.
KINDS = {
    "automatic-": "Daily backup",
    "saved-": "Made by you",
    "uploaded-": "From a file",
    "before-migration-": "Before an upgrade",
    "before-restore-": "Before a restore",
    "before-reset-": "Before a reset",
}
_making = threading.Lock()


@dataclass(frozen=True)
class Backup:
    name: str
    file: Path
    made_at: datetime
    size: int

    @property
    def kind(self) -> str:
        return next((kind for key, kind in KINDS.items() if self.name.startswith(key)), self.name)

    @property
    def age(self) -> str:
        return how_long_ago(self.made_at)

    @property
    def is_one_file(self) -> bool:
        """A database that was replaced has its secret key beside it, and not inside."""
        return not self.name.startswith(("before-restore-", "before-reset-"))


def listed() -> list[Backup]:
    """Newest first."""
    folder, found = backups.folder(), []
    for file in (*folder.glob("*.db"), *folder.glob("before-*/*.db")):
        if file.is_file():
            stat = file.stat()
            made_at = datetime.fromtimestamp(stat.st_mtime, UTC)
            found.append(Backup(file.relative_to(folder).as_posix(), file, made_at, stat.st_size))
    return sorted(found, key=lambda each: each.made_at, reverse=True)


def named(name: str) -> Backup:
    """A name is looked up, and never made into a path."""
    for each in listed():
        if each.name == name:
            return each
    raise Refusal("That backup is no longer there.")


def make() -> None:
    with _making:
        file = _new_file("saved")
        # A second tap within the same second asks for the same backup.
        if not file.exists():
            try:
                backups.back_up(file)
            except (OSError, sqlite3.Error) as error:
                raise Refusal(f"The backup could not be made: {error}.") from error


def save_upload(upload: UploadedFile) -> Backup:
    file = _new_file("uploaded")
    with TemporaryDirectory(prefix=backups.TEMP_PREFIX, dir=file.parent) as drafts:
        draft = Path(drafts, "draft.db")
        with draft.open("wb") as opened:
            opened.writelines(upload.chunks())
        campaigns_in(draft)
        atomic_files.replace(draft, file)
    return named(file.name)


def campaigns_in(file: Path) -> list[str]:
    """It refuses a file that could not be restored."""
    try:
        with restoring.checked_copy(file) as (copy, _), sqlite_file.connect(copy) as database:
            return [
                str(name) for (name,) in database.execute("SELECT name FROM campaigns_campaign")
            ]
    except CommandError as error:
        raise Refusal(str(error).replace(str(file), "That file")) from error
    except sqlite3.Error as error:
        raise Refusal(f"That file cannot be read ({error}). Nothing was changed.") from error


def _new_file(kind: str) -> Path:
    backups.folder().mkdir(exist_ok=True)
    return backups.folder() / f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}.db"
