"""What `bin/bench` runs. docs/performance.md gives the method."""

import argparse
import asyncio
import json
import resource
from functools import partial

from services import throwaway_postgres

from tests.bench import chronicle, mixed, neighbour, rolls

QUICK_GROUPS = {
    "load": rolls.load,
    "long_log": rolls.long_log,
    "mixed": mixed.measure,
    "chronicle": chronicle.measure,
    "neighbour": neighbour.measure,
}
GROUPS = {
    "idle": rolls.idle,
    **QUICK_GROUPS,
    "full_table": rolls.full_table,
    **{f"neighbour_{name}": partial(neighbour.measure, names=[name]) for name in neighbour.WORK},
}


def measure(quick, only):
    if only:
        yield from asyncio.run(GROUPS[only](1)).items()
        return
    effort = 1 if quick else 3
    for group in QUICK_GROUPS.values():
        yield from asyncio.run(group(effort)).items()
    if quick:
        return
    yield from asyncio.run(rolls.full_table(effort)).items()
    yield "sqlite_1000_tables", asyncio.run(rolls.load(effort, tables=1000))
    for workers in (1, 2):
        with throwaway_postgres(durable=True) as postgres:
            figures = asyncio.run(rolls.load(effort, database=postgres.url, workers=workers))
            yield f"postgres_workers_{workers}", figures


def rounded(value):
    return {k: rounded(v) for k, v in value.items()} if isinstance(value, dict) else round(value, 2)


def main():
    parser = argparse.ArgumentParser(prog="bin/bench", description="Measure the real server.")
    parser.add_argument("--quick", action="store_true", help="SQLite and 100 tables only")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--only", choices=GROUPS, help="one group, with the samples of --quick")
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most % 2**63, 10_000), most))
    if options.json:
        print(json.dumps(rounded(dict(measure(options.quick, options.only)))))
        return
    for key, value in measure(options.quick, options.only):
        print(f"{key:<40}{rounded(value)}", flush=True)


if __name__ == "__main__":
    main()
