"""Keeps every process told of who has a socket on this one."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from django.db import Error

from campaigns.live import presence


class Voucher:
    """One task does all the telling, so that a coming and a going are heard in their order."""

    def __init__(self, in_thread: Callable[[Callable[[], None]], Awaitable[None]]) -> None:
        self._in_thread = in_thread
        # By Table, the uids of the Seats.
        self._here: dict[int, list[str]] = {}
        self._untold: set[int] = set()
        self._has_untold = asyncio.Event()
        self._telling: asyncio.Task[None] | None = None

    def tell(self, table: int, seats: set[str]) -> None:
        self._here[table] = list(seats)
        if not seats:
            del self._here[table]
        self._untold.add(table)
        self._has_untold.set()
        self._telling = self._telling or asyncio.create_task(self._keep_telling())

    def tell_again(self) -> None:
        self._untold.update(self._here)
        self._has_untold.set()

    def _renew(self) -> None:
        presence.forget_the_lapsed()
        self.tell_again()
        asyncio.get_running_loop().call_later(presence.RENEW_SECONDS, self._renew)

    async def _keep_telling(self) -> None:
        self._renew()
        while await self._has_untold.wait():
            self._has_untold.clear()
            tables, self._untold = self._untold, set()
            seats = {table: self._here.get(table, []) for table in tables}
            # The next renewal makes up for it.
            with suppress(Error):
                await self._in_thread(partial(presence.vouch, seats))
