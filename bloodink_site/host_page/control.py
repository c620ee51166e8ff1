"""What the host can change in the running server: who reaches it, and whether it goes on."""

import json
import secrets
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from django.conf import settings
from django.contrib.messages.storage.base import Message

from bloodink_site.hosting import lan
from bloodink_site.listeners import AdjustableServer
from bloodink_site.tunnels import supervisor
from campaigns.access import reach
from rules.engine.refusal import Refusal

ANY_TUNNEL = "any"


@dataclass
class Choices:
    is_room_open: bool = False
    # The network that the host picked, or "" for the likeliest.
    network: str = ""


class Control:
    server: AdjustableServer

    def __init__(self, port: int, choices: Choices, share: str | None, *, remembers: bool) -> None:
        self.port, self.choices = port, choices
        # The host's page compares it, to notice that the server has started again.
        self.run = secrets.token_hex(8)
        self.tunnel: supervisor.Supervisor | None = None
        self.to_restore: Path | None = None
        # How a restore went, until the page has said so.
        self.restored: Message | None = None
        self._share_at_start, self._remembers = share, remembers
        # The tunnel's latest address, to tell the host when the next one differs.
        self.last_host = ""
        self._lock = threading.RLock()

    def on_start(self) -> None:
        if self._share_at_start:
            try:
                self.share(self._share_at_start)
            except Refusal as refusal:
                print(refusal.reason, flush=True)

    def open_room(self, is_open: bool) -> None:
        with self._lock:
            try:
                self.server.open_to_room(is_open)
            except OSError as error:
                says = f"Port {self.port} cannot be opened to the room: {error.strerror}."
                raise Refusal(says) from error
            self.choices.is_room_open = is_open
            self._choices_changed()

    def pick_network(self, address: str) -> None:
        if address not in (each.address for each in lan.networks()):
            raise Refusal("This computer is no longer on that network.")
        with self._lock:
            self.choices.network = address
            self._choices_changed()

    def update_reach(self) -> None:
        """The host's page calls it often, since a laptop can move to another network."""
        with self._lock:
            addresses = [each.address for each in lan.networks()]
            usual = settings.GIVEN_LAN_ADDRESS or next(iter(addresses), "")
            address = self.choices.network if self.choices.network in addresses else usual
            reach.present.is_room_open = self.choices.is_room_open
            reach.present.lan_address = address if self.choices.is_room_open else ""

    def share(self, program: str) -> None:
        choices = [each for each in supervisor.installed() if program in (each.program, ANY_TUNNEL)]
        if program not in (ANY_TUNNEL, *supervisor.CLIENTS):
            raise Refusal("Pick Tailscale or cloudflared.")
        if not choices:
            is_any = program == ANY_TUNNEL
            raise Refusal(supervisor.NONE_INSTALLED if is_any else f"{program} is not installed.")
        with self._lock:
            # Starting a working tunnel again could change its address.
            if self.tunnel and self.tunnel.client in choices and not self.tunnel.status.problem:
                return
            self.stop_sharing()
            port = self.server.open_tunnel_port()
            self.tunnel = supervisor.Supervisor(choices, port, self.last_host)

    def stop_sharing(self) -> None:
        with self._lock:
            if tunnel := self.tunnel:
                self.server.close_tunnel_port()
                tunnel.stop()
                self.tunnel, self.last_host = None, tunnel.last_host

    def quit(self, *, to_restore: Path | None = None) -> None:
        """Requests that have begun are answered first."""
        with self._lock:
            if not self.server.should_exit:
                self.to_restore = to_restore
                self.server.should_exit = True

    def _choices_changed(self) -> None:
        self.update_reach()
        if self._remembers:
            # The choice holds for this run even if the disk is full.
            with suppress(OSError):
                _choices_file().write_text(json.dumps(asdict(self.choices)), encoding="utf-8")


# Set while a server runs that has a host's page or a tunnel.
running: Control | None = None


def remembered_choices() -> Choices:
    try:
        stored = json.loads(_choices_file().read_bytes())
        return Choices(stored["is_room_open"] is True, str(stored["network"]))
    except (OSError, ValueError, LookupError, TypeError):
        return Choices()


def _choices_file() -> Path:
    return Path(settings.DATA, "host-choices.json")
