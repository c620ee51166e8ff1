"""Real servers and HTTP clients, for fault and hosting tests. On PostgreSQL there are two."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, contextmanager
from functools import wraps

from services import throwaway_postgres

from campaigns.games.ink.regions import PAGES
from campaigns.table.regions import SHARED
from tests.browser.harness.server import Server
from tests.support.processes.live_client import Screen, client
from tests.support.processes.migrated import migrated

TIMEOUT_SECONDS = 240


def async_test(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), TIMEOUT_SECONDS))

    return run


@contextmanager
def running_cluster(folder):
    with ExitStack() as stack:
        postgres = None
        if os.environ.get("TEST_DATABASE_URL"):
            postgres = stack.enter_context(throwaway_postgres())
        shared = {"DATABASE_URL": postgres.url if postgres else "", "BLOODINK_SECRET_KEY": "k" * 50}

        def start(name):
            server = Server(migrated(folder / name), **shared)
            stack.callback(server.stop)
            return server

        # Together, so that both find PostgreSQL empty and want to migrate it.
        with ThreadPoolExecutor() as threads:
            servers = list(threads.map(start, ("one", "two") if postgres else ("one",)))
        yield Cluster(servers, postgres)


class Cluster:
    def __init__(self, servers, postgres):
        self.servers, self.postgres = servers, postgres
        self.first, self.last = servers[0], servers[-1]

    def stage(self, name, *arguments):
        return self.first.call(f"faults.fault_injection.{name}", *arguments)

    @asynccontextmanager
    async def table(self):
        """The Dean and Corvin sit at the first server, and Margot at the last."""
        async with client() as http:
            table = Table(self, http)
            await asyncio.gather(*(each.open() for each in table.screens))
            yield table


class Table:
    def __init__(self, cluster, http):
        self.cluster, self.http = cluster, http
        self.keys = cluster.first.call("new_table")
        self.uid = self.keys["uid"]
        self.dean = self.screen(cluster.first, "dean")
        self.margot = self.screen(cluster.last, "player", "margot")
        self.corvin = self.screen(cluster.first, "other_player", "corvin")
        self.screens = [self.dean, self.margot, self.corvin]

    def screen(self, server, who, scholar=""):
        site, session = f"http://127.0.0.1:{server.port}", self.keys["sessions"][who]
        return Screen(self.http, site, self.uid, session, self.keys.get(scholar, ""))

    def stored(self, model, *fields):
        return self.cluster.stage("stored", self.uid, model, fields)

    async def is_right_on_every_screen(self):
        for screen in self.screens:
            await screen.come_back()
        revision = self.cluster.first.call("revision", self.uid)
        for screen in self.screens:
            await screen.is_right(revision, [*SHARED[screen.name], *PAGES[screen.name]])


class Load:
    """Both players earn one Iron Roach after another, each for a reason of its own."""

    def __init__(self, table):
        self.table, self.acknowledged = table, []
        self.may_retry, self._answered = asyncio.Event(), asyncio.Event()
        self.may_retry.set()
        self._going = True
        earners = [table.margot, table.corvin] * 2
        self._earning = asyncio.gather(*(self._earn(*each) for each in enumerate(earners)))
        self._earning.add_done_callback(lambda _: self._answered.set())

    async def _earn(self, hand, screen):
        while self._going:
            # While one server restarts, the other could otherwise run a Seat into its rate limit.
            await self.may_retry.wait()
            reason = f"Errand {hand}-{len(self.acknowledged)}."
            path = f"{screen.own}earn/"
            status, reply = await screen.insist(path, self.may_retry, amount=1, reason=reason)
            assert status == 200, reply
            self.acknowledged.append(reason)
            self._answered.set()

    async def more(self, count):
        wanted = len(self.acknowledged) + count
        while len(self.acknowledged) < wanted and not self._earning.done():
            self._answered.clear()
            await self._answered.wait()

    async def ends_with_nothing_lost_or_doubled(self, roaches_before):
        self._going = False
        await self._earning
        log = str(self.table.stored("rules.Card", "state"))
        assert {log.count(reason) for reason in self.acknowledged} == {1}
        assert roaches(self.table) == roaches_before + len(self.acknowledged)
        await self.table.is_right_on_every_screen()


def roaches(table):
    return sum(held for (held,) in table.stored("sheets.Scholar", "roaches"))
