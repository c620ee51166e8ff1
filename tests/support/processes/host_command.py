"""Running the `bloodink` command in a subprocess, on a SQLite folder of the test's own."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

from tests.browser.harness.server import COMMAND, ROOT, Server

SETTINGS = "bloodink_site.settings"
ON_SQLITE = {"DATABASE_URL": "", "BLOODINK_SECRET_KEY": ""}


def run(data, *arguments, command=COMMAND, **variables):
    own = {"DJANGO_SETTINGS_MODULE": SETTINGS, "BLOODINK_DATA": str(data)}
    return subprocess.run(
        [sys.executable, *command, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | ON_SQLITE | own | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def command_after(code):
    """The command, in a process that runs this code first."""
    return "-c", f"{code}\n{COMMAND[1]}"


@contextmanager
def serving(data, *flags, command=COMMAND, **variables):
    server = Server(data, (*command, *flags, "--port"), settings=SETTINGS, **ON_SQLITE | variables)
    try:
        yield server
    finally:
        server.stop()


def campaign_names_in(database):
    with closing(sqlite3.connect(database)) as opened:
        return [name for (name,) in opened.execute("SELECT name FROM campaigns_campaign")]


def execute(database, sql):
    with closing(sqlite3.connect(database)) as opened, opened:
        opened.execute(sql)
