"""Keeping one tunnel running: starting it, learning its address, and starting it again."""

import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from bloodink_site.tunnels import watcher
from bloodink_site.tunnels.client import Client, TunnelProblem
from bloodink_site.tunnels.cloudflared import Cloudflared
from bloodink_site.tunnels.tailscale import Tailscale
from campaigns.access import new_address, reach

# The one whose address lasts comes first.
CLIENTS: dict[str, type[Client]] = {each.program: each for each in (Tailscale, Cloudflared)}
NONE_INSTALLED = (
    "Remote play needs one of two free programs, and neither is installed. Tailscale "
    "(https://tailscale.com/download) needs an account, and keeps its address. cloudflared "
    "(https://github.com/cloudflare/cloudflared/releases) needs none, and its address is new "
    "each time."
)
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1, 60
# A problem found before the tunnel runs is on this computer, so looking again troubles nobody.
RECHECK_SECONDS = 3
# After a run this long, the next retry is a first one again.
STEADY_SECONDS = 60
# How long it may be unconnected before the host is told.
UNCONNECTED_SECONDS = 30
OUTPUT_KEPT = 8000
HOST_NAME = re.compile(r"(?=.{,253}\Z)[a-z0-9-]+(\.[a-z0-9-]+)+")


@dataclass(frozen=True)
class Status:
    host: str = ""
    problem: str = ""
    link: str = ""
    # The address that players had before this one, if that was another.
    former_host: str = ""


def installed() -> list[type[Client]]:
    return [each for each in CLIENTS.values() if each.find()]


class Supervisor:
    def __init__(self, choices: list[type[Client]], port: int, last_host: str = "") -> None:
        """It runs the first of `choices` that is ready, or else waits for the first."""
        self.client, self.status, self.last_host = choices[0], Status(), last_host
        self._choices, self._port = choices, port
        self._former_host = self._output = ""
        self._stopping, self._wake = threading.Event(), threading.Event()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._keep_running, name="tunnel", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        with self._lock:
            self._stopping.set()
            reach.present.tunnel = None
        self._wake.set()
        self._thread.join(3 * watcher.GRACE_SECONDS)

    def _keep_running(self) -> None:
        delay = FIRST_RETRY_SECONDS
        while not self._stopping.is_set():
            try:
                client = self._ready_client()
            except TunnelProblem as problem:
                self._report(problem=problem)
                self._stopping.wait(RECHECK_SECONDS)
                continue
            began = time.monotonic()
            try:
                self._run(client)
                self._report(problem=client.explain_exit(self._output))
            except OSError as error:
                self._report(problem=TunnelProblem(f"{client.name} cannot run: {error.strerror}."))
            if time.monotonic() - began > STEADY_SECONDS:
                delay = FIRST_RETRY_SECONDS
            self._stopping.wait(delay)
            delay = min(2 * delay, LONGEST_RETRY_SECONDS)

    def _ready_client(self) -> Client:
        problems = []
        for choice in self._choices:
            try:
                client = choice()
            except TunnelProblem as problem:
                problems.append(problem)
            else:
                # Keep to it from now on, since a change of program is a change of address.
                self.client, self._choices = choice, [choice]
                return client
        raise problems[0]

    def _run(self, client: Client) -> None:
        """Return when the program has ended, or has been told to."""
        self._output = ""
        process = watcher.start(client.command(self._port))
        ended = threading.Event()
        threading.Thread(target=self._read, args=[process.stdout, ended], daemon=True).start()
        connected_at = time.monotonic()
        try:
            while process.poll() is None and not (ended.is_set() or self._stopping.is_set()):
                if self._check(client, time.monotonic() - connected_at):
                    connected_at = time.monotonic()
                self._wake.wait(2 if self.status.host else 0.2)
                self._wake.clear()
        finally:
            watcher.stop(process)
            ended.wait(1)

    def _check(self, client: Client, unconnected_seconds: float) -> bool:
        try:
            host = client.host(self._output).lower()
            if HOST_NAME.fullmatch(host):
                self._report(host)
                return True
            if unconnected_seconds > UNCONNECTED_SECONDS:
                raise TunnelProblem(f"{client.name} cannot connect. Is this computer online?")
        except TunnelProblem as problem:
            self._report(problem=problem)
        return False

    def _read(self, output: IO[bytes], ended: threading.Event) -> None:
        """Its output may name the paths that people open, so none of it is logged."""
        with output:
            for line in output:
                text = "".join(filter(str.isprintable, line.decode(errors="replace")))
                self._output = f"{self._output}{text}\n"[-OUTPUT_KEPT:]
        ended.set()
        self._wake.set()

    def _report(self, host: str = "", problem: TunnelProblem | None = None) -> None:
        with self._lock:
            has_changed = self.last_host not in ("", host)
            if host and host != self.last_host:
                self._former_host, self.last_host = self.last_host, host
            says, link = (problem.says, problem.link) if problem else ("", "")
            status = Status(host, says, link, self._former_host)
            if self._stopping.is_set() or status == self.status:
                return
            reach.present.tunnel = reach.TunnelAddress(host, self.client.lasts) if host else None
            self.status = status
        if host:
            new_address.tell_deans(has_changed=has_changed)
        lasting = "stays the same" if self.client.lasts else "is new each time"
        news = f"Remote players can open https://{host}/ by {self.client.name}, whose address "
        news += f"{lasting}."
        # The terminal may have gone, and the tunnel must outlast that.
        with suppress(OSError):
            print(news if host else f"{says} {link}".strip(), flush=True)
