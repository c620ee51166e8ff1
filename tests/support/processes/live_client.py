"""An HTTP and WebSocket client that does what a live page's scripts do, without a browser."""

import asyncio
import re
import secrets
from urllib.parse import urlencode

import aiohttp

CSRF = "t" * 32
NEWS = re.compile(r'<hx-news data-since="(\d+)" data-revision="(\d+)".*</hx-news>', re.S)
REGION = re.compile(r'<hx-region id="(\w+)">(.*?)</hx-region>', re.S)
PARTS = re.compile(r'<hx-region id="(\w+)" data-parts>(.*?)</hx-region>', re.S)
PART = re.compile(r'<(\w+) id="((?:summary|companion)-\w+)".*?</\1>(?=\s*(?:<\1 id=|\Z))', re.S)
END_OF_LOG = r'</ol>\s*(?:<div id="spotlight"|</div>\s*<template id="older)'
AFTER_A_ROW = rf'\s*(?:<li id="row-|</hx-rows>|{END_OF_LOG})'
ROW = re.compile(rf'<li id="row-(\w+)".*?</li>(?={AFTER_A_ROW})', re.S)
HERE = re.compile(r'<hx-here data-seats="([^"]*)"')
NOT_THE_APP = (502, 503, 504)


def client(**connecting):
    connector = aiohttp.TCPConnector(limit=0, **connecting)
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())


def inside(page, name):
    """The markup within the element that has that id."""
    start, depth = re.search(rf'<(\w+)[^>]* id="{name}"[^>]*>', page), 1
    for tag in re.compile(rf"<(/?){start[1]}\b").finditer(page, start.end()):
        if not (depth := depth + (-1 if tag[1] else 1)):
            return page[start.end() : tag.start()]
    raise AssertionError(f"#{name} is never closed")


def apply_regions(regions, news):
    regions |= dict(REGION.findall(news))
    for name, html in PARTS.findall(news):
        fresh = {part[2]: part[0] for part in PART.finditer(html)}
        assert fresh.keys() <= {part[2] for part in PART.finditer(regions[name])}
        regions[name] = PART.sub(lambda old, fresh=fresh: fresh.get(old[2], old[0]), regions[name])


class Screen:
    def __init__(self, http, site, table, session, scholar=""):
        """With no Scholar it is the Dean's Table."""
        self.http, self.site, self.scholar = http, site, scholar
        self.home = f"/c/{table}/"
        self.name = "play" if scholar else "table"
        self.own = f"scholars/{scholar}/" if scholar else "table/"
        cookies = f"bloodink_session={session}; bloodink_csrf={CSRF}"
        self.headers = {"Cookie": cookies, "X-CSRFToken": CSRF, "Origin": site}
        self.revision, self.regions, self.rows, self.here = 0, {}, {}, set()
        self.socket = self._listening = self._page = None
        self._moved = asyncio.Event()

    @property
    def bookmark(self):
        page = {"page": self.name, "scholar": self.scholar, "parts": "true"}
        return urlencode(page | {"since": self.revision})

    @property
    def is_live(self):
        return bool(self._listening and not self._listening.done())

    def address(self, path):
        return self.site + (path if path.startswith("/") else self.home + path)

    async def get(self, path):
        async with self.http.get(self.address(path), headers=self.headers) as response:
            return response.status, await response.text()

    async def load(self):
        status, page = await self.get(self.own)
        assert status == 200, page
        self.revision = int(re.search(r'data-revision="(\d+)"', page)[1])
        self._page, self.regions = page, {}
        self.rows = {row[1]: row[0] for row in ROW.finditer(page)}
        return page

    async def connect(self):
        address = self.address(f"live/?{self.bookmark}")
        self.socket = await self.http.ws_connect(address, headers=self.headers)
        self._listening = asyncio.create_task(self._listen())
        return self

    async def open(self):
        await self.load()
        return await self.connect()

    async def come_back(self):
        """Poll until a socket opens again."""
        while not self.is_live:
            try:
                status, news = await self.get(f"live/?{self.bookmark}")
                if status == 200:
                    await self._draw(news)
                    await self.connect()
            except aiohttp.ClientError:
                continue

    async def until(self, holds):
        while not holds():
            self._moved.clear()
            await self._moved.wait()

    async def is_hung_up_on(self):
        await self._listening

    async def tap(self, path, key=None, **data):
        own = {"Idempotency-Key": key or secrets.token_hex(8), "Bookmark": self.bookmark}
        headers = self.headers | own | {"In-Tray": "true"}
        async with self.http.post(self.address(path), data=data, headers=headers) as response:
            reply = await response.text()
        await self._draw(reply)
        return response.status, reply

    async def insist(self, path, may_retry, **data):
        """Tap until the server answers, always with the same key."""
        key = secrets.token_hex(8)
        while True:
            try:
                status, reply = await self.tap(path, key, **data)
                if status not in NOT_THE_APP:
                    return status, reply
            except aiohttp.ClientError:
                pass
            await may_retry.wait()

    async def is_right(self, revision, names):
        """Once it has heard of that revision, it shows what a fresh load would."""
        await self.until(lambda: self.revision >= revision)
        shown, rows = self._shown(names), self.rows
        await self.load()
        assert shown == self._shown(names)
        assert self.rows
        assert self.rows == {uid: rows.get(uid) for uid in self.rows}

    def _shown(self, names):
        return {name: self.regions.get(name, inside(self._page, name)).strip() for name in names}

    async def _listen(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                await self._draw(message.data)

    async def _draw(self, text):
        if "<hx-reload>" in text:
            await self.load()
        elif (news := NEWS.match(text)) and int(news[2]) > self.revision:
            assert int(news[1]) <= self.revision, "there is a gap in the news"
            self.revision = int(news[2])
            self.keep(news[0])
        if here := HERE.search(text):
            self.here = set(here[1].split())
        self._moved.set()

    def keep(self, news):
        for name, _ in PARTS.findall(news):
            self.regions.setdefault(name, inside(self._page, name))
        apply_regions(self.regions, news)
        self.rows |= {row[1]: row[0] for row in ROW.finditer(news)}
