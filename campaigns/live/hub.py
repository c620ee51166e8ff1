"""Fans each action out to the sockets of its Table."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from django.db import close_old_connections

from campaigns.live import bus, presence
from campaigns.live.changes import Bookmark, changes_since
from campaigns.live.scene import Scene, steadily
from campaigns.live.vouching import Voucher
from campaigns.models import Campaign
from rules.models import Seat

T = TypeVar("T")

logger = logging.getLogger(__name__)

# A reader with this many messages unsent is dropped. It catches up when it reconnects.
MOST_UNSENT = 32


@dataclass(eq=False)
class Reader:
    seat: Seat
    bookmark: Bookmark
    outbox: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(MOST_UNSENT))
    dropped: asyncio.Event = field(default_factory=asyncio.Event)

    def send(self, message: str) -> None:
        try:
            self.outbox.put_nowait(message)
        except asyncio.QueueFull:
            self.dropped.set()


@dataclass(eq=False)
class Room:
    readers: set[Reader] = field(default_factory=set)
    stale: bool = False
    pushing: asyncio.Task[None] | None = None


class Hub:
    """All of its state belongs to the event loop. Other threads go through `_soon`."""

    def __init__(self) -> None:
        self._rooms: dict[int, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="hub")
        self._voucher = Voucher(self.in_thread)
        # While it cannot hear the other processes it keeps no sockets, and pages poll instead.
        self.is_hearing = True
        # How many users have signed out. A socket that was admitted meanwhile must ask again.
        self.sign_outs = 0

    def listen(self) -> None:
        bus.on(bus.CHANGED, partial(self._soon, self._wake))
        bus.on(bus.SIGNED_OUT, partial(self._soon, self._drop_user))
        bus.on(bus.HELLO, partial(self._soon, self._voucher.tell_again))
        bus.on(bus.HERE, self._note_presence)
        bus.on(bus.HEARING, self._set_hearing)

    def enter(self, reader: Reader) -> None:
        table = reader.seat.table_id
        self._rooms.setdefault(table, Room()).readers.add(reader)
        if reader.seat.is_dean:
            reader.send(presence.roll_call(reader.seat))
        self._tell(table)
        self._wake(table)

    def leave(self, reader: Reader) -> None:
        table = reader.seat.table_id
        self._rooms[table].readers.remove(reader)
        self._tell(table)
        if not self._rooms[table].readers:
            del self._rooms[table]

    async def in_thread(self, work: Callable[[], T]) -> T:
        def tidily() -> T:
            try:
                return work()
            finally:
                close_old_connections()

        self._loop = asyncio.get_running_loop()
        return await self._loop.run_in_executor(self._threads, tidily)

    def _soon(self, callback: Callable[..., None], *values: Any) -> None:
        if self._loop:
            # The loop closes before the last requests do, when the server is stopping.
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(callback, *values)

    def _set_hearing(self, is_hearing: bool) -> None:
        self.is_hearing = is_hearing
        if not is_hearing:
            self._soon(self._drop_user, None)

    def _drop_user(self, user_id: int | None) -> None:
        """None is everyone. Those still signed in will connect again."""
        self.sign_outs += 1
        for room in self._rooms.values():
            for reader in room.readers:
                if user_id in (None, reader.seat.user_id):
                    reader.dropped.set()

    def _note_presence(self, *word: Any) -> None:
        for table in presence.note(*word):
            self._soon(self._call_roll, table)

    def _call_roll(self, table: int) -> None:
        for reader in self._readers(table):
            if reader.seat.is_dean:
                reader.send(presence.roll_call(reader.seat))

    def _readers(self, table: int) -> set[Reader]:
        return self._rooms[table].readers if table in self._rooms else set()

    def _tell(self, table: int) -> None:
        self._voucher.tell(table, {reader.seat.uid for reader in self._readers(table)})

    def _wake(self, table: int) -> None:
        if room := self._rooms.get(table):
            room.stale = True
            room.pushing = room.pushing or asyncio.create_task(self._push(table, room))

    async def _push(self, table: int, room: Room) -> None:
        """One push a Table at a time, so messages keep their order and a burst becomes one."""
        try:
            while room.stale:
                room.stale = False
                await self._push_once(table, list(room.readers))
        except Exception:
            logger.exception("Could not push to a table")
            for reader in room.readers:
                reader.dropped.set()
        finally:
            room.pushing = None

    async def _push_once(self, table: int, readers: list[Reader]) -> None:
        def draw(scene: Scene) -> tuple[Scene, dict[Reader, str]]:
            seated = (reader for reader in readers if _is_unchanged(scene, reader.seat))
            return scene, {each: changes_since(scene, each.seat, each.bookmark) for each in seated}

        try:
            scene, messages = await self.in_thread(lambda: steadily(table, draw))
        except Exception:
            # Deleted in mid-drawing, a Table can go missing in any number of ways.
            if await self.in_thread(Campaign.objects.filter(table=table).exists):
                raise
            for reader in readers:
                reader.dropped.set()
            return
        for reader in readers:
            if reader not in messages:
                reader.dropped.set()
            elif messages[reader]:
                reader.send(messages[reader])
                reader.bookmark = replace(reader.bookmark, revision=scene.table.revision)
            reader.bookmark = replace(reader.bookmark, away=None)


def _is_unchanged(scene: Scene, seat: Seat) -> bool:
    """A socket was admitted in one role, so it is dropped when that changes."""
    return scene.still_seats(seat) and scene.seats[seat.pk].role == seat.role


hub = Hub()
hub.listen()
