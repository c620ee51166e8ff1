"""One function for each `bloodink` subcommand."""

import json
import sys
import time
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.core.management.utils import get_random_secret_key
from django.urls import reverse

from bloodink_site import server
from bloodink_site.accounts.models import DeviceLink, User
from bloodink_site.hosting import backups, database_lock, restoring, sqlite_file, startup
from bloodink_site.serving import Serving, base_url
from campaigns.access.single_use_links import LIFETIME, LONG_LIFETIME
from campaigns.files import importing
from campaigns.games.interface import all_games
from campaigns.models import SeatLink
from campaigns.vaults.exporting import write_folder
from campaigns.vaults.importing import import_vault
from campaigns.vaults.reading.files import open_vault
from rules.engine.refusal import Refusal
from rules.models import NAME_LENGTH, Seat
from rules.packs.files import read_pack
from rules.packs.yaml_document import MAX_BYTES
from rules.terms import TERMS
from rules.web.forms import NameForm


def serve(
    port: int,
    bind: str | None,
    workers: int,
    demo: bool,
    game: str,
    share: str | None = None,
    launched: bool = False,
) -> None:
    serving = Serving(bind, workers, share, launched)
    # Lock before listening, so that a second server reports the first and not a busy port.
    if not serving.lock():
        return
    port = serving.start(port)
    serving.print_addresses()
    if demo and not serving.handover:
        _print_links(_demo_paths(game), port)
    print(f"Its data is in {settings.DATA}. Ctrl-C stops it.", flush=True)
    serving.run()


def demo(as_json: bool, port: int, game: str) -> None:
    startup.open_database()
    paths = _demo_paths(game)
    if as_json:
        dean, *players, screen = paths.values()
        print(json.dumps({"dean": dean, "players": players, "screen": screen}))
    else:
        _print_links(paths, port)


def login_link(who: str | None, port: int) -> None:
    startup.open_database()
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
    print(f"{base_url(port)}{path}\nIt works once, within {LIFETIME.seconds // 60} minutes.")


def invite(name: str, port: int) -> None:
    form = NameForm({"name": name})
    if not form.is_valid():
        raise CommandError(f"give a name of 1 to {NAME_LENGTH} characters.")
    startup.open_database()
    key = DeviceLink.issue(LONG_LIFETIME, user=User.objects.create(name=form.cleaned_data["name"]))
    path = reverse("accounts:device_link", args=[key])
    print(f"{base_url(port)}{path}\nIt works once, within {LONG_LIFETIME.days} days.")


def backup(file: Path) -> None:
    if not startup.check_database():
        raise CommandError(f"there is no database yet in {sqlite_file.path().parent}.")
    restoring.unpack_key()
    startup.load_key()
    backups.back_up(file)
    backups.remember_location(file)
    print(f"{file} holds every campaign and account. Keep it as private as a password.")


def restore(file: Path, key_only: bool) -> None:
    if key_only:
        kept, key = restoring.restore_key(file)
        print(f"The secret key is restored from {file}.")
    else:
        kept, key = restoring.restore(file)
        print(f"{file} is restored.")
    _print_kept(kept)
    if not startup.stored_key():
        restoring.replace_key(get_random_secret_key())
    if key != startup.stored_key():
        print("It has no secret key, or BLOODINK_SECRET_KEY overrides it. Sign-ins may end.")


def reset(what: str) -> None:
    database_lock.acquire("a reset")
    if what == "key":
        if startup.stored_key():
            raise CommandError("the secret key is not lost. Nothing was changed.")
        kept = restoring.replace_key(get_random_secret_key())
        print("There is a new secret key, and everyone is signed out. Passwords and recovery codes")
        print(f"still work, and `{settings.COMMAND} login-link` lets anyone back in.")
    else:
        if startup.is_database_intact():
            raise CommandError(f"{sqlite_file.path()} is sound. Nothing was changed.")
        kept = restoring.remove_database()
        startup.migrate()
        print("There is a new database, with no campaigns.")
    _print_kept(kept)


