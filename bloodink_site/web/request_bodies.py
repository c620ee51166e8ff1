"""Reads each request's whole body before Django does, so that a stalled upload holds no thread."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings

from campaigns.access.reach import OUTSIDE, THIS_COMPUTER
from campaigns.files.unpacking import MAX_BYTES
from campaigns.table.socket import Message, Receive, Send
from campaigns.vaults.reading.files import MAX_VAULT_BYTES
from campaigns.vaults.uploads import MAX_LISTING_BYTES
from rules.db.transactions import is_disk_full
from rules.pictures import MAX_BATCH_BYTES, MAX_PICTURE_BYTES

BODY_TIMEOUT_SECONDS = 30
# Slower than a phone on 2G.
MIN_BYTES_PER_SECOND = 2_000
CHUNK_BYTES = 2**20
PICTURE_BATCH_PATH = "/people/add/"
PICTURE_PATHS = ("/portrait/", "/picture/set/", "/picture/attach/", PICTURE_BATCH_PATH)
IMPORT_PATH = "/import/"
NOTES_UPLOAD_PATH = "/notes/upload/"
BACKUP_UPLOAD_PATH = "/host/backups/upload/"
MAX_BACKUP_BYTES = 1000 * 2**20
# Room for a form's boundaries and other fields, so that a file of exactly the limit fits.
FORM_OVERHEAD_BYTES = 2**14
BATCH_OVERHEAD_BYTES = 2**17
# The total for all bodies that are too large to be kept in memory.
MAX_BYTES_ON_DISK = 2 * MAX_BYTES
DISK_FULL = "The server’s disk is full, so that was not saved. Ask the host to make room."
TOO_MANY_FILES = "Too many large files are arriving at once. Try again soon."


class BodyRejected(Exception):
    """Its arguments are an HTTP status and a message."""


class ClientDisconnected(Exception):
    pass


class BodyBufferingMiddleware:
    def __init__(self, app: Callable[[Message, Receive, Send], Awaitable[None]]) -> None:
        self._app = app
        self._on_disk: dict[IO[bytes], int] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        parts = _read_chunks(scope, receive)
        try:
            await self._serve(scope, parts, receive, send)
        except BodyRejected as refused:
            await _send_error(send, *refused.args)
        except ClientDisconnected:
            pass
        finally:
            await parts.aclose()

    async def _serve(
        self, scope: Message, parts: AsyncIterator[bytes], receive: Receive, send: Send
    ) -> None:
        try:
            with SpooledTemporaryFile(CHUNK_BYTES) as body:
                try:
                    async for part in parts:
                        body.write(part)
                        self._check_disk_use(body)
                    await self._app(_with_body(scope, body), receive, send)
                finally:
                    self._on_disk.pop(body, None)
        except OSError as error:
            if not is_disk_full(error):
                raise
            # Read the rest, or the browser would show a connection reset and not our message.
            async for _ in parts:
                pass
            raise BodyRejected(507, DISK_FULL) from error

    def _check_disk_use(self, body: IO[bytes]) -> None:
        if body.tell() > CHUNK_BYTES:
            self._on_disk[body] = body.tell()
            if sum(self._on_disk.values()) > MAX_BYTES_ON_DISK:
                raise BodyRejected(429, TOO_MANY_FILES)


async def _read_chunks(scope: Message, receive: Receive) -> AsyncGenerator[bytes]:
    """The body as it arrives, so long as it is neither too large nor too slow."""
    limit, now = _size_limit(scope["path"]), asyncio.get_running_loop().time
    if scope["path"] == BACKUP_UPLOAD_PATH and scope.get(THIS_COMPUTER):
        limit = MAX_BACKUP_BYTES + FORM_OVERHEAD_BYTES
    elif scope["path"] == IMPORT_PATH and scope.get(OUTSIDE):
        # It will be refused, so it must not fill the disk first.
        limit = int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    _check_size(int(dict(scope["headers"]).get(b"content-length", 0)), limit)
    size, deadline, more = 0, now() + BODY_TIMEOUT_SECONDS, True
    while more:
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError as error:
            raise BodyRejected(408, "The request took too long to arrive.") from error
        if message["type"] == "http.disconnect":
            raise ClientDisconnected
        part, more = message.get("body", b""), message.get("more_body", False)
        size += len(part)
        _check_size(size, limit)
        # Cap the deadline, or a client could send fast and then hold the socket open.
        deadline = min(deadline + len(part) / MIN_BYTES_PER_SECOND, now() + BODY_TIMEOUT_SECONDS)
        yield part


def _size_limit(path: str) -> int:
    if path.endswith(PICTURE_BATCH_PATH):
        return MAX_BATCH_BYTES + BATCH_OVERHEAD_BYTES
    if path.endswith(PICTURE_PATHS):
        return MAX_PICTURE_BYTES + FORM_OVERHEAD_BYTES
    if path.endswith(NOTES_UPLOAD_PATH):
        return MAX_VAULT_BYTES + MAX_LISTING_BYTES + FORM_OVERHEAD_BYTES
    if path == IMPORT_PATH:
        return MAX_BYTES + FORM_OVERHEAD_BYTES
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BodyRejected(413, f"That is too much to send at once: the limit is {limit >> 20} MB.")


def _with_body(scope: Message, body: IO[bytes]) -> Message:
    """A chunked request has no Content-Length, and Django would treat it as empty."""
    headers = [each for each in scope["headers"] if each[0] != b"content-length"]
    headers.append((b"content-length", b"%d" % body.tell()))
    body.seek(0)
    return {**scope, "headers": headers, "body_file": body}


async def _send_error(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
