"""Reading and writing the secret key's file."""

from pathlib import Path

from bloodink_site.hosting import atomic_files


def read(file: Path) -> str:
    """The key, or "" if the file is missing, blank or corrupt."""
    try:
        key = file.read_text(encoding="utf-8").strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return ""
    return "" if "\0" in key else key


def write(file: Path, key: str) -> None:
    draft = file.with_suffix(".draft")
    draft.touch(0o600)
    draft.write_text(key, encoding="utf-8")
    atomic_files.replace(draft, file)
