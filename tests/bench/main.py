"""What `bin/bench` runs. docs/performance.md gives the method."""

import argparse
import asyncio
import json
import os
import resource
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from services import throwaway_postgres

from tests.bench import playing
from tests.browser.harness.server import COMMAND, ROOT, Server
from tests.support.live_client import client

SETTINGS = "tests.bench.settings"


class Site:
    """A server with a database of its own."""

    def __init__(self, folder, tables, entries=0, database="", workers=1):
        folder.mkdir()
        own = {"DATABASE_URL": database, "BLOODINK_DATA": str(folder)}
        environment = os.environ | own | {"DJANGO_SETTINGS_MODULE": SETTINGS}
        seed = [sys.executable, "-m", "tests.bench.seed", str(tables), str(entries)]
        self.seats = json.loads(subprocess.check_output(seed, cwd=ROOT, env=environment))
        command = (*COMMAND, "--workers", str(workers), "--port")
        self.server = Server(folder, command, settings=SETTINGS, **own)

    def tables(self, http):
        address = f"http://127.0.0.1:{self.server.port}"
        return [playing.Table(http, address, *each) for each in self.seats]

    def megabytes(self):
        """Resident, with any workers."""
        listed = subprocess.check_output(["ps", "-Ao", "pid=,ppid=,rss="], text=True)
        rows = (list(map(int, line.split())) for line in listed.splitlines())
        return sum(rss for *family, rss in rows if self.server.process.pid in family) / 1024


@asynccontextmanager
async def sites(*wanted):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))

        def start(number, options):
            site = Site(folder / str(number), **options)
            stack.callback(lambda: print(site.server.errors.read_text(), end="", file=sys.stderr))
            stack.callback(site.server.stop)
            return site

        started = await asyncio.gather(*(asyncio.to_thread(start, *e) for e in enumerate(wanted)))
        yield await stack.enter_async_context(client()), started


async def under_load(http, site, effort):
    tables = site.tables(http)
    await tables[0].connect()
    roll, bare = await playing.idle(tables[0], 100 * effort)
    for table in tables[1:]:
        await table.connect()
    rate = await playing.flat_out(tables, 6 * effort)
    p95 = await playing.loaded(tables, 10 * effort)
    return {
        "roll_over_bare": roll / bare,
        "p95_loaded_over_idle": p95 / roll,
        "actions_per_second": rate,
        "rss_mb": site.megabytes(),
        "roll_ms": roll * 1000,
        "bare_ms": bare * 1000,
        "p95_loaded_ms": p95 * 1000,
    }


async def main_figures(effort):
    wanted = {"tables": 100}, {"tables": 1, "entries": 100_000}, {"tables": 1}
    async with sites(*wanted) as (http, (busy, *others)):
        figures = await under_load(http, busy, effort)
        long, short = (site.tables(http)[0] for site in others)
        await asyncio.gather(long.connect(), short.connect())
        ratios = await playing.long_over_short(long, short, 40 * effort)
        return figures | {
            "long_log_ratio": max(ratios.values()),
            "js_css_kb": await playing.scripts_and_styles(short.players[0]) / 1000,
            **{f"long_log_{name}": ratio for name, ratio in ratios.items()},
        }


async def variant(effort, **options):
    async with sites(options) as (http, [site]):
        return await under_load(http, site, effort)


def measure(quick):
    effort = 1 if quick else 3
    yield from asyncio.run(main_figures(effort)).items()
    if quick:
        return
    yield "sqlite_1000_tables", asyncio.run(variant(effort, tables=1000))
    for workers in (1, 2):
        with throwaway_postgres(durable=True) as postgres:
            options = {"tables": 100, "database": postgres.url, "workers": workers}
            yield f"postgres_workers_{workers}", asyncio.run(variant(effort, **options))


def rounded(value):
    return {k: rounded(v) for k, v in value.items()} if isinstance(value, dict) else round(value, 2)


def main():
    parser = argparse.ArgumentParser(prog="bin/bench", description="Measure the real server.")
    parser.add_argument("--quick", action="store_true", help="SQLite and 100 tables only")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most % 2**63, 10_000), most))
    if options.json:
        print(json.dumps(rounded(dict(measure(options.quick)))))
        return
    for key, value in measure(options.quick):
        print(f"{key:<24}{rounded(value)}", flush=True)


if __name__ == "__main__":
    main()
