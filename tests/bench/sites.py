"""Starting real servers, each on a freshly seeded database."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.playing import Table
from tests.browser.harness.server import COMMAND, ROOT, Server
from tests.support.processes import migrated
from tests.support.processes.live_client import client

SETTINGS = "tests.bench.settings"


class Site:
    """A server with a database of its own."""

    def __init__(self, folder, setup, database="", workers=1, **sizes):
        """`setup` names a function in setups.py, and `sizes` are its arguments."""
        if database:
            folder.mkdir()
        else:
            migrated.migrated(folder)
        own = {"DATABASE_URL": database, "BLOODINK_DATA": str(folder)}
        environment = os.environ | own | {"DJANGO_SETTINGS_MODULE": SETTINGS}
        seed = [sys.executable, "-m", "tests.bench.seed", setup, json.dumps(sizes)]
        self._seeded = json.loads(subprocess.check_output(seed, cwd=ROOT, env=environment))
        command = (*COMMAND, "--workers", str(workers), "--port")
        self.server = Server(folder, command, settings=SETTINGS, **own)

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
    migrated.template()
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))

        def start(number, options):
            site = Site(folder / str(number), **options)
            stack.callback(lambda: print(site.server.errors.read_text(), end="", file=sys.stderr))
            stack.callback(site.server.stop)
            return site

        started = await asyncio.gather(*(asyncio.to_thread(start, *e) for e in enumerate(wanted)))
        yield await stack.enter_async_context(client()), started
