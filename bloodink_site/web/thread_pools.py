"""Separate thread pools for pictures, imports and exports, so that they cannot hold up play."""

from typing import Any

from a2wsgi import WSGIMiddleware

from bloodink_site.web.request_bodies import IMPORT_PATH, PICTURE_PATHS
from campaigns.table.socket import Message, Receive, Send

# Decoding a picture can take most of a gigabyte, so one is read at a time. An export holds its
# thread until it has been downloaded. Each thread may hold one of the database's connections.
THREADS = {"play": 8, "picture": 1, "import": 1, "export": 4}
EXPORT_PATHS = ("/export/", "/export/log/", "/export/whole/")


class ThreadPools:
    """A request that waits for its pool holds no thread and no connection."""

    def __init__(self, wsgi: Any) -> None:
        self._pools: dict[str, Any] = {
            name: WSGIMiddleware(wsgi, workers=threads) for name, threads in THREADS.items()
        }

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        await self._pools[_pool_for(scope["method"], scope["path"])](scope, receive, send)


def _pool_for(method: str, path: str) -> str:
    if method == "POST" and path.endswith(PICTURE_PATHS):
        return "picture"
    if method == "POST" and path == IMPORT_PATH:
        return "import"
    return "export" if path.endswith(EXPORT_PATHS) else "play"
