"""A request's body is read before Django sees it, so that a stalled upload holds no thread."""

import asyncio
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings

from campaigns.files.unpacking import MOST_BYTES
from campaigns.live.socket import Message, Receive, Send

BODY_SECONDS = 30
# Slower than a phone on 2G.
SLOWEST_BYTES_A_SECOND = 2_000
CHUNK = 2**20
PICTURE_BYTES = 20 * 2**20
PICTURE_PATHS = ("/portrait/", "/picture/set/")
IMPORT_PATH = "/import/"
# A form's boundaries and other fields, so that a file of exactly the limit fits.
FORM_BYTES = 2**14
# Of all the bodies that are too large to be kept in memory.
MOST_ON_DISK = 2 * MOST_BYTES


class Refused(Exception):
    """With a status and a reason."""


class WholeBodies:
    def __init__(self, app: Callable[[Message, Receive, Send], Awaitable[None]]) -> None:
        self._app = app
        self._on_disk: dict[IO[bytes], int] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(CHUNK) as body:
            try:
                if await self._read(scope, receive, body):
                    await self._app(_measured(scope, body.tell()), _replayed(body), send)
            except Refused as refused:
                await _refuse(send, *refused.args)
            finally:
                self._on_disk.pop(body, None)

    async def _read(self, scope: Message, receive: Receive, body: IO[bytes]) -> bool:
        """Return False if the sender hangs up."""
        limit, now = _limit_at(scope["path"]), asyncio.get_running_loop().time
        due, more = now() + BODY_SECONDS, True
        _check(int(dict(scope["headers"]).get(b"content-length", 0)), limit)
        try:
            async with asyncio.timeout_at(due) as deadline:
                while more:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return False
                    received = body.write(message.get("body", b""))
                    _check(body.tell(), limit)
                    self._make_room(body)
                    # Limit the time in hand, or a client could send fast and then hold the socket.
                    due = min(due + received / SLOWEST_BYTES_A_SECOND, now() + BODY_SECONDS)
                    deadline.reschedule(due)
                    more = message.get("more_body", False)
        except TimeoutError as error:
            raise Refused(408, "The request took too long to arrive.") from error
        return True

    def _make_room(self, body: IO[bytes]) -> None:
        if body.tell() > CHUNK:
            self._on_disk[body] = body.tell()
            if sum(self._on_disk.values()) > MOST_ON_DISK:
                raise Refused(429, "Too many large files are arriving at once. Try again soon.")


def _limit_at(path: str) -> int:
    if path.endswith(PICTURE_PATHS):
        return PICTURE_BYTES + FORM_BYTES
    if path == IMPORT_PATH:
        return MOST_BYTES + FORM_BYTES
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _check(size: int, limit: int) -> None:
    if size > limit:
        raise Refused(413, f"That is too much to send at once: the limit is {limit >> 20} MB.")


def _measured(scope: Message, size: int) -> Message:
    """A chunked request names no length, and Django would take it for an empty one."""
    headers = [each for each in scope["headers"] if each[0] != b"content-length"]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % size)]}


def _replayed(body: IO[bytes]) -> Receive:
    size = body.tell()
    body.seek(0)

    async def next_part() -> Message:
        part = body.read(CHUNK)
        return {"type": "http.request", "body": part, "more_body": body.tell() < size}

    return next_part


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
