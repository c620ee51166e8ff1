"""Replacing a file atomically: a power cut leaves the old file or the whole new one."""

import os
from pathlib import Path


def flush(file: Path) -> None:
    # Windows flushes only a file that is open for writing.
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def replace(draft: Path, file: Path) -> None:
    flush(draft)
    draft.replace(file)
