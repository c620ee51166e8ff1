"""Starting real servers, each on a freshly seeded database."""

import asyncio
import hashlib
import json
import os
import shutil
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.playing import Table
from tests.browser.harness.server import COMMAND, ROOT, Server
from tests.support.live_client import client

SETTINGS = "tests.bench.settings"
CACHE = ROOT / ".bench_cache"


def migrated_folder():
    """An empty SQLite site. Migrating takes seconds, so it is kept until a migration changes."""
    migrations = sorted(ROOT.glob("*/migrations/*.py")) + sorted(ROOT.glob("*/*/migrations/*.py"))
    folder = CACHE / hashlib.sha256(b"".join(map(Path.read_bytes, migrations))).hexdigest()[:16]
    if not folder.exists():
        shutil.rmtree(CACHE, ignore_errors=True)
        unfinished = CACHE / "unfinished"
        unfinished.mkdir(parents=True)
        (CACHE / ".gitignore").write_text("*\n")
        migrate = [sys.executable, "-m", "django", "migrate", "--verbosity", "0"]
        subprocess.check_output(migrate, cwd=ROOT, env=os.environ | _variables(unfinished))
        unfinished.rename(folder)
    return folder


def _variables(folder, database=""):
    return {
        "DATABASE_URL": database,
        "BLOODINK_DATA": str(folder),
        "DJANGO_SETTINGS_MODULE": SETTINGS,
    }


class Site:
    """A server with a database of its own."""

    def __init__(self, folder, setup, database="", workers=1, **sizes):
        """`setup` names a function in setups.py, and `sizes` are its arguments."""
        if database:
            folder.mkdir()
        else:
            shutil.copytree(migrated_folder(), folder)
        variables = _variables(folder, database)
        seed = [sys.executable, "-m", "tests.bench.seed", setup, json.dumps(sizes)]
        self._seeded = json.loads(
            subprocess.check_output(seed, cwd=ROOT, env=os.environ | variables)
        )
        command = (*COMMAND, "--workers", str(workers), "--port")
        self.server = Server(folder, command, **variables)

    def tables(self, http):
        address = f"http://127.0.0.1:{self.server.port}"
        return [Table(http, address, **each) for each in self._seeded]

    def megabytes(self):
        """Resident, with any workers."""
        listed = subprocess.check_output(["ps", "-Ao", "pid=,ppid=,rss="], text=True)
        rows = (list(map(int, line.split())) for line in listed.splitlines())
        return sum(rss for *family, rss in rows if self.server.process.pid in family) / 1024


@asynccontextmanager
async def sites(*wanted):
    # Before the threads below, which would race to make it.
    migrated_folder()
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))

        def start(number, options):
            site = Site(folder / str(number), **options)
            stack.callback(lambda: print(site.server.errors.read_text(), end="", file=sys.stderr))
            stack.callback(site.server.stop)
            return site

        started = await asyncio.gather(*(asyncio.to_thread(start, *e) for e in enumerate(wanted)))
        yield await stack.enter_async_context(client()), started
