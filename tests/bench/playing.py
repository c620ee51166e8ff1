"""A table of people at a real server: their screens, and the requests that they make."""

import asyncio
import random
import re
import time
from collections import Counter
from itertools import cycle
from statistics import median, quantiles

import aiohttp

from tests.support.processes.live_client import Screen

ACTIONS_A_SECOND = 20
WARM_UP_ROLLS = 20
EFFECT = re.compile(r'hx-post="([^"]+/effect/)"')
NEWS_TAG = re.compile(r'<hx-news [^>]*data-revision="(\d+)" data-touched="([^"]*)"')
ROW_UID = re.compile(r'<li id="row-(\w+)"')


class Glance(Screen):
    """It shares two cores with the server, so it reads the news and draws none of it."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.touched = set()
        self.bytes_pushed = Counter()

    def keep(self, news):
        self.touched = set(NEWS_TAG.match(news)[2].split())

    async def reaches(self, revision):
        await self.until(lambda: self.revision >= revision)

    async def _listen(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                if news := NEWS_TAG.match(message.data):
                    self.bytes_pushed[int(news[1])] += len(message.data.encode())
                await self._draw(message.data)


class TV(Glance):
    def __init__(self, http, site, key):
        super().__init__(http, site, "", "")
        self.home, self.name, self.own = f"/tv/{key}/", "screen", ""
        self.headers = {"Origin": site}


class Table:
    def __init__(self, http, site, uid, revision, screen_key, seats, seeded):
        """`seeded` is whatever else the set-up says of this table, such as its Foes' uids."""
        self.screens = [Glance(http, site, uid, session, scholar) for session, scholar, _ in seats]
        self.dean, *self.players = self.screens
        self.tv, self.seeded = TV(http, site, screen_key), seeded
        self.turns = cycle(zip(self.players, (skill for *_, skill in seats[1:]), strict=True))
        self.acting = asyncio.Lock()
        self._owed = None
        for screen in (*self.screens, self.tv):
            screen.revision = revision

    async def connect(self):
        await asyncio.gather(*(screen.connect() for screen in self.screens))

    async def connect_tv(self):
        self.screens.append(await self.tv.connect())

    async def act(self):
        """The next player's roll or, after a Triumph, its Effect. Return whether it was a roll."""
        async with self.acting:
            if self._owed:
                (player, path), self._owed = self._owed, None
                await self.tap(player, path, effect="Story-Tell")
                return False
            player, skill = next(self.turns)
            reply = await self.tap(player, f"{player.own}roll/", skill=skill, background="on")
            if effect := EFFECT.search(reply.rpartition("<hx-tray>")[2]):
                self._owed = player, effect[1]
            return True

    async def choose_owed_effect(self):
        if self._owed:
            await self.act()

    async def roll(self):
        """Seconds from the POST until the roller has the reply, and every screen has the news."""
        await self.choose_owed_effect()
        return await timed(self.act())

    async def tap(self, screen, path, **data):
        """Return the reply, once every screen has the news."""
        status, reply = await screen.tap(path, **data)
        assert status == 200, reply[-300:]
        revision = screen.revision
        for each in self.screens:
            await each.reaches(revision)
        return reply

    async def undo_newest(self):
        """The Dean undoes the entry that has just been made, which must have opened a card."""
        revision = self.dean.revision
        news = await fetched(self.dean, f"live/?page=table&since={revision - 1}")
        await self.tap(self.dean, f"cards/{ROW_UID.search(news)[1]}/undo/", revision=revision)


class Editor:
    """Someone with a Chronicle page open for editing."""

    def __init__(self, screen, uid, text):
        self.screen, self.uid, self.text = screen, uid, text

    async def append(self, words):
        end = len(self.text)
        await self.save(self.text + words, splices=f"{end} {end} {len(words)}")

    async def save(self, text, splices=""):
        status, reply = await self.screen.tap(
            "write/", row=self.uid, field="text", text=text, seen=self.text, splices=splices
        )
        assert status == 200, reply[-300:]
        self.text = text


async def timed(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def fetched(screen, path):
    status, text = await screen.get(path)
    assert status == 200, text
    return text


def p95(times):
    return quantiles(times, n=20)[-1]


async def idle_medians(table, rounds):
    """The medians of a roll and of a bare view, taken in turns, after a few of each to warm up."""
    times = [
        (await table.roll(), await timed(fetched(table.dean, "/bare/")))
        for _ in range(WARM_UP_ROLLS + rounds)
    ]
    return [median(each) for each in zip(*times[WARM_UP_ROLLS:], strict=True)]


async def at_random(seconds, choose_action):
    """Each action's result, and its seconds from when it was due. None waits for an earlier one."""
    chance, due, acting = random.Random(1), time.perf_counter(), []

    async def act(action, due):
        return await action, time.perf_counter() - due

    for _ in range(seconds * ACTIONS_A_SECOND):
        due += chance.expovariate(ACTIONS_A_SECOND)
        await asyncio.sleep(due - time.perf_counter())
        acting.append(asyncio.create_task(act(choose_action(chance), due)))
    return await asyncio.gather(*acting)


async def medians_in_turns(measure, tables, rounds, warm_up=5):
    """The median at each table. They take turns, so that the machine's noise falls on all alike."""
    times = [[await measure(table) for table in tables] for _ in range(warm_up + rounds)]
    return [median(each) for each in zip(*times[warm_up:], strict=True)]
