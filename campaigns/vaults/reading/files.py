"""Listing the notes and pictures in a folder or a zip, within limits. Nothing is unpacked."""

import io
import os
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from campaigns.chronicle.markdown.link_syntax import PICTURE_SUFFIXES
from campaigns.files.quota import MB
from rules.engine.refusal import Refusal
from rules.pictures import MAX_PICTURE_BYTES

NOTE_SUFFIXES = (".md", ".markdown")
MAX_FILES, MAX_VAULT_BYTES, MAX_ALL_NOTES_BYTES = 10_000, 300 * MB, 40 * MB
MAX_NOTE_BYTES = 2 * MB
MAX_PATH_LENGTH = 300
TOO_MANY_FILES = f"That is over the limit of {MAX_FILES:,} files."
# A zip's list of files is read whole, before they can be counted.
_MAX_LISTING_BYTES = 8 * MB
_IS_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


@dataclass(frozen=True)
class VaultFile:
    path: str
    size: int
    read: Callable[[], bytes]
    # Why it cannot be read, if it cannot.
    problem: str = ""


@dataclass
class Vault:
    name: str
    notes: list[VaultFile] = field(default_factory=list)
    pictures: list[VaultFile] = field(default_factory=list)
    # The reason for each path.
    skipped: dict[str, str] = field(default_factory=dict)


@contextmanager
def open_vault(path: Path, name: str | None = None) -> Iterator[Vault]:
    """A folder, a zip or one note. A zip that holds one folder is named after that."""
    if path.is_dir():
        yield _sort_files(path.resolve().name, _files_in_folder(path))
    elif path.name.lower().endswith(NOTE_SUFFIXES):
        yield _sort_files("", iter([_file_on_disk(path.resolve(), path.name)]))
    else:
        with _ListingLimit(path) as file, _open_zip(file) as archive:
            file.most = -1
            entries = [each for each in archive.infolist() if not _zip_path(each).endswith("/")]
            root = _only_folder([_zip_path(each) for each in entries])
            files = (_file_in_zip(archive, each, root) for each in entries)
            yield _sort_files(root[:-1] or (path.stem if name is None else name), files)


def decode(data: bytes, fallback: str = "windows-1252") -> str:
    from bs4.dammit import UnicodeDammit  # Here, so that only an import loads it.

    return UnicodeDammit(data, user_encodings=["utf-8", fallback]).unicode_markup or ""


def _sort_files(name: str, files: Iterator[VaultFile]) -> Vault:
    vault, paths = Vault(_printable(name)), set()
    for file in files:
        if hidden := _hidden_part(file.path):
            vault.skipped[hidden] = "It is a program’s own, and not part of the notes."
        elif why := file.problem or _why_skipped(file):
            vault.skipped[file.path[:MAX_PATH_LENGTH]] = why
        elif file.path in paths:
            vault.skipped[file.path] = "Two files have this name, and only the first is read."
        else:
            paths.add(file.path)
            is_note = file.path.lower().endswith(NOTE_SUFFIXES)
            (vault.notes if is_note else vault.pictures).append(file)
        if len(paths) + len(vault.skipped) > MAX_FILES:
            raise Refusal(TOO_MANY_FILES)
    for what, kept, most in (
        ("notes", vault.notes, MAX_ALL_NOTES_BYTES),
        ("notes and pictures", vault.notes + vault.pictures, MAX_VAULT_BYTES),
    ):
        if sum(each.size for each in kept) > most:
            raise Refusal(f"Those {what} are over the limit of {most // MB} MB.")
    for kept in (vault.notes, vault.pictures):
        kept.sort(key=lambda each: (each.path.count("/"), each.path.casefold(), each.path))
    return vault


def _hidden_part(path: str) -> str:
    """The path up to its first name that starts with a dot, such as ".obsidian/"."""
    parts = path.split("/")
    for at, part in enumerate(parts, 1):
        if (part.startswith(".") and part != "..") or part == "__MACOSX":
            return "/".join(parts[:at])[:MAX_PATH_LENGTH] + ("/" if at < len(parts) else "")
    return ""