def import_campaign(file: Path, port: int) -> None:
    startup.open_database()
    # An import test-renders pages, which need collected static files. Do not collect them again
    # under a running server.
    if not (Path(settings.STATIC_ROOT) / "staticfiles.json").exists():
        server.collect_static_files()
    try:
        seat = importing.import_any_size(file)
    except Refusal as refusal:
        raise CommandError(f"{_printable(refusal.reason)} Nothing was imported.") from refusal
    path = reverse("seat_link", args=[SeatLink.issue(LONG_LIFETIME, seat=seat)])
    print(_printable(f"{seat.table.campaign.name} is imported. This link seats {seat.name}:"))
    print(f"{base_url(port)}{path}\nIt works once, within {LONG_LIFETIME.days} days.")


def import_notes(path: Path, campaign: str, as_json: bool, update_shown: bool) -> None:
    seat = _dean_of(campaign)
    try:
        with open_vault(path) as vault:
            report = import_vault(seat, vault, update_shown=update_shown, pause=_let_server_write)
    except Refusal as refusal:
        raise CommandError(f"{_printable(refusal.reason)} Nothing was imported.") from refusal
    # The JSON's keys are fixed, so the remarks go beside it.
    for remark in report["remarks"]:
        print(_printable(f"{remark['path']}: {remark['why']}"), file=sys.stderr)
    if as_json:
        keys = ("notes", "pages", "pictures", "links", "unresolved", "skipped")
        print(json.dumps({key: value for key, value in report.items() if key in keys}))
        return
    for skipped in report["skipped"]:
        print(_printable(f"Skipped {skipped['path']}: {skipped['why']}"))
    print("Notes: {notes}. New hidden pages: {new}. Updated pages: {updated}.".format(**report))
    print(
        "Pictures: {pictures}. Links: {links}, of which {unresolved} lead nowhere.".format(**report)
    )


def export_notes(folder: Path, campaign: str) -> None:
    try:
        notes = write_folder(_dean_of(campaign), folder)
    except Refusal as refusal:
        raise CommandError(refusal.reason) from refusal
    print(f"Notes written to {folder}: {notes}. They hold what is under seal.")


def _dean_of(campaign: str) -> Seat:
    startup.open_database()
    deans = Seat.objects.filter(role=Seat.Role.DEAN, removed=False, table__campaign__isnull=False)
    seat: Seat | None = deans.filter(table__uid=campaign).first()
    if seat is None:
        raise CommandError(f"no campaign has the UID {campaign!r}. It follows /c/ in its address.")
    return seat


def _let_server_write() -> None:
    """A server in another process polls for SQLite's lock, and would seldom find it free."""
    time.sleep(0.025)


def pack(verb: str, file: Path) -> None:
    with file.open("rb") as opened:
        try:
            found = read_pack(opened.read(MAX_BYTES + 1))
        except Refusal as refusal:
            raise CommandError(f"{file}: {_printable(refusal.reason)}") from refusal
    print(f"{file} is a sound pack for {TERMS[found.game].game}.")


def _printable(text: str) -> str:
    """Strip control characters, so that user text cannot send commands to the host's terminal."""
    return "".join(filter(str.isprintable, text))


def _print_kept(folder: Path | None) -> None:
    if folder:
        print(f"What it replaced is in {folder}.")


def _pick(choices: dict[str, str]) -> str | None:
    if not choices:
        raise CommandError("nobody has a seat or an account yet.")
    numbered = {str(number): key for number, key in enumerate(choices, 1)}
    for number, key in numbered.items():
        print(f"{number:>3}. {key}  {_printable(choices[key])}")
    print("Who should be let back in? Type a number: ", end="", flush=True)
    answer = sys.stdin.readline().strip()
    return numbered.get(answer, answer) or None


def _demo_paths(game: str) -> dict[str, str]:
    """A demo's sign-in paths, by name: the Dean first, then the players, then the TV."""
    table = all_games()[game].build_demo().table
    paths = {
        seat.title: reverse("seat_link", args=[SeatLink.issue(LONG_LIFETIME, seat=seat)])
        for seat in table.members()
    }
    return paths | {"The TV": reverse("screen:door", args=[table.campaign.screen_key])}


def _print_links(paths: dict[str, str], port: int) -> None:
    for name, path in paths.items():
        print(f"{name:<{max(map(len, paths))}} {base_url(port)}{path}")
