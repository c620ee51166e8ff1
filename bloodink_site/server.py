"""The server: Django in threads for requests, and the hub on the event loop for sockets."""

import asyncio
import shutil
import socket
import tempfile
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from uvicorn.supervisors import Multiprocess

from bloodink_site.host_page import control
from bloodink_site.hosting import database_lock, housekeeping, startup
from bloodink_site.listeners import AdjustableServer
from bloodink_site.tunnels.outside import mark_origin
from bloodink_site.web.request_bodies import BodyBufferingMiddleware
from bloodink_site.web.thread_pools import ThreadPools
from campaigns.notify import sender
from campaigns.table.socket import Message, Receive, Send, live_socket


class Application:
    def __init__(self) -> None:
        # Python finds the temp folder by writing to it, so cache it before the disk fills.
        tempfile.gettempdir()
        self._django = BodyBufferingMiddleware(ThreadPools(get_wsgi_application()))
        if connection.vendor == "postgresql":
            # Imported here, so that on SQLite psycopg need not be in memory.
            from campaigns.live import postgres_listener

            postgres_listener.start()
        sender.start()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _stop_sender_at_shutdown(receive, send)
            return
        # Behind a club's own proxy there is no Control, and forwarding headers are the usual thing.
        if control.running:
            scope = mark_origin(scope, control.running.server.tunnel_port)
        if scope["type"] == "websocket":
            await live_socket(scope, receive, send)
        else:
            await self._django(scope, receive, send)


async def _stop_sender_at_shutdown(receive: Receive, send: Send) -> None:
    """After SIGTERM, uvicorn ends the process without running `finally` or `atexit`."""
    await receive()
    await send({"type": "lifespan.startup.complete"})
    # A second Ctrl-C cancels it, and uvicorn would log that as an error.
    with suppress(asyncio.CancelledError):
        await receive()
        await asyncio.to_thread(sender.stop)
        await send({"type": "lifespan.shutdown.complete"})


def prepare() -> None:
    """Bring the database and the static files up to date."""
    startup.open_database()
    # Keep SQLite's connection open: on a full disk its -wal and -shm files could not be remade.
    if connection.vendor == "postgresql":
        connection.close()
    collect_static_files()


def collect_static_files() -> None:
    if settings.DEBUG:
        return
    try:
        call_command("collectstatic", verbosity=0, interactive=False)
    except OSError:
        # The next start would mistake a half-written file for an up-to-date one.
        shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
        raise


def lock_database(holder: str) -> None:
    startup.check_writable()
    database_lock.acquire(holder)


def serve(listener: socket.socket, workers: int = 1, host: control.Control | None = None) -> None:
    config = uvicorn.Config(
        "bloodink_site.worker:application",
        factory=True,
        workers=workers,
        proxy_headers=settings.HTTPS,
        forwarded_allow_ips=settings.PROXIES,
        lifespan="on",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=1024,
        # An access log would hold sign-in links, and would tell who raised the X-card.
        access_log=False,
        log_level="error",
        log_config=None,
        timeout_graceful_shutdown=3,
    )
    housekeeping.start()
    if workers > 1:
        Multiprocess(config, [listener]).run()
    elif host:
        host.server = AdjustableServer(config, host.on_start)
        host.server.run(sockets=[listener])
    else:
        uvicorn.Server(config).run(sockets=[listener])
