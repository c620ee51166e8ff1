"""The server: Django in threads for requests, and the hub on the event loop for sockets."""

import asyncio
import socket
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from uvicorn.supervisors import Multiprocess

from campaigns.actions.founding import erase_leftovers
from campaigns.files.unpacking import MOST_BYTES
from campaigns.live.socket import Message, Receive, Send, live_socket

WORKER_THREADS = 8
BODY_SECONDS = 30
SLOWEST_BYTES_A_SECOND = 50_000
UNREAD_MILLISECONDS = 120_000
CHUNK = 2**20
# Any number will do, so long as every machine uses the same.
MIGRATION_LOCK = 0xB100D
PICTURE_BYTES = 20 * 1024 * 1024


class Application:
    def __init__(self) -> None:
        wsgi: Any = get_wsgi_application()
        self._django: Any = WSGIMiddleware(wsgi, workers=WORKER_THREADS)
        if connection.vendor == "postgresql":
            from campaigns.live import listener  # On SQLite, psycopg need not be in memory.

            listener.start()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await live_socket(scope, receive, send)
            return
        # The body is read first, so that a stalled upload holds no worker thread.
        limit = _limit_at(scope["path"])
        with SpooledTemporaryFile(CHUNK) as body:
            try:
                if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
                    raise OverflowError
                if not await _read(receive, body, limit):
                    return
            except TimeoutError:
                await _refuse(send, 408, "The request took too long to arrive.")
                return
            except OverflowError:
                reason = f"That is too much to send at once: the limit is {limit >> 20} MB."
                await _refuse(send, 413, reason)
                return
            size = body.tell()
            body.seek(0)

            async def next_part() -> Message:
                part = body.read(CHUNK)
                return {"type": "http.request", "body": part, "more_body": body.tell() < size}

            await self._django(scope, next_part, send)


def _limit_at(path: str) -> int:
    if path.endswith(("/portrait/", "/picture/set/")):
        return PICTURE_BYTES
    return MOST_BYTES if path == "/import/" else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


async def _read(receive: Receive, body: IO[bytes], limit: int) -> bool:
    """Return False if the sender hangs up."""
    began, more = asyncio.get_running_loop().time(), True
    async with asyncio.timeout(BODY_SECONDS) as deadline:
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return False
            body.write(message.get("body", b""))
            if body.tell() > limit:
                raise OverflowError
            deadline.reschedule(began + BODY_SECONDS + body.tell() / SLOWEST_BYTES_A_SECOND)
            more = message.get("more_body", False)
    return True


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


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
