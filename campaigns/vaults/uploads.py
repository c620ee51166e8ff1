"""Keeping an upload on the disk as a zip, between its preview and its import."""

import json
import secrets
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated
from zipfile import ZipFile, ZipInfo

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from pydantic import Field, TypeAdapter, ValidationError

from campaigns.vaults.reading.files import MAX_FILES, TOO_MANY_FILES, Vault, open_vault
from rules.engine.refusal import Refusal
from rules.models import Table

KEPT_SECONDS = 3600
MAX_LISTING_BYTES = 4 * 2**20
GONE = "That upload is no longer here. Pick the notes again."
_Listing = TypeAdapter(
    list[tuple[Annotated[str, Field(max_length=1000)], Annotated[int, Field(ge=0)]]]
)


def store_upload(table: Table, files: Sequence[UploadedFile], listing: UploadedFile | None) -> str:
    """Return its key. With a `listing` of paths and sizes, the one file holds them all in order.

    That is how a folder comes, since a form's files have no folders and are limited in number.
    """
    if not files:
        raise Refusal("Pick a zip, a folder or some notes first.")
    key, name = secrets.token_hex(8), files[0].name or ""
    is_zip = not listing and len(files) == 1 and name.lower().endswith(".zip")
    folder = _folder(table)
    # A table keeps only its latest.
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{key}.json").write_text(json.dumps(name[: -len(".zip")] if is_zip else ""))
    with (folder / f"{key}.zip").open("wb") as stored:
        if is_zip:
            shutil.copyfileobj(files[0], stored)
        else:
            _write_zip(stored, files, listing)
    return key


@contextmanager
def open_upload(table: Table, key: str) -> Iterator[Vault]:
    path = _folder(table) / f"{key}.zip"
    if not (key.isalnum() and path.exists()):
        raise Refusal(GONE)
    with open_vault(path, json.loads(path.with_suffix(".json").read_text())) as vault:
        yield vault


def discard_upload(table: Table, key: str) -> None:
    for path in _folder(table).glob(f"{key}.*") if key.isalnum() else ():
        path.unlink(missing_ok=True)


def delete_old_uploads() -> None:
    for folder in (settings.DATA / "uploads").glob("*"):
        if folder.stat().st_mtime < time.time() - KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _folder(table: Table) -> Path:
    return Path(settings.DATA, "uploads", table.uid)


def _write_zip(
    stored: IO[bytes], files: Sequence[UploadedFile], listing: UploadedFile | None
) -> None:
    parts = [(each.name or "", each.size or 0, each) for each in files]
    if listing:
        try:
            listed = _Listing.validate_json(listing.read(MAX_LISTING_BYTES))
        except ValidationError as error:
            raise Refusal("That folder’s list of files is too long, or cannot be read.") from error
        if sum(size for _, size in listed) != files[0].size:
            raise Refusal("That folder did not arrive whole. Pick it again.")
        parts = [(path, size, files[0]) for path, size in listed]
    if len(parts) > MAX_FILES:
        raise Refusal(TOO_MANY_FILES)
    with ZipFile(stored, "w") as archive:
        for path, size, source in parts:
            with archive.open(ZipInfo(path or "Untitled"), "w") as member:
                for left in range(size, 0, -UploadedFile.DEFAULT_CHUNK_SIZE):
                    member.write(source.read(min(left, UploadedFile.DEFAULT_CHUNK_SIZE)))
