"""What each `bloodink` command does."""

import json
import sys
from pathlib import Path

import segno
from django.conf import settings
from django.core.management import CommandError, call_command
from django.urls import reverse

from bloodink_site import backups, server
from bloodink_site.accounts.models import DeviceLink, User
from campaigns.actions.seating import members
from campaigns.games import GAMES
from campaigns.links import LIFETIME, LONG_LIFETIME
from campaigns.models import SeatLink
from rules.models import Seat


def serve(port: int, demo: bool, game: str) -> None:
    try:
        listener = server.listen("0.0.0.0" if settings.LAN else "127.0.0.1", port)
    except OSError as error:
        raise CommandError(f"cannot use port {port}: {error.strerror}. Try --port.") from error
    port = listener.getsockname()[1]
    server.prepare()
    print(f"Blood & Ink is at http://localhost:{port}/")
    if settings.LAN_ADDRESS:
        print(f"Phones on this network can open {_base(port)}/")
        segno.make(f"{_base(port)}/").terminal(compact=True)
    elif settings.LAN:
        print("This machine is on no network, so phones cannot reach it yet.")
    else:
        print("Only this computer can open it. For phones at a table, start it with --lan.")
    if demo:
        _print_links(_demo_paths(game), port)
    print(f"Its data is in {settings.DATA}. Ctrl-C stops it.", flush=True)
    server.serve(listener)


def demo(as_json: bool, port: int, game: str) -> None:
    call_command("migrate", verbosity=0, interactive=False)
    paths = _demo_paths(game)
    if as_json:
        dean, *players, screen = paths.values()
        print(json.dumps({"dean": dean, "players": players, "screen": screen}))
    else:
        _print_links(paths, port)


def login_link(who: str | None, port: int) -> None:
    call_command("migrate", verbosity=0, interactive=False)
    seats = Seat.objects.filter(removed=False, table__campaign__isnull=False)
    seats = seats.exclude(role=Seat.Role.SCREEN)
    accounts = User.objects.exclude(username=None).order_by("username")
    if who is None:
        choices = {
            each.uid: f"{each.name}, {each.role_name} at {each.table.campaign}"
            for each in seats.select_related("table__campaign")
        } | {str(each.username): f"the account of {each.name}" for each in accounts}
        if (who := _pick(choices)) is None:
            return
    if seat := seats.filter(uid=who).first():
        path = reverse("seat_link", args=[SeatLink.issue(seat=seat)])
    elif user := accounts.filter(username=User.normalize_username(who)).first():
        path = reverse("accounts:device_link", args=[DeviceLink.issue(user=user)])
    else:
        raise CommandError(f"no seat or account is called {who!r}. Leave it out to list them.")
    print(f"{_base(port)}{path}\nIt works once, within {LIFETIME.seconds // 60} minutes.")


def backup(file: Path) -> None:
    backups.back_up(file)
    print(f"{file} holds every campaign and account. Keep it as private as a password.")


def restore(file: Path) -> None:
    print(f"{file} is restored. What it replaced is in {backups.restore(file)}.")


def _pick(choices: dict[str, str]) -> str | None:
    if not choices:
        raise CommandError("nobody has a seat or an account yet.")
    numbered = {str(number): key for number, key in enumerate(choices, 1)}
    for number, key in numbered.items():
        # Names are typed by users, and must not be able to steer the host's terminal.
        print(f"{number:>3}. {key}  {''.join(filter(str.isprintable, choices[key]))}")
    print("Who should be let back in? Type a number: ", end="", flush=True)
    answer = sys.stdin.readline().strip()
    return numbered.get(answer, answer) or None


def _demo_paths(game: str) -> dict[str, str]:
    """By who sits there: the Dean first, then the players, then the TV."""
    table = GAMES[game].build_demo().table
    paths = {
        seat.title: reverse("seat_link", args=[SeatLink.issue(LONG_LIFETIME, seat=seat)])
        for seat in members(table)
    }
    return paths | {"The TV": reverse("screen:door", args=[table.campaign.screen_key])}


def _print_links(paths: dict[str, str], port: int) -> None:
    for name, path in paths.items():
        print(f"{name:<16} {_base(port)}{path}")


def _base(port: int) -> str:
    return f"http://{settings.LAN_ADDRESS or 'localhost'}:{port}"
