"""`bloodink serve`, from taking the lock to stopping."""

import socket

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from bloodink_site import listeners, server
from bloodink_site.host_page import control, launcher, restart, secret
from bloodink_site.hosting import database_lock
from bloodink_site.tunnels import supervisor
from campaigns.access import reach


class Serving:
    def __init__(self, bind: str | None, workers: int, share: str | None, launched: bool) -> None:
        """`launched` is true for a packaged program that was started with no arguments."""
        if workers > 1 and connection.vendor != "postgresql":
            raise CommandError("more than one worker needs PostgreSQL. Set DATABASE_URL.")
        if share and (workers > 1 or settings.HTTPS):
            raise CommandError("--share cannot be used with --workers or BLOODINK_HTTPS.")
        self.handover = restart.take_handover()
        self._bind, self._workers, self._launched = bind, workers, launched
        self._share = self.handover.share if self.handover else share
        self._has_page = secret.is_page_allowed(bind, workers)
        self._key = self.handover.key if self.handover else secret.new_key()
        self._page_address = ""
        self._control: control.Control | None = None

    def lock(self) -> bool:
        """False if a second double-click has opened the running server's page instead."""
        try:
            server.lock_database("a server that is starting")
        except CommandError:
            if self._launched and launcher.open_running_page():
                return False
            raise
        secret.forget_address()
        return True

    def start(self, port: int) -> int:
        """Listen, and make the database ready. Return the port."""
        choices = self._first_choices()
        self._listener = self._listen(self.handover.port if self.handover else port, choices)
        port = self._port = int(self._listener.getsockname()[1])
        if self._has_page or self._share:
            self._control = control.Control(port, choices, self._share, remembers=self._launched)
        if self._control and self._has_page:
            self._page_address = secret.turn_on(self._key, port)
            if self.handover:
                self._control.last_host = self.handover.last_host
                self._control.restored = restart.restore(self.handover)
                print(self._control.restored.message)
        server.prepare()
        database_lock.acquire(f"the server at http://localhost:{port}/")
        if self._control and (self.handover or self._launched):
            self._control.update_reach()
        return port

    def print_addresses(self) -> None:
        print(f"Blood & Ink is at http://localhost:{self._port}/")
        if settings.HTTPS:
            print(f"It expects a TLS proxy in front of it, at {base_url(self._port)}/")
        elif reach.lan_address():
            print(f"Phones on this network can open {base_url(self._port)}/")
            segno.make(f"{base_url(self._port)}/").terminal(compact=True)
        elif reach.is_room_open():
            print("This machine is on no network, so phones cannot reach it yet.")
        elif self._bind:
            answers = "and answers to localhost and the names in BLOODINK_HOSTS"
            print(f"It listens on {self._bind}, {answers}.")
        elif not self._share:
            way = "use the host's page or --lan" if self._has_page else "start it with --lan"
            print(f"Only this computer can open it. For phones at a table, {way}.")
        if self._share and supervisor.installed():
            print("It is opening a tunnel to the internet, whose address will follow.")
        if self._page_address:
            print(f"The host's page, for you alone, is at {self._page_address}")

    def run(self) -> None:
        if self._launched and not self.handover:
            launcher.open_browser(self._page_address or f"http://localhost:{self._port}/")
        running = control.running = self._control
        try:
            server.serve(self._listener, self._workers, running)
        finally:
            control.running = reach.present.host_cookie = None
            secret.forget_address()
            if running and running.tunnel:
                running.tunnel.stop()
        if running and running.to_restore:
            handover = restart.Handover(
                backup=str(running.to_restore),
                port=self._port,
                key=self._key,
                is_room_open=running.choices.is_room_open,
                network=running.choices.network,
                share=running.tunnel.client.program if running.tunnel else None,
                last_host=running.tunnel.last_host if running.tunnel else running.last_host,
            )
            restart.start_again(handover)

    def _first_choices(self) -> control.Choices:
        if self.handover:
            return control.Choices(self.handover.is_room_open, self.handover.network)
        if self._launched and self._has_page and not settings.LAN:
            return control.remembered_choices()
        return control.Choices(settings.LAN)

    def _listen(self, port: int, choices: control.Choices) -> socket.socket:
        usual = listeners.EVERY_INTERFACE if choices.is_room_open else listeners.LOOPBACK
        host = self._bind or usual
        try:
            listen = launcher.listen_near if self._launched else listeners.listen
            return listen(host, port)
        except OSError as error:
            remedy = "--bind or --port" if self._bind else "--port"
            says = f"cannot use {host}:{port}: {error.strerror}. Try {remedy}."
            raise CommandError(says) from error


def base_url(port: int) -> str:
    if settings.HTTPS:
        return f"https://{next(iter(settings.HOST_NAMES), 'localhost')}"
    return f"http://{reach.lan_address() or 'localhost'}:{port}"
