"""Tables of six at a real server, and the measurements that are taken from them."""

import asyncio
import random
import re
import time
from itertools import cycle
from statistics import median, quantiles
from urllib.parse import urljoin

from tests.support.live_client import Screen

ACTIONS_A_SECOND = 20
TABLES_AT_ONCE = 8
EFFECT = re.compile(r'hx-post="([^"]+/effect/)"')


class Glance(Screen):
    """It shares two cores with the server, so it reads the news and draws none of it."""

    def keep(self, news):
        pass


class Table:
    def __init__(self, http, site, uid, revision, seats):
        self.screens = [Glance(http, site, uid, session, scholar) for session, scholar, _ in seats]
        self.dean, *self.players = self.screens
        self._turns = cycle(zip(self.players, (skill for *_, skill in seats[1:]), strict=True))
        self._turn = asyncio.Lock()
        self._owed = None
        for screen in self.screens:
            screen.revision = revision

    async def connect(self):
        await asyncio.gather(*(screen.connect() for screen in self.screens))

    async def act(self):
        """The next player's roll or, after a Triumph, its Effect. Return whether it was a roll."""
        async with self._turn:
            if self._owed:
                (player, path), self._owed = self._owed, None
                await self._tap(player, path, effect="Story-Tell")
                return False
            player, skill = next(self._turns)
            reply = await self._tap(player, f"{player.own}roll/", skill=skill, background="on")
            if effect := EFFECT.search(reply.rpartition("<hx-tray>")[2]):
                self._owed = player, effect[1]
            return True

    async def roll(self):
        """Seconds from the POST until the roller has the reply, and all six have the news."""
        if self._owed:
            await self.act()
        return await timed(self.act())

    async def _tap(self, player, path, **data):
        revision = player.revision + 1
        status, reply = await player.tap(path, **data)
        assert status == 200, reply[-300:]
        for screen in self.screens:
            await screen.until(lambda screen=screen: screen.revision >= revision)
        return reply


async def timed(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def fetched(screen, path):
    status, text = await screen.get(path)
    assert status == 200, text
    return text


async def idle(table, rounds):
    """The medians of a roll and of a bare view, taken in turns, after a few of each to warm up."""
    times = [
        (await table.roll(), await timed(fetched(table.dean, "/bare/"))) for _ in range(rounds + 20)
    ]
    return [median(each) for each in zip(*times[20:], strict=True)]


async def loaded(tables, seconds):
    """The 95th percentile. Actions arrive at random, and none waits for an earlier one's reply."""
    chance, due, acting = random.Random(1), time.perf_counter(), []

    async def act(table, due):
        await table.act()
        return time.perf_counter() - due

    for _ in range(seconds * ACTIONS_A_SECOND):
        due += chance.expovariate(ACTIONS_A_SECOND)
        await asyncio.sleep(due - time.perf_counter())
        acting.append(asyncio.create_task(act(chance.choice(tables), due)))
    return quantiles(await asyncio.gather(*acting), n=20)[-1]


async def flat_out(tables, seconds):
    """Actions a second, counting only those that have reached all six screens."""
    began, done, turns = time.perf_counter(), 0, cycle(tables)

    async def keep_acting():
        nonlocal done
        while time.perf_counter() < began + seconds:
            await next(turns).act()
            done += 1

    await asyncio.gather(*(keep_acting() for _ in range(TABLES_AT_ONCE)))
    return done / (time.perf_counter() - began)


async def long_over_short(long, short, rounds):
    """For a roll, the Play page and the dashboard. The two tables take turns."""
    measures = {
        "roll": lambda table: table.roll(),
        "play": lambda table: timed(fetched(table.players[0], table.players[0].own)),
        "dashboard": lambda table: timed(fetched(table.dean, table.dean.own)),
    }
    ratios = {}
    for name, measure in measures.items():
        times = [(await measure(long), await measure(short)) for _ in range(rounds + 5)]
        at_length, at_first = map(median, zip(*times[5:], strict=True))
        ratios[name] = at_length / at_first
    return ratios


async def scripts_and_styles(screen):
    """The bytes that are sent for the Play page's, and for all that they import."""
    page = await fetched(screen, screen.own)
    waiting, sizes = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page), {}
    while waiting:
        if (path := waiting.pop()) not in sizes:
            # Over plain HTTP, as on a LAN, browsers take gzip and not Brotli.
            headers = {"Accept-Encoding": "gzip"}
            async with screen.http.get(screen.site + path, headers=headers) as response:
                sizes[path], text = response.content_length, await response.text()
            imported = re.findall(r'(?:from|import)\s*"(\.[^"]+)"', text)
            waiting += [urljoin(path, name) for name in imported]
    return sum(sizes.values())
