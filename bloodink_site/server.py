"""The server: Django in threads for requests, and the hub on the event loop for sockets."""

import asyncio
import socket
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application

from campaigns.live.socket import Message, Receive, Send, live_socket

WORKER_THREADS = 8
BODY_SECONDS = 30
PICTURE_BYTES = 20 * 1024 * 1024


class Application:
    def __init__(self) -> None:
        wsgi: Any = get_wsgi_application()
        self._django: Any = WSGIMiddleware(wsgi, workers=WORKER_THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await live_socket(scope, receive, send)
            return
        # The body is read first, so that a stalled upload holds no worker thread.
        is_picture = scope["path"].endswith(("/portrait/", "/picture/set/"))
        limit = PICTURE_BYTES if is_picture else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body, more = bytearray(), True
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while more and len(body) <= limit:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
        except TimeoutError:
            await _refuse(send, 408, "The request took too long to arrive.")
            return
        if len(body) > limit:
            await _refuse(
                send, 413, f"That is too much to send at once: the limit is {limit >> 20} MB."
            )
            return

        async def whole_body() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        await self._django(scope, whole_body, send)


def prepare() -> None:
    """Bring the database and the static files up to date."""
    call_command("migrate", verbosity=0, interactive=False)
    call_command("clearsessions")
    if not settings.DEBUG:
        call_command("collectstatic", verbosity=0, interactive=False)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Accepted sockets inherit this. Without it, each small reply can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(listener: socket.socket) -> None:
    config = uvicorn.Config(
        Application(),
        lifespan="off",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=1024,
        # An access log would hold sign-in links, and would tell who raised the X-card.
        access_log=False,
        log_level="error",
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run(sockets=[listener])


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
