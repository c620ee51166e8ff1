"""python -m tests.bench.seed TABLES ENTRIES prints, as JSON, who sits where."""

import json
import sys

import django

if __name__ == "__main__":
    django.setup()
    from tests.bench import seeding

    tables, entries = map(int, sys.argv[1:])
    seeding.first_table()
    if entries > seeding.ENTRIES:
        seeding.long_log(entries)
    if tables > 1:
        seeding.more_tables(tables - 1)
    print(json.dumps(seeding.seats()))
