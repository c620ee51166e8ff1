"""Thread pools for requests, arranged so that no one table or kind of request takes them all."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware

from bloodink_site.web.request_bodies import IMPORT_PATH, NOTES_UPLOAD_PATH, PICTURE_PATHS
from campaigns.table.socket import Message, Receive, Send
from rules import scheduling

# Decoding a picture can take most of a gigabyte, so one is read at a time. An export holds its
# thread until it has been downloaded. Each thread may hold one of the database's connections.
THREADS = {"play": 8, "picture": 1, "import": 1, "export": 4}
PLAY_THREADS_PER_TABLE = 3
EXPORT_PATHS = ("/export/", "/export/log/", "/export/whole/", "/print/book/", "/pocket/copy/")
# These are slow too, and must not wait for another table's import.
NOTES_PATHS = ("/export/notes/", NOTES_UPLOAD_PATH, "/notes/preview/", "/take-back/")
# Only the gate knows which table a TV belongs to, so it has an allowance of its own.
_TABLE_PATH = re.compile(r"/(?:c|tv)/[^/]+/")


class ThreadPools:
    """A request that waits for its pool holds no thread and no connection."""

    def __init__(self, wsgi: Any) -> None:
        self._pools: dict[str, Any] = {}
        for name, threads in THREADS.items():
            app: Any = partial(_serve_as_job, wsgi, is_slow=name != "play")
            self._pools[name] = WSGIMiddleware(app, workers=threads)
        self._table_limits: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        pool = _pool_for(scope["method"], scope["path"])
        if pool == "play" and (table := _TABLE_PATH.match(scope["path"])):
            await self._play_at(table[0], scope, receive, send)
        else:
            await self._pools[pool](scope, receive, send)

    async def _play_at(self, table: str, scope: Message, receive: Receive, send: Send) -> None:
        limit = self._table_limits.setdefault(table, asyncio.Semaphore(PLAY_THREADS_PER_TABLE))
        await limit.acquire()
        with ExitStack() as held:
            held.callback(limit.release)

            async def release_and_send(message: Message) -> None:
                # The reply is ready, and a phone that is slow to take it must not block its table.
                held.close()
                await send(message)

            await self._pools["play"](scope, receive, release_and_send)


def _pool_for(method: str, path: str) -> str:
    if method == "POST" and path.endswith(PICTURE_PATHS):
        return "picture"
    if method == "POST" and (path == IMPORT_PATH or path.endswith("/notes/confirm/")):
        return "import"
    return "export" if path.endswith(EXPORT_PATHS + NOTES_PATHS) else "play"


def _serve_as_job(wsgi: Any, environ: Any, start: Any, *, is_slow: bool) -> Iterator[bytes]:
    """A generator, so that the job lasts while a streamed reply is made."""
    environ["wsgi.input"] = environ["asgi.scope"]["body_file"]
    with scheduling.job(is_slow=is_slow):
        scheduling.wait_for_earlier_jobs()
        with closing(wsgi(environ, start)) as response:
            yield from response
