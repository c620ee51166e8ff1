"""The programs that the tests need besides Python: browsers, PostgreSQL, proxies and linters."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from bootstrap import PYTHON, VENV

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
HEADLESS_SHELL = "chromium-headless-shell"


def chromium_on_path() -> str | None:
    """The headless shell comes first, since it has no browser window to spend time on."""
    return shutil.which(HEADLESS_SHELL) or whole_chromium_on_path()


def whole_chromium_on_path() -> str | None:
    """Some tests need it, since the headless shell refuses to show notifications."""
    return shutil.which("chromium") or shutil.which("chromium-browser")


def ensure_chromium() -> None:
    """From PATH, else Playwright's own, else the system's package."""
    if not whole_chromium_on_path():
        if not subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"]):
            return
        _ensure_packages("The browser tests", {"chromium": whole_chromium_on_path})
    # It only saves time, which is not worth asking for a password.
    if IS_ROOT and not shutil.which(HEADLESS_SHELL):
        _try_to_install([HEADLESS_SHELL])


def ensure_nginx() -> str:
    _ensure_packages("The hosting tests", {"nginx-light": _nginx})
    return str(_nginx())


def ensure_caddy() -> str:
    _ensure_packages("The hosting tests", {"caddy": _on_path("caddy")})
    return str(shutil.which("caddy"))


def from_conda_forge(program: str) -> str | None:
    """For a program that Debian lacks: from PATH, else installed by micromamba if that is there."""
    folder = VENV / program
    path = f"{os.environ['PATH']}{os.pathsep}{folder / 'bin'}"
    if not shutil.which(program, path=path) and shutil.which("micromamba"):
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(folder)]
        subprocess.call([*create, "--override-channels", "--channel=conda-forge", program])
    return shutil.which(program, path=path)


def ensure_engines() -> None:
    """Firefox and WebKit, with their drivers. Debian has no geckodriver, and conda-forge has."""
    packages = {
        "firefox-esr": _on_path("firefox-esr"),
        "webkit2gtk-driver": mini_browser,
        "xvfb": _on_path("Xvfb"),
    }
    _ensure_packages("The tests in WebKit and Firefox", packages)
    if not (driver := from_conda_forge("geckodriver")):
        sys.exit("The tests in Firefox need geckodriver on PATH, or micromamba to install it with.")
    os.environ["PATH"] += f"{os.pathsep}{Path(driver).parent}"


def ensure_network_tools() -> None:
    if sys.platform != "linux" or not IS_ROOT:
        sys.exit("The network test makes network namespaces, so it needs Linux and root.")
    packages = {"iproute2": _on_path("ip"), "zbar-tools": _on_path("zbarimg")}
    _ensure_packages("The network tests", packages)


def ensure_ip() -> None:
    _ensure_packages("The tests in a network namespace", {"iproute2": _on_path("ip")})


def mini_browser() -> Path | None:
    """WebKitGTK's own browser, which Debian keeps off PATH."""
    return max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), default=None)


class Postgres:
    """A server on loopback, with its data in `folder`."""

    def __init__(self, folder: Path, *, durable: bool) -> None:
        _ensure_packages("The tests on PostgreSQL", {"postgresql": _initdb})
        self.initdb = Path(str(_initdb()))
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
        """Stop at once, as in a crash."""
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


def _on_path(program: str) -> Callable[[], str | None]:
    return lambda: shutil.which(program)


def _ensure_packages(needed_by: str, finders: Mapping[str, Callable[[], object]]) -> None:
    """Each Debian package comes with a function that finds its program."""

    def missing() -> list[str]:
        return [package for package, find in finders.items() if not find()]

    _try_to_install(missing())
    if missing():
        sys.exit(
            f"{needed_by} need what Debian packages as {', '.join(missing())}, "
            "which could not be installed here."
        )


def _try_to_install(packages: list[str]) -> None:
    if packages and shutil.which("apt-get") and (IS_ROOT or shutil.which("sudo")):
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
        if not IS_ROOT:
            apt.insert(0, "sudo")
        subprocess.call([*apt, "update", "-qq"])
        subprocess.call([*apt, "install", "-qq", "--yes", *packages])
