"""The packaged program, started with no arguments."""

import ctypes
import os
import re
import subprocess
from pathlib import Path

import httpx
import pytest
from services import IS_ROOT, ensure_ip

from tests.support.processes.hosts import StandIns, Visitor, eventually

pytestmark = pytest.mark.slow

CLONE_NEWNET = 0x40000000


@pytest.fixture(autouse=True)
def _own_network():
    """A double-click takes port 8000 or the next free one. Root can keep that off the machine."""
    if not IS_ROOT:
        yield
        return
    ensure_ip()
    libc = ctypes.CDLL(None)
    with Path("/proc/thread-self/ns/net").open() as usual:
        assert libc.unshare(CLONE_NEWNET) == 0, "It could not make a network namespace."
        try:
            subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
            yield
        finally:
            assert libc.setns(usual.fileno(), CLONE_NEWNET) == 0


@pytest.fixture
def opened(program):
    """A stand-in browser. Each call returns the next address, and the browser's library path."""
    browser, addresses = program.home / "browser", program.home / "addresses"
    os.mkfifo(addresses)
    browser.write_text(f'#!/bin/sh\necho "$1 $LD_LIBRARY_PATH" > "{addresses}"\n')
    browser.chmod(0o700)
    program.environment["BROWSER"] = str(browser)
    with os.fdopen(os.open(addresses, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
        yield lambda: eventually(pipe.read).decode().split()


def host_at(address):
    host = Visitor(re.match("http://[^/]+", address)[0])
    assert host.get(address, follow_redirects=True).url.path == "/host/"
    return host


def test_it_opens_the_hosts_page_and_a_second_start_opens_the_same(program, opened):
    with program.serving(LD_LIBRARY_PATH="/the/users/own"):
        address, library_path = opened()
        assert library_path == "/the/users/own"
        assert "This computer" in host_at(address).get("/host/").text
        assert "already running" in program.run()
        assert opened() == [address]


def test_it_starts_itself_again_to_restore_and_to_watch_a_tunnel(program, opened):
    tunnels = StandIns(program.home / "bin")
    tunnels.install("tailscale")
    with program.serving(PATH=str(tunnels.folder)):
        host = host_at(opened()[0])
        host.start_campaign("Kept")
        program.run("backup", "kept.db")
        later = host.start_campaign("Later")
        file = ("kept.db", (program.home / "kept.db").read_bytes())
        question = host.submit("/host/backups/upload/", files={"file": file})
        run = host.get("/host/status/").json()["run"]
        host.submit(question.url, run=run)
        eventually(lambda: "The backup is restored" in page_if_any(host), seconds=90)
        assert host.get(later, follow_redirects=True).status_code == 404

        host.submit("/host/reach/", reach="internet")
        host.waits_for("Open to the internet")
    ((tunnel, _),) = tunnels.runs()
    eventually(lambda: not Path(f"/proc/{tunnel}/exe").exists())


def page_if_any(host):
    try:
        return host.get("/host/").text
    except httpx.TransportError:
        return ""
