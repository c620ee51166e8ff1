"""python -m tests.bench.seed SETUP SIZES fills a database, and prints its tables as JSON."""

import json
import sys

import django
from django.core.management import call_command

if __name__ == "__main__":
    django.setup()
    from tests.bench import seeding, setups

    call_command("migrate", verbosity=0)
    seeded = getattr(setups, sys.argv[1])(**json.loads(sys.argv[2]))
    print(json.dumps(seeding.signed_in_tables(seeded)))
