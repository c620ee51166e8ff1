"""Tailscale Funnel. It needs an account, and its address lasts."""

import json
import re
import subprocess
import time

from bloodink_site.tunnels.client import Client, TunnelProblem

CONSENT_LINK = re.compile(r"https://(?:login|console)\.tailscale\.com/[!-~]+")
# Its wording is not promised, so one that has run this long with no complaint counts as open.
SETTLED_SECONDS = 4
NOT_RUNNING = "Tailscale is installed, but is not running. Open the Tailscale app."
NOT_SIGNED_IN = (
    "Tailscale is not signed in, or is switched off. Open the Tailscale app, log in and connect. "
    "In a terminal, that is: tailscale up"
)
# By the words in its output.
EXPLANATIONS = {
    "access denied": "Tailscale does not let this user open a Funnel. In a terminal, run this "
    "once: sudo tailscale set --operator=$USER",
    "shields-up": "Tailscale blocks visitors. In its app, turn on “Allow incoming connections”.",
    "already exists": "Tailscale is already sharing something else from this computer. Stop that "
    "first. To see what it is, run: tailscale funnel status",
}


class Tailscale(Client):
    program, name, lasts = "tailscale", "Tailscale Funnel", True

    def __init__(self) -> None:
        super().__init__()
        self._host = self._own_name()
        self._settled_at = time.monotonic() + SETTLED_SECONDS

    def command(self, port: int) -> list[str]:
        # Without --bg, the Funnel closes when this process ends.
        return [self.path, "funnel", str(port)]

    def host(self, output: str) -> str:
        if "Available on the internet" in output or f"https://{self._host}" in output:
            return self._host
        if problem := _consent_needed(output):
            raise problem
        return self._host if time.monotonic() > self._settled_at else ""

    def explain_exit(self, output: str) -> TunnelProblem:
        for words, says in EXPLANATIONS.items():
            if words in output.lower():
                return TunnelProblem(says)
        return _consent_needed(output) or super().explain_exit(output)

    def _own_name(self) -> str:
        command = [self.path, "status", "--json"]
        try:
            ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=10)
            status = json.loads(ran.stdout)
            state = status.get("BackendState", "Running")
            name = (status.get("Self") or {}).get("DNSName")
        except (OSError, subprocess.TimeoutExpired, ValueError, AttributeError) as error:
            raise TunnelProblem(NOT_RUNNING) from error
        if state != "Running":
            raise TunnelProblem(NOT_SIGNED_IN)
        if not name:
            raise TunnelProblem("Turn on MagicDNS in Tailscale, so that this computer has a name.")
        return str(name).rstrip(".")


def _consent_needed(output: str) -> TunnelProblem | None:
    link = CONSENT_LINK.search(output)
    if not link or "Success" in output[link.end() :]:
        return None
    return TunnelProblem("Tailscale needs your consent, once, before it opens a Funnel.", link[0])
