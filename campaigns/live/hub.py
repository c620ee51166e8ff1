"""Keeps this process's WebSockets, and pushes each Table's changes to those that watch it."""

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
from campaigns.live.pages import PagePosition
from campaigns.live.presence_publisher import PresencePublisher
from campaigns.live.snapshot import TableSnapshot, render_consistently
from campaigns.models import Campaign
from rules import scheduling
from rules.models import Seat

T = TypeVar("T")

logger = logging.getLogger(__name__)

# A subscriber with this many messages unsent is dropped. It catches up when it reconnects.
MAX_UNSENT = 32
# A page that hears nothing for longer takes its socket for dead.
HEARTBEAT_SECONDS = 5


@dataclass(eq=False)
class Subscriber:
    seat: Seat
    position: PagePosition
    # Draws what its page has missed.
    changes_since: Callable[[TableSnapshot, Seat, PagePosition], str]
    outbox: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(MAX_UNSENT))
    dropped: asyncio.Event = field(default_factory=asyncio.Event)

    def send(self, message: str) -> None:
        try:
            self.outbox.put_nowait(message)
        except asyncio.QueueFull:
            self.dropped.set()


@dataclass(eq=False)
class TableSubscribers:
    subscribers: set[Subscriber] = field(default_factory=set)
    stale: bool = False
    pushing: asyncio.Task[None] | None = None
    next_heartbeat: asyncio.TimerHandle = field(init=False)


