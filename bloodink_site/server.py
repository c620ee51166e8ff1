"""The server: Django in threads for requests, and the hub on the event loop for sockets."""

import socket
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from uvicorn.supervisors import Multiprocess

from bloodink_site.bodies import WholeBodies
from campaigns.actions.founding import erase_leftovers
from campaigns.live.socket import Message, Receive, Send, live_socket

WORKER_THREADS = 8
UNREAD_MILLISECONDS = 120_000
# Any number will do, so long as every machine uses the same.
MIGRATION_LOCK = 0xB100D


class Application:
    def __init__(self) -> None:
        wsgi: Any = get_wsgi_application()
        threaded: Any = WSGIMiddleware(wsgi, workers=WORKER_THREADS)
        self._django = WholeBodies(threaded)
        if connection.vendor == "postgresql":
            from campaigns.live import listener  # On SQLite, psycopg need not be in memory.

            listener.start()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await live_socket(scope, receive, send)
            return
        await self._django(scope, receive, send)


def migrate() -> None:
    """Of several machines that start together, one migrates and the others wait."""
    if connection.vendor != "postgresql":
        call_command("migrate", verbosity=0, interactive=False)
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        call_command("migrate", verbosity=0, interactive=False)
        cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def prepare() -> None:
    """Bring the database and the static files up to date."""
    migrate()
    call_command("clearsessions")
    erase_leftovers()
    # SQLite's stays open, which tells `restore` that a server is running.
    if connection.vendor == "postgresql":
        connection.close()
    if not settings.DEBUG:
        call_command("collectstatic", verbosity=0, interactive=False)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Accepted sockets inherit this. Without it, each small reply can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits until all is sent, which for a reader that has stopped reading is never.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_MILLISECONDS)
    return listener


def serve(listener: socket.socket, workers: int = 1) -> None:
    config = uvicorn.Config(
        "bloodink_site.worker:application",
        factory=True,
        workers=workers,
        proxy_headers=settings.HTTPS,
        forwarded_allow_ips=settings.PROXIES,
        lifespan="off",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=1024,
        # An access log would hold sign-in links, and would tell who raised the X-card.
        access_log=False,
        log_level="error",
        log_config=None,
        timeout_graceful_shutdown=3,
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
    else:
        uvicorn.Server(config).run(sockets=[listener])
