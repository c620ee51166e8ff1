"""The programs that the tests need besides Python: a browser and PostgreSQL."""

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


@contextmanager
def throwaway_postgres() -> Iterator[str]:
    """Yield the URL of a server on loopback, which is gone afterwards."""
    if not _initdb():
        _install_package("postgresql")
    initdb = _initdb() or sys.exit("PostgreSQL was installed, but initdb cannot be found.")
    # PostgreSQL refuses to run as root.
    user = "nobody" if IS_ROOT else None
    password = secrets.token_hex(16)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    with tempfile.TemporaryDirectory() as folder:

        def call(program: str, *arguments: str) -> None:
            command = [str(initdb.with_name(program)), "--pgdata=data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(password)
        if user:
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, user)
        call(
            "initdb",
            "-U",
            "bloodink",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--no-locale",
        )
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off"
        call("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        try:
            yield f"postgres://bloodink:{password}@127.0.0.1:{port}/postgres"
        finally:
            call("pg_ctl", "stop", "--mode=immediate")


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