class Hub:
    """All of its state belongs to the event loop. Other threads go through `_call_on_loop`."""

    def __init__(self) -> None:
        self._tables: dict[int, TableSubscribers] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="hub")
        self._presence_publisher = PresencePublisher(self.in_thread)
        # While it cannot receive from other processes it keeps no sockets, and pages poll instead.
        self.is_listening = True
        # Counts sign-outs, so that a socket which was being authorised during one can be refused.
        self.sign_outs = 0

    def subscribe_to_bus(self) -> None:
        bus.subscribe(bus.TABLE_CHANGED, partial(self._call_on_loop, self._schedule_push))
        bus.subscribe(bus.SIGNED_OUT, partial(self._call_on_loop, self._drop_user))
        bus.subscribe(
            bus.PROCESS_STARTED, partial(self._call_on_loop, self._presence_publisher.republish)
        )
        bus.subscribe(bus.TO_SEAT, partial(self._call_on_loop, self._send_to_seat))
        bus.subscribe(bus.TO_DEANS, partial(self._call_on_loop, self._send_to_deans))
        bus.subscribe(bus.PRESENCE, self._record_presence)
        bus.subscribe(bus.LISTENING, self._set_listening)

    def add_subscriber(self, subscriber: Subscriber) -> None:
        table = subscriber.seat.table_id
        if table not in self._tables:
            self._tables[table] = TableSubscribers()
            self._send_heartbeats(self._tables[table])
        self._tables[table].subscribers.add(subscriber)
        if subscriber.seat.is_dean:
            subscriber.send(presence.presence_message(subscriber.seat))
        self._publish_presence(table)
        self._schedule_push(table)

    def remove_subscriber(self, subscriber: Subscriber) -> None:
        table = subscriber.seat.table_id
        self._tables[table].subscribers.remove(subscriber)
        self._publish_presence(table)
        if not self._tables[table].subscribers:
            self._tables.pop(table).next_heartbeat.cancel()

    async def in_thread(self, work: Callable[[], T], *, goes_first: bool = False) -> T:
        def work_and_close() -> T:
            try:
                with scheduling.job(goes_first=goes_first):
                    return work()
            finally:
                close_old_connections()

        self._loop = asyncio.get_running_loop()
        return await self._loop.run_in_executor(self._threads, work_and_close)

    def _call_on_loop(self, callback: Callable[..., None], *values: Any) -> None:
        if self._loop:
            # The loop closes before the last requests do, when the server is stopping.
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(callback, *values)

    def _set_listening(self, is_listening: bool) -> None:
        self.is_listening = is_listening
        if not is_listening:
            self._call_on_loop(self._drop_user, None)

    def _drop_user(self, user_id: int | None) -> None:
        """Close a user's sockets, or everyone's for None. Those still signed in will reconnect."""
        self.sign_outs += 1
        for group in self._tables.values():
            for subscriber in group.subscribers:
                if user_id in (None, subscriber.seat.user_id):
                    subscriber.dropped.set()

    def _send_to_seat(self, table: int, seat: int, message: str) -> None:
        for subscriber in self._subscribers(table):
            if subscriber.seat.pk == seat:
                subscriber.send(message)

    def _send_to_deans(self, message: str) -> None:
        for group in self._tables.values():
            for subscriber in group.subscribers:
                if subscriber.seat.is_dean:
                    subscriber.send(message)

    def _record_presence(self, *report: Any) -> None:
        for table in presence.record_report(*report):
            self._call_on_loop(self._send_presence, table)

    def _send_presence(self, table: int) -> None:
        for subscriber in self._subscribers(table):
            if subscriber.seat.is_dean:
                subscriber.send(presence.presence_message(subscriber.seat))

    def _send_heartbeats(self, group: TableSubscribers) -> None:
        for subscriber in group.subscribers:
            subscriber.send(presence.presence_message(subscriber.seat))
        loop = asyncio.get_running_loop()
        group.next_heartbeat = loop.call_later(HEARTBEAT_SECONDS, self._send_heartbeats, group)

    def _subscribers(self, table: int) -> set[Subscriber]:
        return self._tables[table].subscribers if table in self._tables else set()

    def _publish_presence(self, table: int) -> None:
        self._presence_publisher.set_seats(
            table, {each.seat.uid for each in self._subscribers(table)}
        )

    def _schedule_push(self, table: int) -> None:
        if group := self._tables.get(table):
            group.stale = True
            if group.pushing is None:
                group.pushing = asyncio.create_task(self._push(table, group))

    async def _push(self, table: int, group: TableSubscribers) -> None:
        """One push a Table at a time, so messages keep their order and a burst becomes one."""
        try:
            while group.stale:
                group.stale = False
                await self._push_once(table, list(group.subscribers))
        except Exception:
            logger.exception("Could not push to a table")
            for subscriber in group.subscribers:
                subscriber.dropped.set()
        finally:
            group.pushing = None

    async def _push_once(self, table: int, subscribers: list[Subscriber]) -> None:
        def draw(snapshot: TableSnapshot) -> tuple[TableSnapshot, dict[Subscriber, str]]:
            seated = (each for each in subscribers if _has_same_role(snapshot, each.seat))
            return snapshot, {
                each: each.changes_since(snapshot, each.seat, each.position) for each in seated
            }

        try:
            # A push is the end of an action that came before any request that is still waiting.
            work = partial(render_consistently, table, draw)
            snapshot, messages = await self.in_thread(work, goes_first=True)
        except Exception:
            # If the campaign was deleted while rendering, any kind of error may result.
            if await self.in_thread(Campaign.objects.filter(table=table).exists):
                raise
            for subscriber in subscribers:
                subscriber.dropped.set()
            return
        for subscriber in subscribers:
            if subscriber not in messages:
                subscriber.dropped.set()
                continue
            # The Seat that it was admitted with has a whole Table of its own, which can now go.
            subscriber.seat = snapshot.seat_like(subscriber.seat)
            if messages[subscriber]:
                subscriber.send(messages[subscriber])
                subscriber.position = replace(subscriber.position, revision=snapshot.table.revision)
            subscriber.position = replace(subscriber.position, away=None)


def _has_same_role(snapshot: TableSnapshot, seat: Seat) -> bool:
    """A socket was admitted in one role, so it is dropped when that changes."""
    return snapshot.has_seat(seat) and snapshot.seats[seat.pk].role == seat.role


hub = Hub()
hub.subscribe_to_bus()
