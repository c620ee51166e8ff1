"""An empty, migrated data folder. Migrating takes seconds, so tests copy this one instead."""

import hashlib
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from tests.browser.harness.server import ROOT
from tests.support.processes.host_command import run

CACHE = ROOT / ".pytest_cache"
MANAGE = ["manage.py"]


def migrated(folder):
    """Put the database and its secret key in the folder, and return the folder."""
    return shutil.copytree(template(), folder, dirs_exist_ok=True)


@contextmanager
def migrated_in_memory(uri):
    """A shared in-memory database lasts only while some connection to it is open."""
    with closing(sqlite3.connect(uri, uri=True)) as memory:
        with closing(sqlite3.connect(template() / "bloodink.db")) as saved:
            saved.backup(memory)
        yield


@cache
def template():
    """It is kept from one run to the next, until a migration or a dependency changes."""
    inputs = [
        ROOT / "requirements-dev.txt",
        ROOT / "campaigns/chronicle/index/trigram_index.py",
        *sorted(ROOT.glob("*/migrations/*.py")),
        *sorted(ROOT.glob("bloodink_site/*/migrations/*.py")),
    ]
    digest = hashlib.sha256(b"".join(each.read_bytes() for each in inputs)).hexdigest()
    folder = CACHE / f"migrated-{digest[:16]}"
    if not folder.exists():
        _build(folder)
    return folder


def _build(folder):
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        draft = Path(scratch) / "data"
        done = run(draft, "migrate", "--settings=tests.browser.harness.settings", command=MANAGE)
        assert done.returncode == 0, done.stderr
        # Out of WAL mode, reading it makes no files that could vanish while another test copies it.
        with closing(sqlite3.connect(draft / "bloodink.db")) as database:
            database.execute("PRAGMA journal_mode=DELETE")
        # Another run may have finished first.
        with suppress(OSError):
            draft.rename(folder)
