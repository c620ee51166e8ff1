"""The programs that the tests need besides Python: a browser, PostgreSQL and nginx."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bootstrap import PYTHON, run

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def ensure_chromium() -> None:
    """From PATH, else Playwright's own, else the system's package."""
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    if subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"]):
        _install_package("chromium")


def ensure_nginx() -> str:
    if not _nginx():
        _install_package("nginx-light")
    return _nginx() or sys.exit("nginx was installed, but cannot be found.")


class Postgres:
    """A server on loopback, with its data in `folder`."""

    def __init__(self, folder: Path, *, durable: bool) -> None:
        if not _initdb():
            _install_package("postgresql")
        self.initdb = _initdb() or sys.exit("PostgreSQL was installed, but initdb cannot be found.")
        # PostgreSQL refuses to run as root.
        self._folder, self._user = folder, "nobody" if IS_ROOT else None
        password, port = secrets.token_hex(16), free_port()
        self.url = f"postgres://bloodink:{password}@127.0.0.1:{port}/postgres"
        self._options = f"-h 127.0.0.1 -p {port} -k '' -c fsync={'on' if durable else 'off'}"
        (folder / "password").write_text(password)
        if self._user:
            for path in (folder, folder / "password"):
                shutil.chown(path, self._user)
        self._call("initdb -U bloodink --pwfile=password -A scram-sha-256 -E UTF8 --no-locale -N")

    def start(self) -> None:
        self._call("pg_ctl start --wait --log=log -o", self._options)

    def stop(self) -> None:
        """As a crash would."""
        self._call("pg_ctl stop --mode=immediate")

    def _call(self, words: str, *more: str) -> None:
        program, *arguments = words.split()
        command = [str(self.initdb.with_name(program)), "--pgdata=data", *arguments, *more]
        quiet = subprocess.DEVNULL
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=quiet)


@contextmanager
def throwaway_postgres(*, durable: bool = False) -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(Path(folder), durable=durable)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _nginx() -> str | None:
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def _initdb() -> Path | None:
    # Debian keeps the server's programs off PATH.
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).resolve() for path in found if path), None)


def _install_package(name: str) -> None:
    if not shutil.which("apt-get"):
        sys.exit(f"Install {name} with your system's package manager, then try again.")
    apt = [*([] if IS_ROOT else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    run(*apt, "update", "-qq")
    run(*apt, "install", "-qq", "--yes", name)
