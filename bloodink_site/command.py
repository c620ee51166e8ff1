"""The `bloodink` command: its arguments, and starting Django."""

import argparse
import gc
import os
import sqlite3
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import django
from django.core.management import CommandError
from django.db import DatabaseError

from bloodink_site.tunnels import watcher
from rules.terms import INK, TERMS

_TOP_LEVEL_FLAGS = ("-h", "--help", "--version")


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == [watcher.SUBCOMMAND] and arguments[1:]:
        watcher.watch(arguments[1:])
        return
    # A packaged program with no arguments has been double-clicked.
    is_launched = getattr(sys, "frozen", False) and not arguments
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _TOP_LEVEL_FLAGS):
        arguments = ["serve", *arguments]
    options = vars(_parser().parse_args(arguments))
    if is_launched:
        options["launched"] = True
    if options.pop("lan", False):
        os.environ["BLOODINK_LAN"] = "true"
    # The database holds sign-ins and sealed text, and its folder may be one that others can read.
    os.umask(0o077)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bloodink_site.settings")
    # Windows would write a pipe or a file in cp1252, which lacks the QR code and many names.
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    # Importing and migrating make many objects and little garbage. A server sets its own limit.
    gc.set_threshold(100_000)
    try:
        django.setup()
    except OSError as error:
        sys.exit(f"bloodink: cannot use {error.filename}: {error.strerror}. See BLOODINK_DATA.")
    from bloodink_site import subcommands  # They import models, which need the set-up above.
    from bloodink_site.hosting import startup_errors

    try:
        with suppress(KeyboardInterrupt):
            getattr(subcommands, options.pop("task").replace("-", "_"))(**options)
    except (CommandError, DatabaseError, OSError, sqlite3.Error) as error:
        backup = options["file"] if arguments[0] == "backup" else None
        sys.exit(f"bloodink: {startup_errors.explain_error(error, backup)}")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _workers(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 64):
        raise argparse.ArgumentTypeError("it is a number from 1 to 64")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bloodink",
        description="A table companion for Blood & Ink. With no command, it serves.",
    )
    parser.add_argument("--version", action="version", version=version("bloodink"))
    tasks = parser.add_subparsers(dest="task", required=True)

    serve = tasks.add_parser("serve", help="set up, serve and print the address (--lan for phones)")
    serve.add_argument("--port", type=_port, default=8000, help="0 takes any free port")
    serve.add_argument("--lan", action="store_true", help="open the table to the room's network")
    serve.add_argument(
        "--share",
        nargs="?",
        const="any",
        choices=["any", "tailscale", "cloudflared"],
        help="open the table to the internet, through whichever tunnel is installed",
    )
    serve.add_argument("--bind", metavar="ADDRESS", help="listen there, for a proxy elsewhere")
    serve.add_argument("--workers", type=_workers, default=1, help="processes, on PostgreSQL")
    serve.add_argument("--demo", action="store_true", help="add a demo campaign first")

    demo = tasks.add_parser("demo", help="add a demo campaign and print a link for each seat")
    demo.add_argument("--json", dest="as_json", action="store_true", help="print paths as JSON")

    link = tasks.add_parser("login-link", help="print a link that lets someone back in")
    link.add_argument("who", nargs="?", help="a seat's id or a username; leave out to pick")

    invite = tasks.add_parser("invite", help="make an account, and print a link that opens it")
    invite.add_argument("name", metavar="NAME", help="what the table calls them")

    backup = tasks.add_parser("backup", help="copy the database to FILE, even while people play")
    restore = tasks.add_parser("restore", help="put a backup in place, and keep what it replaces")
    for task in (backup, restore):
        task.add_argument("file", metavar="FILE", type=Path)
    restore.add_argument("--key-only", action="store_true", help="take only its secret key")

    reset = tasks.add_parser("reset", help="replace a lost database or secret key with a new one")
    reset.add_argument("what", choices=["database", "key"])

    load = tasks.add_parser("import", help="import a campaign's file of any size")
    load.add_argument("file", metavar="FILE", type=Path)
    load.set_defaults(task="import_campaign")

    notes = tasks.add_parser("notes", help="import or export a Chronicle as Markdown notes")
    directions = notes.add_subparsers(dest="task", required=True)
    take = directions.add_parser("import", help="bring in a folder or a zip, as hidden pages")
    take.add_argument("path", metavar="PATH", type=Path)
    take.add_argument("--json", dest="as_json", action="store_true", help="report as JSON")
    take.add_argument("--update-shown", action="store_true", help="update revealed pages too")
    give = directions.add_parser("export", help="write the Dean's notes to a new folder")
    give.add_argument("folder", metavar="FOLDER", type=Path)
    for task, function in ((take, "import_notes"), (give, "export_notes")):
        task.add_argument("--campaign", required=True, metavar="UID", help="as in /c/UID/")
        task.set_defaults(task=function)

    pack = tasks.add_parser("pack", help="check a content pack: pack check FILE")
    pack.add_argument("verb", choices=["check"])
    pack.add_argument("file", metavar="FILE", type=Path)

    for task in (serve, demo):
        task.add_argument("--game", choices=TERMS, default=INK.key, help="the demo's game")
    for task in (demo, link, invite, load):
        task.add_argument("--port", type=_port, default=8000, help="the port to print in links")
        task.add_argument("--lan", action="store_true", help="print the LAN address in links")
    return parser
