"""A cloudflared quick tunnel. It needs no account, and its address is new on each run."""

import json
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from bloodink_site.tunnels.client import Client, TunnelProblem


class Cloudflared(Client):
    program, name, lasts = "cloudflared", "cloudflared", False

    def __init__(self) -> None:
        super().__init__()
        for name in ("config.yaml", "config.yml"):
            if (config := Path.home() / ".cloudflared" / name).exists():
                raise TunnelProblem(
                    f"cloudflared cannot open a quick tunnel while {config} exists. "
                    "Rename that file for as long as you play."
                )
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._metrics_port = probe.getsockname()[1]

    def command(self, port: int) -> list[str]:
        metrics, url = f"127.0.0.1:{self._metrics_port}", f"http://127.0.0.1:{port}"
        return [self.path, "tunnel", "--no-autoupdate", "--metrics", metrics, "--url", url]

    def host(self, output: str) -> str:
        try:
            self._ask("/ready")
            return str(json.loads(self._ask("/quicktunnel"))["hostname"])
        except (OSError, HTTPException, ValueError, LookupError, TypeError):
            return ""

    def explain_exit(self, output: str) -> TunnelProblem:
        if "Too Many Requests" in output:
            return TunnelProblem("Cloudflare is giving out no more addresses for a few minutes.")
        if "failed to request quick tunnel" in output.lower():
            return TunnelProblem("cloudflared cannot reach Cloudflare. Is this computer online?")
        return super().explain_exit(output)

    def _ask(self, path: str) -> bytes:
        # Not urllib, which would go through any proxy that the environment names.
        with closing(HTTPConnection("127.0.0.1", self._metrics_port, timeout=2)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            if response.status != 200:
                raise HTTPException(response.status)
            return response.read(4096)