def _why_skipped(file: VaultFile) -> str:
    name = file.path.lower()
    if ".." in name.split("/") or name.startswith("/") or name[1:3] == ":/":
        return "Its path leads outside the vault."
    if len(name) > MAX_PATH_LENGTH:
        return f"Its path is over the limit of {MAX_PATH_LENGTH} characters."
    if name.endswith((".svg", ".excalidraw.md")):
        return "A drawing of this kind cannot be shown. Save it as a PNG."
    if not name.endswith(NOTE_SUFFIXES + PICTURE_SUFFIXES):
        return "It is neither a Markdown note nor a picture."
    most = MAX_NOTE_BYTES if name.endswith(NOTE_SUFFIXES) else MAX_PICTURE_BYTES
    return f"It is over the limit of {most // MB} MB." if file.size > most else ""


def _printable(path: str) -> str:
    # macOS stores an accent apart from its letter, and a link has the two as one.
    composed = unicodedata.normalize("NFC", path)
    return "".join(" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in composed)


def _files_in_folder(root: Path) -> Iterator[VaultFile]:
    unreadable: list[OSError] = []
    for parent, folders, files in os.walk(root, onerror=unreadable.append):
        closed = [n for n in folders if n.startswith(".") or Path(parent, n).is_symlink()]
        folders[:] = sorted(set(folders) - set(closed))
        for name in sorted(files + closed):
            path = Path(parent, name)
            relative = decode(os.fsencode(path.relative_to(root).as_posix()))
            yield _file_on_disk(path, relative + ("/" if name in closed else ""))
    for error in unreadable:
        folder = _printable(Path(error.filename).relative_to(root).as_posix())
        yield VaultFile(f"{folder}/", 0, bytes, f"It cannot be read: {error.strerror}.")


def _file_on_disk(path: Path, relative: str) -> VaultFile:
    def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError as error:
            raise Refusal(f"It cannot be read: {error.strerror}.") from error

    status = path.lstat()
    return VaultFile(_printable(relative), status.st_size, read, _why_not_plain(status.st_mode))


def _why_not_plain(mode: int) -> str:
    # A zip that was made on Windows gives its files no type.
    is_plain = stat.S_IFMT(mode) in (0, stat.S_IFREG)
    return "" if is_plain else "It is only a link to something else on the disk."


class _ListingLimit(io.FileIO):
    most = _MAX_LISTING_BYTES

    def read(self, size: int | None = -1, /) -> bytes:
        if 0 < self.most < (size or 0):
            raise Refusal(TOO_MANY_FILES)
        return super().read(size)


def _open_zip(file: _ListingLimit) -> ZipFile:
    try:
        return ZipFile(file)
    except _ZIP_ERRORS as error:
        raise Refusal("That is not a whole zip, a folder or a Markdown note.") from error


def _zip_path(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _NAME_IS_UTF8:
        # macOS writes UTF-8 without saying so, and Windows writes its old code page.
        name = decode(name.encode("cp437"), "cp850")
    return _printable(name).replace("\\", "/").removeprefix("./")


def _only_folder(paths: list[str]) -> str:
    """The folder that holds every file, with its slash, or ""."""
    shown = (path for path in paths if not _hidden_part(path))
    tops = {"".join(path.partition("/")[:2]) for path in shown}
    top = tops.pop() if len(tops) == 1 else ""
    return top if top.endswith("/") and top not in ("/", "../") and ":" not in top else ""


def _file_in_zip(archive: ZipFile, entry: ZipInfo, root: str) -> VaultFile:
    problem = _why_not_plain(entry.external_attr >> 16)
    if entry.flag_bits & _IS_ENCRYPTED:
        problem = "It is locked with a password."
    # Python bounds what it unpacks at once for these two methods alone.
    elif entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        problem = "It is compressed in a way that is not read. Zip it again in the usual way."
    read = partial(_read_from_zip, archive, entry)
    return VaultFile(_zip_path(entry).removeprefix(root), entry.file_size, read, problem)


def _read_from_zip(archive: ZipFile, entry: ZipInfo) -> bytes:
    try:
        with archive.open(entry) as file:
            # With no size, it would unpack up to a gigabyte, whatever size the zip declares.
            return file.read(entry.file_size + 1)
    except _ZIP_ERRORS as error:
        raise Refusal("It is damaged within the zip.") from error
