"""Publishes which Seats have a socket on this process, on each change and at intervals."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from django.db import Error

from campaigns.live import presence


class PresencePublisher:
    """A single task publishes, so that a connection and a disconnection arrive in order."""

    def __init__(self, in_thread: Callable[[Callable[[], None]], Awaitable[None]]) -> None:
        self._in_thread = in_thread
        # By Table, the uids of the Seats.
        self._seats: dict[int, list[str]] = {}
        self._pending: set[int] = set()
        self._has_pending = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def set_seats(self, table: int, seats: set[str]) -> None:
        self._seats[table] = list(seats)
        if not seats:
            del self._seats[table]
        self._pending.add(table)
        self._has_pending.set()
        if self._task is None:
            self._task = asyncio.create_task(self._publish_forever())

    def republish(self) -> None:
        self._pending.update(self._seats)
        self._has_pending.set()

    def _renew(self) -> None:
        presence.forget_expired()
        self.republish()
        asyncio.get_running_loop().call_later(presence.RENEW_SECONDS, self._renew)

    async def _publish_forever(self) -> None:
        self._renew()
        while await self._has_pending.wait():
            self._has_pending.clear()
            tables, self._pending = self._pending, set()
            seats = {table: self._seats.get(table, []) for table in tables}
            # If this fails, the next renewal publishes it again.
            with suppress(Error):
                await self._in_thread(partial(presence.publish_sockets, seats))
