"""A real server with its host's page on, stand-in tunnels, and clients that visit it."""

import re
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support.processes.host_command import command_after, serving
from tests.support.processes.migrated import migrated

# The name that the tests' browser maps to loopback.
FUNNEL_HOST = "table.test"
# Linux answers on all of 127/8, but a server that listens on 127.0.0.1 does not.
WIFI, CABLE = "127.0.0.2", "127.0.0.3"
SET_UP = f"""
import ifaddr
ifaddr.get_adapters = lambda: [
    ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
    for name, address in (("Wi-Fi", "{WIFI}"), ("Ethernet", "{CABLE}"))
]
from bloodink_site.hosting import lan
lan.IPv4Address.is_loopback = False
import django
def set_up_and_hurry(*, usual=django.setup, **options):
    usual(**options)
    from bloodink_site.tunnels import supervisor
    supervisor.FIRST_RETRY_SECONDS = supervisor.RECHECK_SECONDS = 0.1
django.setup = set_up_and_hurry
"""
# Collecting static files would take most of each test's time.
WITHOUT_STATIC_FILES = """
from bloodink_site import settings
plain = "django.contrib.staticfiles.storage.StaticFilesStorage"
settings.STORAGES["staticfiles"]["BACKEND"] = plain
settings.STATICFILES_FINDERS = []
"""


def eventually(holds, seconds=30):
    """For what another process does, and signals in no other way."""
    deadline = time.monotonic() + seconds
    while not (result := holds()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.03)
    return result


class StandIns:
    """The only folder on the server's PATH, so no real tunnel can be found."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        self.variables = {"PATH": str(folder), "HOME": str(folder), "BLOODINK_HOSTS": ""}

    def install(self, program):
        script = Path(__file__).parents[1] / "stand_ins" / "tunnel.py"
        command = f'exec "{sys.executable}" -I "{script}" "{self.folder}" {program} "$@"'
        (self.folder / program).write_text(f"#!/bin/sh\n{command}\n")
        (self.folder / program).chmod(0o700)

    def clear(self):
        for file in self.folder.rglob("*"):
            if file.is_file():
                file.unlink()

    def runs(self):
        """Each one's process id, and the port that it was to forward to."""
        file = self.folder / "runs"
        lines = file.read_text().splitlines() if file.exists() else []
        return [tuple(map(int, line.split())) for line in lines]


class Visitor(httpx.Client):
    def __init__(self, base_url, **headers):
        super().__init__(base_url=base_url, headers=headers, trust_env=False, verify=False)
        self.timeout = 30

    def submit(self, path, files=None, **data):
        data["csrfmiddlewaretoken"] = self.cookies.get("bloodink_csrf", "")
        return self.post(path, data=data, files=files, follow_redirects=True)

    def start_campaign(self, name):
        self.get("/start/")
        return re.match("/c/[^/]+/", self.submit("/start/", campaign=name, name="Ada").url.path)[0]

    def is_answered(self):
        try:
            return self.get("/healthz").is_success
        except httpx.TransportError:
            return False

    def waits_for(self, words):
        return eventually(lambda: words in (page := self.get("/host/").text) and page)


def page_address(printed):
    return re.search(r"http://localhost:\d+/host/\S+", printed)[0]


def host_of(server):
    host = Visitor(f"http://localhost:{server.port}")
    assert host.get(page_address(server.printed), follow_redirects=True).is_success
    return host


@contextmanager
def hosting(folder, *flags, set_up=WITHOUT_STATIC_FILES, install=(), **variables):
    stand_ins = StandIns(folder / "bin")
    for program in install:
        stand_ins.install(program)
    data, command = migrated(folder / "data"), command_after(SET_UP + set_up)
    with serving(data, *flags, command=command, **stand_ins.variables | variables) as server:
        server.stand_ins, server.data = stand_ins, data
        yield server
